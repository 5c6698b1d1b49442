"""The suits and counts in the lines of a table as it stands, in digits or in words."""

import re

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted, whole_number
from cyprus_sim._game.rules import set_size
from cyprus_sim._game.tile_spellings import NUMBERS
from cyprus_sim._game.tiles import TOP_PIP, Tile, parse_tiles

_SUITS = {
    word + ending: suit
    for word, suit in {**NUMBERS, **{str(suit): suit for suit in range(TOP_PIP + 1)}}.items()
    for ending in ("", "s", "es")
}
_COUNTS = {**NUMBERS, "ten": 10, "a": 1, "no": 0, "none": 0, "empty": 0}
_ONE_SUIT = "|".join([*NUMBERS, "[0-9]"])
_COUNTED_SUIT = re.compile(rf"\b(?:{_ONE_SUIT}) (?:{_ONE_SUIT})e?s\b")  # as in "two threes"
_ITEM = re.compile(r"double[- ]?\w+|[\[(<{][^\])>}]{1,20}[\])>}]|\w+(?: ?[-|:/] ?\w+)+|[^ ,;]+")


def read_count(text: str, what: str) -> int:
    """From "4", "4 tiles", "four left" or "empty"."""
    word = re.sub(r" ?(?:tiles?)? ?(?:left)?$", "", text[:100])
    return whole_number(what, _COUNTS.get(word, word), 0, set_size(TOP_PIP))


def read_counts(text: str) -> tuple[int, ...]:
    counts = [read_count(item, "a count of tiles") for item in _items(text) if item not in ("tile", "tiles")]
    if not counts:
        raise InputError('give how many tiles each of the others has, as in "others 5 4 6"')
    return tuple(counts)


def read_suits(text: str | None) -> tuple[int, ...]:
    """From "3", "3, 5 and blank" or "sixes"."""
    return tuple(_suit(item) for item in _items(text or ""))


def read_ends(text: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The suit of each end, and the suits of those that are given as doubles."""
    if text == "none":
        return (), ()
    if counted := _COUNTED_SUIT.search(text):
        raise InputError(f'{quoted(counted[0])} may be two ends, or a count; list each, as in "ends 6 3 3 0"')
    ends, doubles = [], []
    for item in _items(text):
        tiles = [] if item in _SUITS else _tiles_or_none(item)
        if len(tiles) == 1 and tiles[0].is_double:
            doubles.append(tiles[0].high)
            ends.append(tiles[0].high)
        elif tiles:
            raise InputError(
                f'{quoted(item)} is no end; give only the half that is open, as in "ends 6 3 3 0"'
            )
        else:
            ends.append(_suit(item))
    if not ends:
        raise InputError('give what each started arm shows, as in "ends 6 3 3 0", or write "ends none"')
    return tuple(ends), tuple(doubles)


def read_one_tile(text: str, is_double: bool) -> Tile:
    """A double may be given as its suit."""
    tiles = [Tile(_SUITS[text], _SUITS[text])] if text in _SUITS and is_double else parse_tiles(text)
    if len(tiles) != 1 or (is_double and not tiles[0].is_double):
        raise InputError(f'give one {"double" if is_double else "tile"}, such as "6-6", not {quoted(text)}')
    return tiles[0]


def _items(text: str) -> list[str]:
    return [item for item in _ITEM.findall(text) if item not in ("and", "or", "&")]


def _suit(item: str) -> int:
    if item not in _SUITS:
        raise InputError(f'{quoted(item)} is not a suit; write suits from 0 to {TOP_PIP}, as in "3 and 5"')
    return _SUITS[item]


def _tiles_or_none(item: str) -> list[Tile]:
    try:
        return parse_tiles(item)
    except InputError:
        return []
