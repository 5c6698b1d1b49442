import hashlib
import json
import os
import signal

import pytest

import cyprus_sim as cy
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import job
from tests.tournament.helpers import figures, plan_for, play


@pytest.mark.parametrize("length", [{"hands": 30_000}, {"matches": 3000}])
def test_any_number_of_workers_gives_the_same_figures(length):
    alone, shared = (play(players=6, workers=workers, **length) for workers in (1, 2))
    assert shared.to_dict()["workers"] == 2
    assert figures(alone) == figures(shared)
    assert str(alone) == str(shared)
    assert figures(alone)["bots"] != figures(play(players=6, seed=2, **length))["bots"]


@pytest.mark.parametrize("in_matches", [False, True])
def test_a_deal_played_alone_equals_the_same_deal_inside_a_run(in_matches, monkeypatch):
    plan = plan_for(rules=cy.Rules("scoring", players=5), in_matches=in_matches)
    whole, pieces = job.play_deals(plan, range(5, 205)), Sums.empty(plan.design.layout)
    monkeypatch.setattr(job, "_COMPILED_WIDTH", 3)
    for deal in reversed(range(5, 205)):
        pieces += job.play_deals(plan, range(deal, deal + 1))
    assert pieces == whole


@pytest.mark.parametrize(
    ("settings", "checksum"),
    [
        ({"players": 4, "hands": 20_000}, "c8b08230d924"),
        ({"players": 6, "hands": 20_000}, "67897995ab03"),
        ({"rules": "team+scoring+blind", "players": 10, "matches": 2000, "field": "random"}, "386ca8f4a8be"),
    ],
)
def test_a_fixed_seed_gives_a_fixed_checksum(settings, checksum):
    """A speed-up must leave these alone. A change of dealing also needs a new `DEALING_VERSION`."""
    summary = play(**settings).to_dict()
    means = [figure["mean"] for figure in summary["game"].values()]
    means += [bot[name]["mean"] for bot in summary["bots"] for name in ("win_rate", "points_per_hand")]
    assert hashlib.sha256(json.dumps(means).encode()).hexdigest()[:12] == checksum


def test_without_a_seed_one_is_picked_that_repeats_the_run():
    first = play(hands=400, seed=None)
    assert figures(play(hands=400, seed=first.seed)) == figures(first)
    assert play(hands=4, seed=None).seed != first.seed


@pytest.mark.filterwarnings("ignore::cyprus_sim.SlowBotWarning")
def test_the_jobs_of_a_killed_worker_are_played_again(tmp_path):
    mark = tmp_path / "killed"

    def dies_once(view):
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return view.heaviest_move

    result = play([dies_once, "random"], hands=200, workers=2)
    assert mark.exists()
    assert result._sums == play(["heavy-first", "random"], hands=200)._sums
