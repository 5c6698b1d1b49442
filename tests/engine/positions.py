"""Positions for tests, stated in tile notation or as pips left."""

import itertools
from fractions import Fraction

from cyprus_sim._engine import masks
from cyprus_sim._engine.table import WHOLE_WIN
from cyprus_sim._game.tiles import tile_set
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.narration import opening_steps
from tests.engine.batch import Batch


def played(rules, held, *moves, **more):
    """A game of the given deal, after these moves."""
    game = Game(rules, held=held, **{"seed": 0, **more})
    for move in moves:
        game.play(move)
    return game


def as_dealt(game):
    """Each seat's tiles and the boneyard, of a game that is yet to be led, before any draw for the lead."""
    drawn = [tile for step in opening_steps(game) for tile in step.drawn]
    return [[tile for tile in tiles if tile not in drawn] for tiles in game.held], [*drawn, *game.boneyard]


def last_winner_of(game):
    """As `Game` takes it."""
    return game.view()._table.last_winner if game.rules.opening == "last-winner" and game.hand else None


def dealt_again(game, held, boneyard):
    """The same hand of a match, with other tiles."""
    return Game(game.rules, held=held, boneyard=boneyard, hand=game.hand, last_winner=last_winner_of(game))


def _holding(totals, tiles):
    """Different tiles for each seat that add up to its total. `None` is a seat that is out."""
    if not totals:
        yield []
        return
    sizes = [0] if totals[0] is None else [1, 2]
    for held in (each for size in sizes for each in itertools.combinations(tiles, size)):
        if sum(tile.pips for tile in held) == (totals[0] or 0):
            for others in _holding(totals[1:], [tile for tile in tiles if tile not in held]):
                yield [held, *others]


def scored(rules, totals=None, *, held=None, opener=0, spinner=0, scores=0, hand=0):
    """The table after the engine has scored a hand that ended with these pips, or these tiles, left."""
    batch = Batch(rules, 1, seed=0)
    table = batch.table(0)
    held = held or next(_holding(totals, tile_set(9)))
    table["held"][: len(held)] = [masks.mask_of(tiles) for tiles in held]
    table["opener"], table["spinner"], table["hand"] = opener, spinner, hand
    table["score"][: len(held)] = scores
    batch.score([0], in_matches=True)
    return table


def by_seat(table, field="points"):
    return table[field][: table["players"]].tolist()


def wins(table):
    return [Fraction(share, WHOLE_WIN) for share in by_seat(table, "wins")]
