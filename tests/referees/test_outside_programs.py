"""The engine agrees with `dominoes` and OpenSpiel, and would be caught if it did not."""

import math

import pytest

from tests.referees.__main__ import main
from tests.referees.comparison import DisagreementError, compare
from tests.referees.programs import PROGRAMS, BlockDominoes, Dominoes, TeamDominoes
from tests.tournament.helpers import play


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_same_deals_and_moves_give_the_same_game(program):
    seen = compare(program, deals=150)
    assert 20 < seen["blocks"] < seen["deals"] == 150
    assert seen["scored"] > 0


@pytest.mark.parametrize(
    ("program", "wrong_rule", "fact"),
    [
        *((program, {"arms_first": True, "opening": "first-double"}, "legal moves") for program in PROGRAMS),
        *((program, {"opening": "top-double"}, "turn") for program in (Dominoes, TeamDominoes)),
        *((program, {"fives": "single-end"}, "points") for program in PROGRAMS),
        (BlockDominoes, {"draw": "one"}, "tiles left"),
        (BlockDominoes, {"block_points": "others-minus-own"}, "points"),
    ],
    ids=lambda value: getattr(value, "name", str(value)),
)
def test_a_wrong_rule_is_caught(program, wrong_rule, fact):
    with pytest.raises(DisagreementError, match=f"^{fact}: "):
        compare(program, deals=150, **wrong_rule)


def test_a_hand_that_ends_too_soon_is_caught():
    class StopsAtOneTile(Dominoes):
        def turn(self):
            return None if min(map(len, self.game.hands)) == 1 else super().turn()

    with pytest.raises(DisagreementError, match=r"^end of the hand: "):
        compare(StopsAtOneTile, deals=5)


def test_the_long_run_reports_each_program(capsys):
    main(["2"])
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition(" deals")[0] for line in lines] == [f"{p.name}: agreed on 2" for p in PROGRAMS]


def test_random_play_gives_the_figures_measured_on_dominoes():
    """This covers what a given deal and given moves leave out: our dealer, `random` and the compiled loop."""
    game = play("random", rules="block", players=4, hands=1_000_000).to_dict()["game"]
    for name, mean, se in (("tiles_played", 22.399, 0.006), ("blocked", 0.2703, 0.0010)):
        assert abs(game[name]["mean"] - mean) <= 4 * math.hypot(se, game[name]["se"]), name
