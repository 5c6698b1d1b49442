import pytest
from matplotlib import pyplot as plt

import cyprus_sim as cy

QUIET = {"seed": 1, "workers": 1, "progress": False}
SCRIPT = "<script>alert(1)</script>"
ODD_NAMES = ["_hidden", r"$x^$ or \$5", SCRIPT, *(f"{'long-' * 12}{n}{'-name' * 8}" for n in ("one", "two"))]


@cy.strategy
def mine(view, move, weight=1.0, bonus=0.0):
    return weight * move.pips + bonus * move.is_double


def odd_bots():
    return [mine(weight=n - 1.5, bonus=3.0 * n)._renamed(name) for n, name in enumerate(ODD_NAMES)]


@pytest.fixture(autouse=True)
def _no_figures_left():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.fixture(scope="package")
def league():
    return cy.tournament(["random", mine(bonus=20.0), "heavy-first"], league=True, hands=24_000, **QUIET)


@pytest.fixture(scope="package")
def odd():
    rules = cy.Rules("team+scoring", players=8, draw="one", reserve=2, block_points="others-minus-own")
    return cy.tournament(odd_bots(), league=True, rules=rules, matches=4000, **QUIET)


@pytest.fixture(scope="package")
def tiny():
    return cy.tournament(["heavy-first", "random"], league=True, hands=1, **QUIET)


@pytest.fixture(scope="package")
def crowd():
    return cy.tournament(
        [mine(weight=n / 8 - 4, bonus=n % 5 * 4.0) for n in range(64)], hands=12_800, **QUIET
    )


@pytest.fixture(scope="package")
def grid():
    settings = {"players": [4, 5, 6], "parameters": {"weight": [-1, 1]}}
    return cy.sweep([mine, "heavy-first"], field="random", hands=3000, **settings, **QUIET)


@pytest.fixture(scope="package")
def duel():
    return cy.compare(mine(bonus=0.5)._renamed(SCRIPT), "heavy-first", margin=0.05, **QUIET)


@pytest.fixture(scope="package")
def fit():
    return cy.tune(mine._renamed(SCRIPT), field="random", hands=100_000, **QUIET)
