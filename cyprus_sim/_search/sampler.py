"""Determinization: drawing deals from a view's information set, the deals that fit all that it shows."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._engine import chance, masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Tile
from cyprus_sim._search import places_kernels as places
from cyprus_sim._search.shuffling_kernels import draw_decks, start_chain

_NO_DEAL = (
    "no deal fits these tiles, plays, draws and passes: look for a draw or a pass by someone who had a fit"
)


class Sampler:
    """Draws from one position. What it draws depends on the view and the seed alone."""

    def __init__(self, view: View, seed: int) -> None:
        self._start(table_of(view), 0, view.seat, seed)

    @classmethod
    def at_table(cls, seen: Tables, number: int, seed: int) -> Self:
        """A sampler for the seat to play at one of some tables, whose hidden tiles are not read."""
        sampler = cls.__new__(cls)
        sampler._start(seen, number, seen["turn"].item(number), seed)
        return sampler

    def _start(self, tables: Tables, number: int, seat: int, seed: int) -> None:
        self.tables = tables
        self.number = number
        self.seat = seat
        self.work = np.zeros((places.WORK_ROWS, 64), np.int64)
        self._options = np.zeros((64, 64), np.int8)
        if not start_chain(tables, number, seat, seed, self.work):
            raise InputError(_NO_DEAL)

    @property
    def seat_places(self) -> NDArray[np.int64]:
        """By seat, the mask of the places in a deck that it was dealt or has drawn."""
        return self.work[places.SEAT_PLACES, :]

    def next_key(self) -> int:
        """Random bits that nothing else gets."""
        key = chance.random_word(int(self.work[places.KEY, 0]), 0)
        self.work[places.KEY, 0] = key
        return key

    def decks(self, count: int) -> NDArray[np.int8]:
        """Whole deals, as (count, 64): the number of the tile at each place, as in `Table.deck`."""
        decks = np.zeros((count, 64), np.int8)
        if not draw_decks(self.tables, self.number, self.seat, self.work, self._options, decks):
            raise InputError(_NO_DEAL)
        return decks

    def deals(self, count: int) -> list[tuple[list[list[Tile]], list[Tile]]]:
        """Whole deals as `Game` takes them: each seat's tiles as dealt, and the boneyard in drawing order."""
        size = int(self.tables["hand_size"][0])
        players = int(self.tables["players"][0])
        total = int(self.tables["whole_set"][0]).bit_count()
        decks = self.decks(count)[:, total - 1 :: -1]  # tiles are dealt from the end
        orders = [[masks.TILES[tile] for tile in deck] for deck in decks.tolist()]
        return [
            ([order[seat * size : (seat + 1) * size] for seat in range(players)], order[players * size :])
            for order in orders
        ]


def held_in(
    decks: NDArray[np.int8], places: NDArray[np.int64], played: NDArray[np.int64]
) -> NDArray[np.int64]:
    """(decks, seats): the tiles that each seat now holds.

    `places` is (decks, seats), as in `seat_places`, and `played` (decks,); or each has one row for all.
    """
    unplayed = (1 << decks.astype(np.int64)) & ~played[:, None]
    is_own = ((own[:, None] >> np.arange(decks.shape[1])) & 1 for own in places.T)
    return np.column_stack([(unplayed * flags).sum(axis=1) for flags in is_own])


class Part(NamedTuple):
    """Some of a position's samples."""

    sampler: Sampler  # whose `number` is the position's
    done: int  # how many come before these
    decks: NDArray[np.int8]
    models: NDArray[np.int64]  # for each deck, which model of the opponents goes with it
