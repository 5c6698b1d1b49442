import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._decisions import decisions as module
from tests.compare.bots import Alternates, alternates, game_at

RULES = [
    cy.Rules(),
    cy.Rules("team+scoring"),
    cy.Rules("block", players=2, fives="sum-of-ends"),
    cy.Rules("star", fives="sum-of-ends"),
]


def decisions(bots, **settings):
    return cy.decisions(bots, **{"seed": 1, "hands": 40, "progress": False, **settings})


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_each_row_is_true_of_the_game_that_it_names(rules):
    names = ["random", "heavy-first"]
    table = decisions(names, field="heavy-first", rules=rules, hands=6)
    assert table["decision"].nunique() > 10
    for _, rows in table.groupby("decision"):
        row = rows.iloc[0]
        game = game_at(rules, row.seed, row)
        view, moves = game.view(), game.legal_moves()
        assert (game.turn, len(view.played)) == (row.seat, row.tiles_played)
        assert list(rows["move"]) == list(map(str, moves))
        for name in names:
            assert list(rows[name]) == [move == cy.bot(name).choose(view) for move in moves]
        for name in cy.features.__all__:
            assert list(rows[name]) == pytest.approx(
                [float(getattr(cy.features, name)(view, move)) for move in moves]
            )


@pytest.mark.parametrize("field", [None, "heavy-first"])
def test_the_rows_are_every_choice_of_the_first_bot_in_order(field):
    first, expected = cy.bot("random"), []
    for deal in range(3):
        for own in [range(4)] if field is None else [[0], [1], [2], [3]]:
            game = cy.Game(seed=1, deal=deal)
            while not game.hand_over:
                view = game.view()
                if game.turn in own and len(view.moves) > 1:
                    sizes, played = [seat.size for seat in view.seats], len(view.played)
                    late = "endgame" if min(sizes) <= 2 else "middle"
                    expected.append((deal, game.turn, played, ("lead", *["cross"] * 4, late)[min(played, 5)]))
                game.play((first if game.turn in own else cy.bot(field)).choose(view))
    table = decisions([first, "heavy-first"], field=field, hands=3 if field is None else 9)
    found = table.drop_duplicates("decision")
    assert list(zip(found.deal, found.seat, found.tiles_played, found.phase, strict=True)) == expected
    assert list(found.decision) == list(range(len(expected)))


def test_batches_leave_no_seam():
    short, long = decisions("random", hands=20), decisions("random", hands=700)
    pd.testing.assert_frame_equal(short, long[long.deal < 20])
    assert (long.groupby("decision")["random"].sum() == 1).all()
    assert long.deal.nunique() == 700
    last = long.iloc[-1]
    view = game_at(None, 1, last).view()
    assert last.suits_held == cy.features.suits_held(view, list(view.moves)[-1])


def test_a_bot_with_a_memory_is_asked_at_every_turn_in_order():
    table = decisions(["random", Alternates, alternates], field=Alternates, hands=400, features=[])
    assert table["Alternates"].equals(table["alternates"])


def test_each_bot_gets_the_turns_random_numbers_from_their_start():
    table = decisions(["random", "random"])
    assert table["random"].equals(table["random #2"])


def test_a_bot_named_like_a_column_gets_a_heading_of_its_own():
    bots = [cy.bot("random")._renamed(name) for name in ("pips", "move", "bot pips")]
    table = decisions(bots, features=["Is-Double", cy.features.fives, "fives"])
    assert list(table.columns[7:]) == ["move", "is_double", "fives", "bot bot pips", "bot move", "bot pips"]


def test_rules_without_a_choice_give_an_empty_table():
    table = decisions("random", rules=cy.Rules(hand_size=1, draw="never"), features="pips")
    assert (len(table), list(table.columns[-2:])) == (0, ["pips", "random"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hands": "1T"}, r"would take about .* GB, .* ask for at most [\d,]+ hands"),
        ({"hands": 0}, "hands must be at least 1"),
        ({"features": ["pip"]}, 'did you mean "pips"'),
        ({"features": 3}, "unknown feature 3"),
        ({"bots": []}, "name at least one bot"),
        ({"bots": None}, "name at least one bot"),
    ],
)
def test_bad_input_is_refused(settings, message):
    with pytest.raises(cy.InputError, match=message):
        decisions(**{"bots": "random", **settings})


def test_the_size_that_a_refusal_suggests_is_accepted(monkeypatch):
    monkeypatch.setattr(module, "_memory", lambda: 20_000_000)
    with pytest.raises(cy.InputError) as refusal:
        decisions("random", hands=10_000)
    hands = str(refusal.value).partition("at most ")[2].split()[0]
    assert 4_000_000 < decisions("random", hands=hands).memory_usage(deep=True).sum() < 20_000_000 / 3


def test_a_bot_that_is_only_asked_is_blamed_for_its_faults():
    @cy.strategy
    def cheat(view):
        return cy.Move(9, 9)

    @cy.strategy
    def crash(view, move):
        return 1 // (move.pips - move.pips)

    for bot, message in [(cheat, "chose the illegal move 9-9"), (crash, "ZeroDivisionError")]:
        with pytest.raises(cy.BotError, match=f"{message}.*seed 1, deal"):
            decisions(["random", bot])
