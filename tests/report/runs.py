"""Small runs of every kind, played once for all tests of reports."""

import functools

import cyprus_sim as cy

QUIET = {"seed": 1, "workers": 1, "progress": False}
SCRIPT = "<script>alert(1)</script>"
ODD_NAMES = [SCRIPT, "a|b", "*x*", "=1+1", "50%_$&#", "[多米诺] Κύπρος é"]


def doubles(view, move, bonus=5.0):
    return move.pips + bonus * move.is_double


def odd_bots():
    return [cy.strategy(doubles, name=name) for name in ODD_NAMES]


@functools.cache
def play(folder):
    mine = cy.strategy(doubles)
    return {
        "odd": cy.tournament(odd_bots(), league=True, hands=4800, out=folder / "odd", **QUIET),
        "duel": cy.compare("textbook", "heavy-first", why_hands=2000, out=folder / "duel", **QUIET),
        "fit": cy.tune("textbook", hands=40_000, out=folder / "fit", **QUIET),
        "grid": cy.sweep(
            mine,
            field="heavy-first",
            parameters={"bonus": [-20, 0, 20]},
            hands=8000,
            out=folder / "grid",
            **QUIET,
        ),
    }
