"""Users' names as labels: short, distinct, and never read as mathtext."""

import textwrap
from collections.abc import Sequence

from cyprus_sim._base.terminal import printable

_LONGEST = 32
_TITLE_LINE = 60


def labels(names: Sequence[str], longest: int = _LONGEST) -> list[str]:
    """Long names lose their middle. Where two would then look alike, they keep the part that differs."""
    names = [printable(name) for name in names]
    cut = {name: _without_middle(name, longest) for name in names}
    short = []
    for name in names:
        alike = [other for other in names if other != name and cut[other] == cut[name]]
        shared = max((_shared_start(name, other) for other in alike), default=0)
        short.append(_around(name, shared, longest) if alike else cut[name])
    return [_literal(f"{text} [{n}]" if short.count(text) > 1 else text) for n, text in enumerate(short, 1)]


def label(name: str, longest: int = _LONGEST) -> str:
    return labels([name], longest)[0]


def wrapped(text: str) -> str:
    """The text as up to three lines of a title."""
    return _literal(textwrap.fill(printable(text), _TITLE_LINE, max_lines=3, placeholder="…"))


def _literal(text: str) -> str:
    import matplotlib

    return text.replace("$", r"\$") if matplotlib.rcParams["text.parse_math"] else text


def _without_middle(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"


def _shared_start(name: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), len(other))


def _around(name: str, place: int, longest: int) -> str:
    start = max(place - longest // 3, longest // 4)
    end = place + longest // 3
    return f"{name[: longest // 4]}…{name[start:end]}{'…' if end < len(name) else ''}"
