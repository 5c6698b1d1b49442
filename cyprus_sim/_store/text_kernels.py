"""Writing the letters of a column of texts. Each text runs from one of `starts` to the next."""

from typing import Any

from cyprus_sim._engine.masks import without_top_bit
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, ix, top_bit

_TILE_LETTERS = len("3-5 ")


@kernel
def write_tiles(masks: Any, words: Any, starts: Any, letters: Any) -> None:  # words: (tiles, letters)
    """A word ends in a space, and the next text overwrites the last one."""
    for row in range(len(masks)):
        tiles, place = masks[row], at(starts, row)
        while tiles:
            word = words[ix(top_bit(tiles))]
            for letter in range(_TILE_LETTERS):
                letters[ix(place + letter)] = word[letter]
            tiles, place = without_top_bit(tiles), place + _TILE_LETTERS


@kernel
def write_lists(lists: Any, words: Any, sizes: Any, whole: Any) -> None:  # whole: (lists, letters)
    for row in range(len(lists)):
        place = 0
        for word in lists[row]:
            for letter in range(sizes[word]):
                whole[row, ix(place + letter)] = words[word, letter]
            place += sizes[word]


@kernel
def copy_starts(whole: Any, rows: Any, starts: Any, letters: Any) -> None:
    for place in range(len(rows)):
        source, text = whole[rows[place]], letters[starts[place] : starts[place + 1]]
        for letter in range(len(text)):
            text[ix(letter)] = source[ix(letter)]
