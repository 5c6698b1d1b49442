"""A colour for each bot. They show on white and on black."""

import bisect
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
    "club-player": "#4411ff",
}
OTHERS = ("#aa3399", "#7766dd", "#bb1100", "#006600", "#bb77ff", "#88bb77", "#996688")
_HUES = (30, 70, 175, 230, 290, 345)  # where red, yellow, green, blue, violet and pink end, in degrees
_GOLDEN = (5**0.5 - 1) / 2


def own_color(name: str) -> str:
    return BUILT_IN.get(name) or OTHERS[zlib.crc32(name.encode(errors="replace")) % len(OTHERS)]


def colors(names: Iterable[str]) -> dict[str, str]:
    """Each bot's own colour. The order given changes nothing.

    A bot that is not built in takes a spare one, where its own is like one that is taken.
    """
    names = sorted(set(names))
    given = {name: BUILT_IN[name] for name in names if name in BUILT_IN}
    for name in names:
        if name not in given and not _is_like_any(own_color(name), given.values()):
            given[name] = own_color(name)
    for name in names:
        if name not in given:
            unlike = (color for color in OTHERS if not _is_like_any(color, given.values()))
            choices = itertools.chain(unlike, [own_color(name)], _all_colors())
            given[name] = next(color for color in choices if color not in given.values())
    return {name: given[name] for name in names}


def _is_like_any(color: str, others: Iterable[str]) -> bool:
    """Whether a reader would give it the name of one of them, such as "green"."""
    return _family(color) in map(_family, others)


def _family(color: str) -> int | None:
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(color[1:])))
    return bisect.bisect(_HUES, 360 * hue) % len(_HUES) if saturation else None


def _all_colors() -> Iterator[str]:
    yield from OTHERS
    for step in itertools.count():
        parts = colorsys.hls_to_rgb(step * _GOLDEN % 1, (0.36, 0.48, 0.62)[step % 3], 0.55 + step % 7 / 30)
        yield "#" + "".join(f"{round(255 * part):02x}" for part in parts)
