"""A deal that a user spells out: checked, and put in place on a table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.words import plural, quoted
from cyprus_sim._engine import chance, masks, opening
from cyprus_sim._engine.table import Table, Tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Tile, parse_tiles, set_name, tile_set
from cyprus_sim._hand.one_table import fields_of

GivenTiles: TypeAlias = str | Iterable[Tile | str | tuple[int, int]]


def read_held(held: Iterable[GivenTiles]) -> list[list[Tile]]:
    """Each seat's tiles."""
    if isinstance(held, str | Mapping) or not isinstance(held, Iterable):
        raise InputError(
            f'held must list each seat\'s tiles, as in ["6-6 3-5", "0-1 2-2"], not {quoted(held)}'
        )
    return [_read_tiles(f"seat {seat}", tiles) for seat, tiles in enumerate(held)]


def place_deal(tables: Tables, rules: Rules, held: list[list[Tile]], boneyard: GivenTiles | None) -> None:
    """Puts the tiles on the first table, which knows its seed, deal and hand."""
    table = fields_of(tables)
    _check_sizes(rules, held)
    piles = {f"seat {seat}": tiles for seat, tiles in enumerate(held)}
    if boneyard is not None:
        piles["the boneyard"] = _read_tiles("the boneyard", boneyard)
    rest = _tiles_left(rules, piles)
    if boneyard is None:
        _shuffle_boneyard(table, rest)
    elif rest:
        raise InputError(
            f"the boneyard lacks {plural(len(rest), 'tile')} ({' '.join(map(str, rest))}): "
            "list every tile that is not held, or leave the boneyard out to have it shuffled"
        )
    else:
        rest = piles["the boneyard"][::-1]
    if not _can_be_opened(table, rest):
        leads = masks.tiles_in(opening.opening_tiles(table))
        wanted = leads[0] if len(leads) == 1 else "a double"
        raise InputError(f"nobody can open this deal, so it would be dealt again: give a seat {wanted}")
    tables["held"][0, : len(held)] = [masks.mask_of(tiles) for tiles in held]
    tables["deck"][0, : len(rest)] = [masks.place_of(tile) for tile in rest]


def _can_be_opened(table: Table, boneyard: list[Tile]) -> bool:
    """The boneyard is drawn from its back."""
    in_reach = table.whole_set & ~masks.mask_of(boneyard[: opening.out_of_reach(table)])
    return bool(in_reach & opening.opening_tiles(table))


def _shuffle_boneyard(table: Table, boneyard: list[Tile]) -> None:
    """It is shuffled again while a double that is to be drawn for lies in the reserve."""
    key = chance.stream_key(table.seed, chance.DEALING, table.deal, table.hand)
    chance.shuffle(boneyard, len(boneyard), key)
    while opening.out_of_reach(table) < len(boneyard) and not _can_be_opened(table, boneyard):
        key = chance.random_word(key, 0)
        chance.shuffle(boneyard, len(boneyard), key)


def _read_tiles(owner: str, tiles: GivenTiles) -> list[Tile]:
    if not isinstance(tiles, Iterable):
        raise InputError(f'{owner}: give tiles as a list, or as text such as "6-6 3-5", not {quoted(tiles)}')
    with mistakes_in(owner):
        return parse_tiles(tiles)


def _check_sizes(rules: Rules, held: list[list[Tile]]) -> None:
    if len(held) != rules.players:
        raise InputError(
            f"held lists {plural(len(held), 'seat')}, and the rules have {rules.players} players: "
            "list every seat's tiles, or change players"
        )
    for seat, tiles in enumerate(held):
        if len(tiles) != rules.hand_size:
            raise InputError(
                f"seat {seat} holds {plural(len(tiles), 'tile')}, and the rules deal {rules.hand_size}: "
                f"give each seat {rules.hand_size}, or set hand_size in the rules"
            )


def _tiles_left(rules: Rules, piles: dict[str, list[Tile]]) -> list[Tile]:
    """The set's tiles that are in no pile. Those in the piles must be of the set, and there only once."""
    whole_set = tile_set(rules.top_pip)
    given = Counter(tile for tiles in piles.values() for tile in tiles)
    for tile, times in given.items():
        owners = " and ".join(owner for owner, tiles in piles.items() if tile in tiles)
        if tile not in whole_set:
            raise InputError(
                f"{owners}: a {set_name(rules.top_pip)} set has no {tile}; change the tile, or top_pip"
            )
        if times > 1:
            raise InputError(f"{tile} is given {times} times, to {owners}; a set has one of each tile")
    return [tile for tile in whole_set if tile not in given]
