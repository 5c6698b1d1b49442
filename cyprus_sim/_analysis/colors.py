"""A colour for each bot. They differ in lightness as well as hue, and show on white and on black."""

import colorsys
import itertools
import zlib
from collections.abc import Iterable, Iterator

GREY = "#808080"  # par, zero and other things that are no bot

# The first seven are Okabe and Ito's, less their yellow and with grey for black.
BUILT_IN = {
    "heavy-first": "#0072b2",
    "tuned": "#d55e00",
    "textbook": "#009e73",
    "end-tracking": "#e69f00",
    "draw-counting": "#56b4e9",
    "least-flexible": "#cc79a7",
    "random": "#a6a6a6",
    "keep-arm": "#6b5b1e",
    "partner": "#7a5cf0",
    "point-grabber": "#b5c46a",
    "search": "#882255",
}
OTHERS = ("#aa4499", "#44aa99", "#cc3311", "#4b3fb5", "#117733", "#ee6677", "#999933", "#9999ff")
_GOLDEN = (5**0.5 - 1) / 2


def own_color(name: str) -> str:
    return BUILT_IN.get(name) or OTHERS[zlib.crc32(name.encode(errors="replace")) % len(OTHERS)]


def colors(names: Iterable[str]) -> dict[str, str]:
    """Each bot's own colour, or a spare one where two would share. The order given changes nothing."""
    names = sorted(set(names))
    owners = {own_color(name): name for name in reversed(names)}
    spare = (each for each in _all_colors() if each not in owners)
    return {name: own_color(name) if owners[own_color(name)] == name else next(spare) for name in names}


def _all_colors() -> Iterator[str]:
    yield from OTHERS
    for step in itertools.count():
        parts = colorsys.hls_to_rgb(step * _GOLDEN % 1, (0.36, 0.48, 0.62)[step % 3], 0.55 + step % 7 / 30)
        yield "#" + "".join(f"{round(255 * part):02x}" for part in parts)
