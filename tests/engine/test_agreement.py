"""The engine and the oracle agree, move by move."""

import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from cyprus_sim._engine import masks
from cyprus_sim._engine.table import EVERYTHING
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.presets import OPTIONS
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import PLAIN_END, UNSTARTED_END
from tests import oracle
from tests.engine.agreement import Comparison, compare_every_way, in_order, tiles_of
from tests.engine.batch import Batch
from tests.engine.rule_sets import EVERY_OPTION, EVERY_TABLE, VALUES, name_of, random_rules


def test_the_cases_leave_no_option_out():
    assert {*VALUES, "players", "target", "rounds"} == set(OPTIONS)


@pytest.mark.parametrize("case", EVERY_TABLE, ids=name_of)
def test_every_preset_at_every_table(case):
    assert compare_every_way(case, seed=case[1]["players"])["hands"] >= 4


@pytest.mark.parametrize("case", EVERY_OPTION, ids=name_of)
def test_every_value_of_every_option(case):
    assert compare_every_way(case, seed=20, tables=2)["hands"] >= 8


def test_whole_matches_under_random_rules():
    chance, seen = random.Random(1), Counter()
    rarities = ("matches", "draw", "pass", "blocks", "ties", "fives", "draws for the lead")
    for seed in range(400):  # a new option changes which rules are drawn, so 100 may hold too few ties
        if seed >= 100 and all(seen[rarity] >= 5 for rarity in rarities):
            break
        seen += compare_every_way(random_rules(chance), seed, most_hands=30)
    for rarity in rarities:
        assert seen[rarity] >= 5, rarity


@pytest.mark.parametrize("arms", [2, 4, 8])
def test_ends_of_one_suit_differ_under_sum_of_ends(arms):
    options = {"players": 5, "fives": "sum-of-ends", "arms": arms, "arms_first": False}
    seen = compare_every_way(("standard", options), seed=3, tables=12)
    assert seen["fives"] >= 10
    assert seen[f"end {PLAIN_END}"] >= 1
    assert seen[f"end {UNSTARTED_END}"] >= 1 or arms == 2


@pytest.mark.parametrize("partner_pips", ["count", "exclude"])
@pytest.mark.parametrize("team_block", ["lowest-player", "lowest-team"])
@pytest.mark.parametrize("block_points", ["others", "others-minus-own"])
@pytest.mark.parametrize("block_tie", ["share", "nobody"])
def test_tied_team_blocks(partner_pips, team_block, block_points, block_tie):
    scoring = {"partner_pips": partner_pips, "team_block": team_block}
    scoring |= {"block_points": block_points, "block_tie": block_tie}
    case = ("team", {"players": 8, "top_pip": 6, "hand_size": 2, "draw": "never", **scoring})
    assert Comparison(case, seed=4, tables=120, extras=0, compiled=(True,)).run(most_hands=1)["ties"] >= 2


@pytest.mark.parametrize("tally", ["winner", "penalty"])
@pytest.mark.parametrize("team_block", ["lowest-player", "lowest-team"])
def test_who_opens_after_a_team_block(tally, team_block):
    options = {"opening": "last-winner", "tally": tally, "team_block": team_block, "rounds": 6}
    case = ("team", {"players": 8, "top_pip": 6, "hand_size": 2, "draw": "never", **options})
    assert Comparison(case, seed=4, tables=40, extras=0, compiled=(True,)).run(most_hands=6)["ties"] >= 2


@pytest.mark.parametrize(
    ("preset", "options", "extras"),
    [
        ("standard", {"players": 5}, 0),
        ("standard", {"opening": "highest-double"}, EVERYTHING),
        ("standard", {"fives": "sum-of-ends", "arms_first": False}, 0),
    ],
)
@pytest.mark.parametrize("count", [1, 32])
def test_the_engine_takes_the_legal_moves_and_no_other_code(preset, options, extras, count):
    batch, chance = Batch(Rules(preset, **options), count, seed=5, extras=extras), random.Random(5)
    batch.tables["deal"] = 0
    tables = batch.deal()
    hand = oracle.Hand(oracle.resolve(preset, **options), *tiles_of(batch.table(0)))
    codes = [end << 8 | a << 4 | b for end in range(4) for a in (*range(10), 15) for b in (*range(10), 15)]
    for _ in range(14):
        named, before, taken = in_order(hand), tables.copy(), set()
        for code in codes:
            tables["move"] = before["move"] = code
            if batch.can_advance(None, have_moved=True):
                taken.add(masks.decode(code))
                tables.memory[:] = before.memory
            else:
                assert (tables.memory == before.memory).all(), "a refused move changed the table"
        assert (
            taken
            == set(named)
            == {masks.decode(c) for c in codes if masks.decode(c) in view_of(tables, 0).moves}
        )
        move = chance.choice(list(named))
        hand.play(named[move])
        tables["move"] = masks.encode(move)
        assert len(batch.advance(None, have_moved=True)) == count


@pytest.mark.slow
def test_they_agree_with_every_index_checked():
    done = subprocess.run(
        [sys.executable, "-m", "tests.engine.agreement", "40"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Agreed on")
