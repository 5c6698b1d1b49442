"""A deal as a row of chance outcomes: each seat's tiles in turn, then those that can be drawn, in order.

An outcome is a tile's column, as in `Views.held`. Such a row is called a deck here.
"""

from collections.abc import Sequence
from math import comb
from typing import Any, Self

from cyprus_sim._base.errors import CyprusError
from cyprus_sim._engine import masks, opening
from cyprus_sim._game.rules import Rules, has_draws, spare_tiles
from cyprus_sim._game.tiles import Tile, tile_set
from cyprus_sim._hand import one_table
from cyprus_sim._hand.game import Game
from cyprus_sim._search.sampler import Sampler

_MOST_TRIES = 1_000_000


class Dealer:
    """Deals under one set of rules. It never changes, so copies of a state share it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tiles = tile_set(rules.top_pip)[::-1]
        self.columns = {tile: column for column, tile in enumerate(self.tiles)}
        self.dealt = rules.players * rules.hand_size
        table = one_table.fields_of(one_table.new_table(rules))
        # So many tiles of a deck may be held before the lead, and so many at all. The rest cannot matter.
        self._in_reach = len(self.tiles) - opening.out_of_reach(table)
        self.deck_size = self.dealt + spare_tiles(rules) if has_draws(rules) else self._in_reach
        openers = masks.tiles_in(opening.opening_tiles(table))
        self._openers = frozenset(self.columns[tile] for tile in openers if tile in self.columns)

    def outcomes(self, deck: bytes) -> list[tuple[int, float]]:
        """The next tile's chances, given that someone can open, which is what dealing again comes to."""
        left = [column for column in range(len(self.tiles)) if column not in deck]
        if not self._openers.isdisjoint(deck):
            return [(column, 1 / len(left)) for column in left]
        # Each tile's weight is the number of sets of tiles that can follow it within reach.
        others, to_deal = len(left) - 1, self._in_reach - len(deck) - 1
        after_opener = comb(others, to_deal)
        after_other = after_opener - comb(max(others - len(self._openers), 0), to_deal)
        weights = {column: after_opener if column in self._openers else after_other for column in left}
        total = sum(weights.values())
        return [(column, weight / total) for column, weight in weights.items() if weight]

    def can_follow(self, deck: bytes, column: int) -> bool:
        """Whether the tile is among `outcomes`."""
        if column not in range(len(self.tiles)) or column in deck:
            return False
        return len(deck) != self._in_reach - 1 or not self._openers.isdisjoint([*deck, column])

    def game_of(self, deck: bytes) -> Game:
        order = [self.tiles[column] for column in deck]
        order += [tile for column, tile in enumerate(self.tiles) if column not in deck]
        size = self.rules.hand_size
        held = [order[start : start + size] for start in range(0, self.dealt, size)]
        return Game(self.rules, seed=0, held=held, boneyard=order[self.dealt :])

    def places_of(self, game: Game, seat: int) -> list[int]:
        """Where in the deck the seat's tiles lay: first those dealt, then those that it has drawn."""
        size = self.rules.hand_size
        drawers = [event.seat for event in game.history if event.is_draw]
        drawn = [place for place, drawer in enumerate(drawers, self.dealt) if drawer == seat]
        return [*range(seat * size, (seat + 1) * size), *drawn]

    def resample(self, deck: bytes, game: Game, seat: int, seed: int) -> bytes:
        """A random deck that gives the seat the same tiles at the same times, and the same public events.

        A view does not say which of the seat's tiles were drawn. That bears on the other hands only through
        its highest dealt double, so a sample that agrees on this stays fair with its true tiles put in.
        """
        own = {place: self.tiles[deck[place]] for place in self.places_of(game, seat)}
        highest = _highest_double(list(own.values())[: self.rules.hand_size])
        sampler = Sampler(game.view(seat), seed)
        for _ in range(_MOST_TRIES):
            [(held, boneyard)] = sampler.deals(1)
            if _highest_double(held[seat]) == highest:
                order = [tile for tiles in (*held, boneyard) for tile in tiles][: self.deck_size]
                return bytes(self.columns[own.get(place, tile)] for place, tile in enumerate(order))
        raise CyprusError(f"seat {seat}'s deal is too unlikely to resample: none in {_MOST_TRIES:,} fits it")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Dealer, (self.rules,)


def _highest_double(tiles: Sequence[Tile]) -> int:
    return max((tile.high for tile in tiles if tile.is_double), default=-1)
