"""Users' names as labels: short, distinct, and never read as mathtext."""

import textwrap
from collections import Counter
from collections.abc import Sequence

import matplotlib

from cyprus_sim._base.terminal import printable

_LONGEST = 32
_TITLE_LINE = 60


def labels(names: Sequence[str], longest: int = _LONGEST) -> list[str]:
    """Long names lose their middle. Where two would then look alike, they keep the part that differs."""
    names = [printable(name) for name in names]
    cut = [_without_middle(name, longest) for name in names]
    short = []
    for name, label in zip(names, cut, strict=True):
        alike = [other for other, its in zip(names, cut, strict=True) if its == label and other != name]
        shared = max((_shared_start(name, other) for other in alike), default=0)
        short.append(_around(name, shared, longest) if alike else label)
    repeats = Counter(short)
    return [literal(f"{each} [{n}]" if repeats[each] > 1 else each) for n, each in enumerate(short, 1)]


def label(name: str, longest: int = _LONGEST) -> str:
    return labels([name], longest)[0]


def wrapped(text: str) -> str:
    """As up to three lines of a title."""
    return literal(textwrap.fill(printable(text), _TITLE_LINE, max_lines=3, placeholder="…"))


def literal(text: str) -> str:
    return text.replace("$", r"\$") if matplotlib.rcParams["text.parse_math"] else text


def _without_middle(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"


def _shared_start(name: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), len(other))


def _around(name: str, place: int, longest: int) -> str:
    start, end = max(place - longest // 3, longest // 4), place + longest // 3
    return f"{name[: longest // 4]}…{name[start:end]}{'…' * (end < len(name))}"
