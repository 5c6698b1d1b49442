"""A colour for each bot. They show on white and on black."""

import colorsys
import itertools
import zlib
from collections.abc import Iterable, Iterator

GREY = "#777777"  # par, zero and other things that are no bot

# The first six are Okabe and Ito's. The rest were picked to lie as far from them and from each other as
# they can, under normal sight and under each of the three kinds of dichromacy.
BUILT_IN = {
    "heavy-first": "#0072b2",
    "tuned": "#d55e00",
    "textbook": "#009e73",
    "end-tracking": "#e69f00",
    "draw-counting": "#56b4e9",
    "least-flexible": "#cc79a7",
    "random": "#b3b3b3",
    "keep-arm": "#557755",
    "partner": "#664477",
    "point-grabber": "#55dd66",
    "rules-of-thumb": "#5533bb",
    "search": "#990055",
    "expert": "#dd0033",
    "master": "#aa9944",
}
OTHERS = ("#aa3399", "#7766dd", "#bb1100", "#006600", "#bb77ff", "#88bb77", "#996688")
_GOLDEN = (5**0.5 - 1) / 2


def own_color(name: str) -> str:
    return BUILT_IN.get(name) or OTHERS[zlib.crc32(name.encode(errors="replace")) % len(OTHERS)]


def colors(names: Iterable[str]) -> dict[str, str]:
    """Each bot's own colour, or a spare one where two would share. The order given changes nothing."""
    names = sorted(set(names))
    owners = {own_color(name): name for name in reversed(names)}
    spare = (color for color in _all_colors() if color not in owners)
    return {name: own_color(name) if owners[own_color(name)] == name else next(spare) for name in names}


def _all_colors() -> Iterator[str]:
    yield from OTHERS
    for step in itertools.count():
        parts = colorsys.hls_to_rgb(step * _GOLDEN % 1, (0.36, 0.48, 0.62)[step % 3], 0.55 + step % 7 / 30)
        yield "#" + "".join(f"{round(255 * part):02x}" for part in parts)
