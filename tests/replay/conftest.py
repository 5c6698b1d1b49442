"""Two stored runs to replay."""

import pytest

import cyprus_sim as cy
from tests.tournament.helpers import play

BOTS = ["heavy-first", "random"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    play(BOTS, players=6, hands=20, out=(folder := tmp_path_factory.mktemp("replay") / "run"))
    return folder


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "matches"
    play(BOTS, rules=cy.Rules("team+scoring", rounds=3), matches=4, out=folder)
    return folder
