"""Stored runs to replay."""

import functools

import pytest

import cyprus_sim as cy
from tests.tournament.helpers import play

BOTS = ["heavy-first", "random"]
GAME, SEAT = 8, 2  # of `teams`: the winners score fives too, and another seat is left with the 0-0


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    play(BOTS, players=6, hands=20, out=(folder := tmp_path_factory.mktemp("replay") / "run"))
    return folder


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "matches"
    play(BOTS, rules=cy.Rules("team+scoring", rounds=3), matches=4, out=folder)
    return folder


@pytest.fixture(scope="session")
def teams(tmp_path_factory):
    """Replays a match of two hands with pairs, fives, draws for the lead and a costly 0-0."""
    folder = tmp_path_factory.mktemp("replay") / "teams"
    rules = cy.Rules("team+scoring", players=8, rounds=2, opening="draw-for-double", double_blank=50)
    play(BOTS, rules=rules, matches=12, out=folder)
    return functools.partial(cy.replay, folder, GAME)
