"""Deals that fit all that a view shows."""

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._engine import chance, masks
from cyprus_sim._engine.view.options import Options
from cyprus_sim._engine.view.snapshot import table_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.presets import OPTIONS
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Tile
from cyprus_sim._search import places_kernels as places
from cyprus_sim._search.shuffling_kernels import draw_decks

_NO_DEAL = (
    "no deal fits these tiles, plays, draws and passes: look for a draw or a pass by someone who had a fit"
)


def rules_of(options: Options) -> Rules:
    values = {name: getattr(options, name) for name in OPTIONS}
    values["rounds" if options.target else "target"] = None
    return Rules("block" if options.players < 4 else "standard", **values)


class Sampler:
    """Draws from one position. What it draws depends on the view and the seed alone."""

    def __init__(self, view: View, seed: int) -> None:
        self.seat = view.seat
        self.table = table_of(view)
        self._key = chance.stream_key(seed, chance.SAMPLING, 0, 0)
        self._work = np.zeros((places.WORK_ROWS, 64), np.int64)
        self._options = np.zeros((64, 64), np.int8)
        if not places.find_a_deal(self.table, self.seat, self._work):
            raise InputError(_NO_DEAL)

    @property
    def seat_places(self) -> NDArray[np.int64]:
        """By seat, the mask of the places in a deck that it was dealt or has drawn."""
        return self._work[places.SEAT_PLACES, :]

    def next_key(self) -> int:
        self._key = chance.random_word(self._key, 0)
        return self._key

    def decks(self, count: int) -> NDArray[np.int8]:
        """Whole deals, as (count, 64): the number of the tile at each place, as in `Table.deck`."""
        decks = np.zeros((count, 64), np.int8)
        if not draw_decks(self.table, self.seat, self.next_key(), self._work, self._options, decks):
            raise InputError(_NO_DEAL)
        return decks

    def deals(self, count: int) -> list[tuple[list[list[Tile]], list[Tile]]]:
        """Whole deals as `Game` takes them: each seat's tiles as dealt, and the boneyard in drawing order."""
        size, players = int(self.table["hand_size"][0]), int(self.table["players"][0])
        total = int(self.table["whole_set"][0]).bit_count()
        orders = [
            [masks.TILES[tile] for tile in deck] for deck in self.decks(count)[:, total - 1 :: -1].tolist()
        ]
        return [
            ([order[seat * size : (seat + 1) * size] for seat in range(players)], order[players * size :])
            for order in orders
        ]
