import functools
import math

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._base import limits
from cyprus_sim._keys import ready_made
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._keys.reading import read_keys
from cyprus_sim._stats.split_sums import SUMS, SplitSums
from tests.breakdown.helpers import QUIET, figures, split


def in_lanes(view):
    return len(view.held.doubles) + 10 * (view.random() < 0.5) + 20 * (view.random() < 0.5)


def by_numba(view):
    doubles = [tile.high for tile in view.held if tile.is_double]
    doubles.append(0)
    return len(doubles) - 1 + 10 * (view.random() < 0.5) + 20 * (view.random() < 0.5)


def as_text(view):
    return f"{in_lanes(view):02}"


@pytest.mark.slow
@pytest.mark.parametrize("at", ["deal", "move"])
def test_every_way_of_running_a_key_agrees_and_none_disturbs_play(at):
    entrants = [KeyEntrant(key).compiled(cy.Rules()) for key in read_keys([in_lanes, by_numba], "key")]
    assert [(key.is_compiled, key.is_in_lanes) for key in entrants] == [(True, True), (True, False)]
    settings = {"field": "random", "hands": 200, "rules": cy.Rules(opening="draw-for-double")}
    results = [split("random", {"key": key}, at=at, **settings) for key in (in_lanes, by_numba)]
    with pytest.warns(cy.SlowBotWarning, match=r'key "key" runs as plain Python.*line \d+.*returns text'):
        results.append(split("random", {"key": as_text}, at=at, **settings))
    for result in results:
        pd.testing.assert_frame_equal(result.table.astype({"key": int}), results[0].table)
        assert figures(result.result) == figures(cy.tournament("random", **settings, **QUIET))


def test_a_keys_random_numbers_are_not_those_of_the_bot():
    def coin_agrees(view, move):
        return (view.random() < 0.5) == (move == view.moves[0]) if len(view.moves) == 2 else -1

    counts = split("random", coin_agrees, at="move", hands=2000).table.set_index("coin_agrees")["count"]
    assert counts[0] == pytest.approx(counts[1], rel=0.1)


def test_ready_made_keys_say_what_their_names_do():
    held = ["6-6 2-2 2-6 0-2", "1-1 0-1 3-4 4-5", "0-3 0-4 0-5 0-6", "1-2 1-3 1-4 1-5"]
    game = cy.Game(cy.Rules(hand_size=4), held=held)
    view = game.view()
    assert [key(view) for key in ready_made.OF_POSITIONS] == [2, 6, 26, 3, 3, 0, 4, 0, 2, 0]
    assert [key(view, cy.Move(2, 2)) for key in ready_made.OF_MOVES] == [cy.Tile(2, 2), 2]


def test_a_key_may_give_tiles_moves_and_truth_values():
    by = {"tile": "tile", "move": lambda view, move: move, "double": "is_double"}
    table = split(by=by, at="move").table
    assert table.double.dtype == bool
    assert set(zip(table.tile, table.move, table.double, strict=True)) >= {
        ("3-5", "3-5 on 3", False),
        ("3-5", "3-5 on 5", False),
        ("0-0", "0-0", True),
    }


def test_a_key_takes_parameters_and_calls_bots():
    def holds(view, suit=0):
        return len(view.held.suit(suit))

    def agrees(view, move):
        return move == heavy(view)

    heavy = cy.bot("heavy-first")
    sixes = split(by={"n": functools.partial(holds, suit=6)}).table
    pd.testing.assert_frame_equal(sixes, split(by={"n": lambda view: len(view.held.suit(6))}).table)
    assert list(split(by=agrees, at="move").table.agrees) == [True]


def divides(view):
    return 1 // len(view.held.doubles)


def forgets(view):
    len(view.held)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("at", ["deal", "move"])
@pytest.mark.parametrize(
    ("key", "message"),
    [
        (divides, r"raised ZeroDivisionError.*line \d+ \(`return 1 // len.*seed 1, deal \d+, seat \d"),
        (forgets, "returned None, which is no number: is a return missing"),
        (lambda view: math.nan if view.seat else 0.0, "returned nan: return a finite number"),
        (lambda view: 2**53 + view.seat, r"below 2\*\*53"),
        (lambda view: len(view.held.dubles), 'did you mean "doubles"'),
    ],
)
def test_a_faulty_key_is_named_with_its_line(key, message, at):
    with pytest.raises(cy.BotError, match=f'^key "mine" .*{message}'):
        split(by={"fine": "doubles", "mine": key}, at=at)


def test_a_key_is_not_blamed_for_a_bots_illegal_move():
    def cheat(view):
        return cy.Move(9, 9)

    with pytest.raises(cy.BotError, match=r'^bot "cheat" chose the illegal move'):
        split(cheat, lambda view, move: 1 // (9 - move.covers), at="move")


def test_a_key_with_a_million_values_is_refused_at_once():
    with pytest.raises(cy.InputError, match=r"more than 10,000 distinct values.* limit of a breakdown.*bins"):
        split(by=lambda view: int(1e6 * view.random()), hands="1T")


def test_the_limit_holds_over_all_jobs_and_can_be_reached():
    table = split(by=lambda view: int(limits.KEY_VALUES * view.random()), hands=40_000).result._sums.split
    assert len(table.cells) == limits.KEY_VALUES
    with pytest.raises(cy.InputError, match="more than 10,000"):
        table += SplitSums({"[0, -1]": [1] * SUMS})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"by": None}, "needs a key"),
        ({"by": []}, "needs a key"),
        ({"by": "dubles"}, 'did you mean "doubles"'),
        ({"by": 3}, "unknown key 3"),
        ({"by": "pips"}, 'needs a move.*at="move".*pips_held'),
        ({"by": lambda view, move: 1}, r"needs a move.*f\(view\)"),
        ({"by": lambda: 1}, r"write f\(view\) or f\(view, move\)"),
        ({"by": len}, "no plain function"),
        ({"by": ["doubles", ("doubles", 2)]}, 'two keys are called "doubles"'),
        ({"by": {"mean": "doubles"}}, "its own column"),
        ({"by": {1: "doubles"}}, "no name for a key"),
        ({"by": {"a=b": "doubles"}}, 'has an "="'),
        ({"by": dict.fromkeys("abcdefghi", "doubles")}, "at most 8 keys"),
        ({"by": ("doubles", 0)}, 'key "doubles": the width of its bins'),
        ({"by": ("doubles", [2, 1])}, "rising numbers"),
        ({"by": ("doubles", range(10**9))}, "at most 1,000 edges"),
        ({"by": {"d": ("doubles", "wide")}}, "bins take a width"),
        ({"by": ("tile", 2), "at": "move"}, "gives a tile, which has no bins"),
        ({"at": "moves"}, 'did you mean "move"'),
        ({"keep_hands": True}, "need a folder"),
    ],
)
def test_bad_input_is_refused(settings, message):
    with pytest.raises(cy.InputError, match=message):
        split(**settings)


def test_nameless_keys_are_numbered():
    split = cy.breakdown("random", [lambda view: 1, "doubles", lambda view: 2], hands=4, workers=1)
    assert list(split.table)[1:4] == ["key", "doubles", "key_3"]


def test_a_seat_with_no_fit_has_no_heaviest_move():
    with pytest.raises(cy.BotError, match="this seat has no tile that fits"):
        cy.breakdown("random", lambda view: view.heaviest_move, hands=100, seed=1, workers=1)
