"""What is written is read back, and what is read could have happened."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cyprus_sim import Game, InputError
from cyprus_sim._advice.positions import view_to_advise
from cyprus_sim._engine.view.python_views import table_of, view_of
from cyprus_sim._game.notation import parse_record
from cyprus_sim._search.sampler import Sampler
from tests.engine.positions import dealt_again
from tests.engine.rule_sets import EVERY_OPTION, EVERY_TABLE, name_of, random_rules
from tests.hand.records import facts, positions, replayed, seat_view

repeatable = settings(derandomize=True, database=None, deadline=None)
seeds = st.integers(0, 2**32)


def some_position(seed, preset=None, options=None, last=False):
    chance = random.Random(seed)
    if preset is None:
        preset, options = random_rules(chance)
    games = [game.copy() for game in positions(preset, options, seed)]
    return games[-1] if last else chance.choice(games)


def assert_round_trips(game, seat):
    text = game.to_record()
    twin = Game.from_record(text)
    assert (str(twin), twin.to_record(), twin.rules) == (str(game), text, game.rules)
    assert facts(twin.view()) == facts(game.view())
    assert twin.view().random() == game.view().random()
    replay = replayed(game.to_record(seat))
    assert replay.is_over == game.hand_over
    assert facts(replay.view(seat), game.hand_over) == facts(game.view(seat), game.hand_over)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("case", EVERY_TABLE + EVERY_OPTION, ids=name_of)
def test_records_round_trip_under_every_preset_and_option(case):
    game = some_position(len(name_of(case)), *case)
    assert_round_trips(game, game.turn or 0)


@settings(repeatable, max_examples=50)
@given(seeds, st.booleans())
def test_records_round_trip_under_any_rules_for_any_seat(seed, is_over):
    game = some_position(seed, last=is_over)
    assert_round_trips(game, seed % game.rules.players)


def test_a_record_that_is_read_back_deals_the_same_next_hand():
    game = some_position(1, "standard", {"players": 5, "target": 5000}, last=True)
    twin = Game.from_record(game.to_record())
    game.next_hand()
    twin.next_hand()
    assert str(twin) == str(game)


@settings(repeatable, max_examples=30)
@given(seeds)
def test_a_seats_record_is_the_same_whatever_the_hidden_tiles(seed):
    game = some_position(seed)
    if game.hand_over or any(game.scores) or game.view().seats[game.turn].draws:
        return
    ((held, boneyard),) = Sampler(game.view(), seed).deals(1)
    other = dealt_again(game, held, boneyard)
    for event in game.history:
        if event.is_play:
            other.play(event.move)
    assert other.to_record(game.turn) == game.to_record(game.turn)


def header_and_steps(text):
    header, steps = text.split("\n\n")
    return f"{header}\n", steps.splitlines()


@settings(repeatable, max_examples=50)
@given(seeds)
def test_only_the_opener_needs_a_seat_number(seed):
    game = some_position(seed)
    seat = seed % game.rules.players
    header, (lead, *steps) = header_and_steps(game.to_record(seat))
    between = "\n" if "draws" in lead else ", "  # on one line, a second draw is the same seat's
    brief = between.join([lead, *(re.sub(r"seat \d (plays )?", "", step) for step in steps)])
    assert facts(seat_view(header + brief), game.hand_over) == facts(game.view(seat), game.hand_over)


@settings(repeatable, max_examples=30)
@given(seeds)
def test_a_whole_record_needs_only_its_plays(seed):
    game = some_position(seed)
    header, _ = header_and_steps(game.to_record())
    plays = [str(event.move) for event in game.history if event.is_play]
    assert Game.from_record(header + " ".join(plays)).to_record() == game.to_record()


@settings(repeatable, max_examples=30)
@given(seeds)
def test_a_whole_record_needs_no_boneyard(seed):
    game = some_position(seed)
    twin = Game.from_record(re.sub("boneyard.*", "", game.to_record()))
    assert (twin.held, twin.history, twin.scores) == (game.held, game.history, game.scores)
    assert set(twin.boneyard) == set(game.boneyard)


def test_a_draw_or_pass_that_is_left_out_is_inferred_rightly_or_asked_for():
    outcomes = []
    for seed in range(200):
        game, chance = some_position(seed), random.Random(seed)
        if game.hand_over:
            continue
        text = game.to_record(game.turn)
        if gaps := list(
            re.finditer(r"^seat \d (draws [^,]*, )?passes\n|, passes|draws [^,\n]*, ", text, re.M)
        ):
            gap = chance.choice(gaps)
            try:
                view = view_to_advise(parse_record(text[: gap.start()] + text[gap.end() :]))
            except InputError:
                outcomes.append("asked")
                continue
            # Without its draws, a play by another seat is as good a record as the true one.
            if not gap[0].startswith("draws") or len(view.history) == len(game.history):
                assert facts(view) == facts(game.view())
                outcomes.append("inferred")
    assert min(outcomes.count("asked"), outcomes.count("inferred")) >= 5


def garbled(text, chance):
    header, steps = header_and_steps(text)
    place = chance.randrange(len(steps))
    tile = f"{chance.randint(0, 6)}-{chance.randint(0, 9)}"
    steps[place] = steps[place][:7] + chance.choice(
        ["passes", "draws 2", f"plays {tile}", f"draws, plays {tile}"]
    )
    return header + "\n".join(steps[: place + chance.choice([1, 1, 3])])


def test_a_garbled_record_is_refused_unless_a_real_deal_gives_it():
    accepted = 0
    for seed in range(25):
        game, chance = some_position(seed), random.Random(seed)
        for _ in range(8):
            try:
                replay = replayed(garbled(game.to_record(seed % game.rules.players), chance))
            except InputError:
                continue
            view = replay.view(replay.seat)
            view._table._head = without_a_turn(view)
            ((held, boneyard),) = Sampler(view, seed).deals(1)
            witness = dealt_again(game, held, boneyard)
            for move in replay.moves:
                witness.play(move)
            assert witness.history[: len(view.history)] == tuple(view.history)
            accepted += 1
    assert 10 < accepted < 150


def without_a_turn(view):
    """A record may stop where the next seat has no fit, which a game's view never does."""
    table = table_of(view)
    table["fitting"] = 0
    return view_of(table, 0)._table._head


WORDS = (
    "seat seat I me holds plays draws pass opens on plain unstarted rules players hand scores boneyard seed "
    "version draw one team block + = : , ; . # [ ] | - "
    "0 1 2 3 6 9 66 6-6 3-6 5-6 12 1e999 -1 \u0663 \xb2 \0 \ud800"
)
words = st.lists(st.sampled_from([*WORDS.split(" "), "\n", "\n", ""]), max_size=12).map(" ".join)
GOOD = [some_position(3, "standard", {"players": 5}).to_record(seat) for seat in (None, 1)]


@settings(repeatable, max_examples=300)
@given(st.sampled_from(["", *GOOD]), st.integers(0, 700), st.integers(0, 20), words | st.text())
def test_any_text_is_read_or_refused_in_one_line(good, place, cut, text):
    record = f"{good[:place]}{text}{good[place + cut :]}\n"
    for read in (Game.from_record, lambda each: view_to_advise(parse_record(each))):
        try:
            read(record)
        except InputError as error:
            message = str(error)
            assert "\n" not in message
            assert len(message) < 400
