"""Runs of a user's own bots, keys and rules, with names and paths that a shell or a page could misread."""

import contextlib
import functools
from pathlib import Path

import cyprus_sim as cy
from tests.report.runs import QUIET

ODD = """it's a, "b" $(c) <i>"""
SOURCE = f'''
import dataclasses
import os
from pathlib import Path

import cyprus_sim as cy

HERE, FOLDER = os.path.dirname(__file__), Path(__file__).parent


def _doubles(view, move, bonus=5.0):
    """Likes <b>doubles</b>, by `bonus` pips.

    A second paragraph.

    Args:
        bonus: Left out.
    """
    return move.pips + bonus * move.is_double


odd = cy.strategy(_doubles, name={ODD!r})


@cy.strategy
def silent(view, move, bonus=3):
    return move.pips + bonus * move.is_double


@dataclasses.dataclass
class First:
    def choose(self, views):
        return views.legal.argmax(1)


class ByFile:
    """Reads beside its file."""

    def __init__(self):
        with open(os.path.join(os.path.dirname(__file__), "data", "a b.txt")) as first:
            with open(f"{{HERE}}/data/a b.txt") as second:
                self.sign = int(first.read()) * int(second.read())

    def choose(self, views):
        return (self.sign * views.legal).argmax(1)


class ByPath:
    """Cannot be saved without its script."""

    def __init__(self, more=1):
        self.sign = more * int((FOLDER / "data" / "a b.txt").read_text())

    def choose(self, views):
        return (self.sign * views.legal).argmax(1)


def late(view):
    return view.seat > 1
'''
FILES = {
    "my bots/my file.py": SOURCE,
    "my bots/data/a b.txt": "1",
    "my bots/w.toml": 'name = "--w, (1)"\ndescription = "Mine."\n[weights]\npips = -0.5\nis_double = 2\n',
    "my bots/house rules.toml": 'preset = "scoring"\nplayers = 5\ndraw = 3\ndouble_again = true\n',
}


@functools.cache
def play_own(folder):
    """The bots' files are gone afterwards, so nothing can lean on them or run them."""
    for name, text in FILES.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)
    with contextlib.chdir(folder):
        found = {name: play(out=folder / name, **QUIET) for name, play in _plays().items()}
    Path(folder, "my bots").rename(folder / ".gone")
    return found


def _plays():
    odd, silent, first, by_file, by_path, late = (
        f"my bots/my file.py:{name}"
        for name in ("odd", "silent", "First", "ByFile", "ByPath(more=2)", "late")
    )
    weights, rules, call = "my bots/w.toml", "my bots/house rules.toml", functools.partial
    network = cy.bot(cy.bot("expert")._for_rules(cy.Rules())._renamed("my net")._content())
    return {
        "classes": call(cy.tournament, [first, by_file, by_path, network], hands=40),
        "lineup": call(cy.tournament, lineup=[odd, weights, silent, odd, "tuned"], rules=rules, matches=20),
        "mixed": call(cy.compare, odd, weights, field=[silent, "random", silent], hands=400, why_hands=400),
        "tune": call(cy.tune, silent, field=[odd, weights], parameters="bonus=1..9", rules=rules, hands=8000),
        "tune-weights": call(cy.tune, weights, objective="points", hands=8000),
        "metagame": call(cy.metagame, [odd, weights, "random"], hands=8000),
        "breakdown": call(
            cy.breakdown, [odd, "random"], by={"a, b": late, "n": ("pips_held", 20)}, hands=2000
        ),
    }
