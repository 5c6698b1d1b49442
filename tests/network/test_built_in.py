"""`expert` and `master` are released under these names, so they keep their moves, on every processor."""

import pytest

from cyprus_sim._bots.finding import built_in_files
from tests.tournament.helpers import play


@pytest.mark.parametrize(
    ("bot", "rules", "players", "length", "points"),
    [
        ("expert", "standard", 4, {"hands": 2000}, 12542),
        ("expert", "standard", 7, {"hands": 2100}, 41477),
        ("expert", "team", 6, {"matches": 300}, 23034),
        ("expert", "scoring", 6, {"matches": 300}, 14587),
        ("expert", "star", 5, {"hands": 2000}, 30058),
        ("expert", "block", 3, {"hands": 2100}, 17397),
        ("master", "standard", 4, {"hands": 100}, 513),
        ("master", "team", 6, {"hands": 12}, 737),
    ],
    ids=str,
)
def test_a_built_in_bot_keeps_its_moves(bot, rules, players, length, points):
    result = play(bot, field="heavy-first", rules=rules, players=players, seed=1, **length)
    assert result.to_dict()["bots"][0]["points_per_hand"]["mean"] * result.hands == pytest.approx(points)


@pytest.mark.parametrize(("players", "least"), [(4, 0.29), (6, 0.173)])
def test_expert_beats_tuned(players, least):
    assert play("expert", field="tuned", players=players, hands=120_000).win_rates["low"][0] > least


def test_expert_is_small():
    assert built_in_files()["expert"].stat().st_size < 2_000_000
