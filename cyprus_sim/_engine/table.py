"""One table's whole state, as one fixed-size record. An array of them is a batch."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.masks import SET_OF, TILES
from cyprus_sim._game.presets import CHOICES
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import at, pick, wide
from cyprus_sim._native.structs import narrowing, struct

struct(Tile)
struct(Move)

SEATS = 10
WHOLE_WIN = 2520  # divisible by any number of tied winners
# Each tile is drawn and played at most once, with at most one pass after its draw and nine before its play.
MOST_EVENTS = len(TILES) * (3 + SEATS - 1) + SEATS

# `Table.extras`: work that a turn skips unless the rules or a bot at the table need it.
FIVES, HISTORY, BELIEFS = 1, 2, 4
EVERYTHING = HISTORY | BELIEFS

# The values of the options, in the order of `presets.CHOICES`.
ANY_DOUBLE, HIGHEST_DOUBLE, TOP_DOUBLE, FIRST_DOUBLE, ANY_TILE = range(5)
UNTIL_PLAYABLE, DRAW_ONE, NEVER_DRAW = range(3)
NO_FIVES, SINGLE_END, SUM_OF_ENDS = range(3)
SPINNER_TO_OPENER, MINUS_OWN, TIE_SCORES_NOTHING, EXCLUDE_PARTNER, LOWEST_TEAM = 0, 1, 1, 1, 1

Int8 = Annotated[int, "i1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
Int64 = Annotated[int, "i8"]
Int8BySeat = Annotated[list[int], "i1", SEATS]
Int16BySeat = Annotated[list[int], "i2", SEATS]


class Table:
    """The record's fields, in memory order. Those that every turn touches share the first cache line."""

    fitting: Int64  # tile mask: what may be played now
    ends: Int64  # end counts; an unstarted arm shows the spinner's suit
    played: Int64  # tile mask
    open: Int16  # suit mask: the suits that may be covered now
    shown: Int16  # suit mask of `ends`; wider than `open` while arms wait for their first tile
    move: Int16  # the move code chosen by the seat to play
    turn: Int8
    players: Int8
    tiles_played: Int8
    first_tiles: Int8  # how many tiles after the lead must each start an arm
    spinner: Int8  # its suit; -1 if the lead was no double, or is still to come
    boneyard: Int8  # its size
    drawable: Int8  # tiles of it that may be drawn
    passes_in_row: Int8
    extras: Int8
    arms_first: Int8
    draw: Int8
    fives: Int8
    events: Int16  # how much of `history` is filled
    size: Int8BySeat
    entrant: Int8BySeat  # who plays each seat, by number

    draws: Int8BySeat
    passes: Int8BySeat
    opener: Int8
    top_pip: Int8
    hand_size: Int8
    arms: Int8
    opening: Int8
    reserve: Int8
    spinner_pips: Int8
    block_points: Int8
    block_tie: Int8
    partner_pips: Int8
    team_block: Int8
    sides: Int8  # pairs in a team game, or else players
    whole_set: Int64  # tile mask
    random_key: Int64  # of the bots' stream for this hand
    random_place: Int64  # `tiles_played << 32 | numbers taken in that turn`
    hand: Int32  # its number in the match, from 0
    target: Int32  # 0 where `rounds` ends the match
    rounds: Int32
    score: Annotated[list[int], "i4", SEATS]  # of the match; partners show the same
    points: Int16BySeat  # of this hand; partners show the same
    fives_scored: Int16BySeat
    crosswise: Int16  # suit mask: ends that are doubles; kept under sum-of-ends only
    end_sum: Int16  # likewise
    unstarted: Int8  # likewise: arms without a tile

    last_play: Int16BySeat  # event codes, kept with the history
    suits_played: Int16BySeat  # suit masks, likewise
    lacks: Int16BySeat  # see `beliefs`
    once_lacked: Int16BySeat  # likewise
    not_dealt: Int64  # likewise
    may_have: Annotated[list[int], "i1", 16 * SEATS]  # likewise

    # Hidden from here on, up to the history.
    held: Annotated[list[int], "i8", SEATS]  # tile masks
    best_score: Annotated[float, "f8"]  # scratch for the loop over a scoring bot's moves
    candidate: Int64  # likewise
    seed: Int64
    deal: Int64
    game: Int64  # its number in the run; no two at one table are the same
    label: Int16BySeat  # whose figures each seat counts for
    deck: Annotated[list[int], "i1", 64]  # tiles' places; the boneyard is its start, and drawn from the back
    pips_left: Int16BySeat  # this and the rest are set when a hand is scored
    wins: Int16BySeat  # of `WHOLE_WIN`; partners show the same
    out: Int8  # the seat that went out; -1 for a block
    hand_over: Int8
    match_over: Int8

    history: Annotated[list[int], "i2", MOST_EVENTS]  # event codes


Public: TypeAlias = Table  # a table whose hidden fields cannot be named
Tables: TypeAlias = NDArray[Any]
Numbers: TypeAlias = NDArray[Any]  # of tables in a batch, as unsigned 32-bit integers


def _format(annotation: object) -> Any:
    _, kind, *shape = get_args(annotation)
    return (kind, tuple(shape)) if shape else kind


_PACKED = np.dtype([(name, _format(each)) for name, each in Table.__annotations__.items()], align=True)
_FIELDS: Any = _PACKED.fields


def _dtype(names: Iterable[str], itemsize: int) -> np.dtype[np.void]:
    names = list(names)
    formats, offsets = zip(*(_FIELDS[name] for name in names), strict=True)
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": itemsize})


_LINE = 64
_BYTES = (-(-_PACKED.itemsize // _LINE) | 1) * _LINE  # an odd number of lines spreads tables over the cache
_HEAD_FIELDS = [name for name in _FIELDS if _FIELDS[name][1] < _FIELDS["held"][1]]

TABLE = _dtype(_FIELDS, _BYTES)
HEAD = _dtype(_HEAD_FIELDS, _FIELDS["held"][1])  # the public fields but for the history
HISTORY_OFFSET: int = _FIELDS["history"][1]
# For a pass over more tables than the cache holds: how far ahead to prefetch, and how much of a table.
AHEAD, USUAL_BYTES = 4, HISTORY_OFFSET + _LINE


@narrowing("Public", _dtype([*_HEAD_FIELDS, "history"], _BYTES))
def public_part(table: Table) -> Public:
    """Compiled code only. In Python, `view.snapshot` copies the public fields."""
    raise NotImplementedError


# At 16 * players + seat. As a sum, it compiles to a jump that is often guessed wrong.
_SEAT_AFTER = np.array(
    [(seat + 1) % max(players, 1) for players in range(16) for seat in range(16)], np.uint8
)


def new_tables(rules: Rules, count: int, extras: int = 0) -> Tables:
    """Tables that know their rules and await a deal."""
    memory = np.zeros(count * _BYTES + _LINE, np.uint8)
    start = -memory.ctypes.data % _LINE
    tables = memory[start : start + count * _BYTES].view(TABLE)
    for option in ("players", "top_pip", "hand_size", "target", "rounds", "arms", "arms_first", "reserve"):
        tables[option] = getattr(rules, option) or 0
    for option, values in CHOICES.items():
        tables[option] = values.index(getattr(rules, option))
    tables["first_tiles"] = rules.arms if rules.arms_first else 0
    tables["sides"] = sides(rules)
    tables["whole_set"] = SET_OF[rules.top_pip]
    tables["extras"] = extras | (FIVES if rules.fives != "off" else 0)
    return tables


def as_bytes(tables: Tables) -> NDArray[np.uint8]:
    """The same memory as (tables, bytes), which NumPy copies far faster than records."""
    return tables.view(np.uint8).reshape(len(tables), tables.dtype.itemsize)


@inline
def seat_after(table: Public, seat: int) -> int:
    return at(_SEAT_AFTER, 16 * table.players + seat)


@inline
def partner_of(table: Public, seat: int) -> int:
    """The seat opposite in a team game; otherwise the seat itself."""
    opposite = wide(seat) + table.sides
    return pick(opposite >= table.players, opposite - table.players, opposite)
