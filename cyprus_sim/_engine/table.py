"""One table's whole state. A batch of tables keeps each field as a column."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.masks import SET_OF, SUITS, TILES
from cyprus_sim._game.presets import CHOICES, COUNTS, SWITCHES
from cyprus_sim._game.rules import Rules, most_draws, sides
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._native.column_types import compiled_as_tables, narrowing
from cyprus_sim._native.columns import Columns, Field, Kept, Layout
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import Kernel
from cyprus_sim._native.machine import pick, wide
from cyprus_sim._native.structs import struct

struct(Tile)
struct(Move)

SEATS = 10
WHOLE_WIN = 2520  # divisible by any number of tied winners
# Each tile is drawn and played at most once, with at most one pass after its draw and nine before its play.
MOST_EVENTS = len(TILES) * (3 + SEATS - 1) + SEATS

# `Table.extras`: work that a turn skips unless the rules or a bot at the table need it.
FIVES, HISTORY, BELIEFS, PLAYS = 1, 2, 4, 8
EVERYTHING = HISTORY | BELIEFS | PLAYS

# `Table.stage`: what a table awaits from the engine's next pass.
AT_REST, DUE, TO_CHOOSE, HAS_CHOSEN = range(4)

# The values of the options, in the order of `presets.CHOICES`.
ANY_DOUBLE, HIGHEST_DOUBLE, TOP_DOUBLE, FIRST_DOUBLE, ANY_TILE, DRAW_FOR_DOUBLE, LAST_WINNER = range(7)
NO_FIVES, SINGLE_END, SUM_OF_ENDS = range(3)
SPINNER_TO_OPENER, MINUS_OWN, TIE_SCORES_NOTHING, EXCLUDE_PARTNER, LOWEST_TEAM, PENALTY = 0, 1, 1, 1, 1, 1

Option = Annotated[int, Field("i1", kept=Kept.ONCE, bits=7)]
LongOption = Annotated[int, Field("i4", kept=Kept.ONCE)]
Int8 = Annotated[int, Field("i1")]
Int16 = Annotated[int, Field("i2")]
Int32 = Annotated[int, Field("i4")]
Int64 = Annotated[int, Field("i8")]
Count = Annotated[int, Field("i1", bits=7)]
TileMask = Annotated[int, Field("i8", bits=len(TILES))]
TileMaskBySeat = Annotated[list[int], Field("i8", SEATS, bits=len(TILES))]
SuitMask = Annotated[int, Field("i2", bits=SUITS)]
CountBySeat = Annotated[list[int], Field("i1", SEATS, bits=7)]
Int16BySeat = Annotated[list[int], Field("i2", SEATS)]


class Table:
    """The fields of a table. Those up to `held` are public, and so is the history."""

    # The rules, which all tables of a batch share.
    players: Option
    teams: Option
    sides: Option  # pairs in a team game, or else players
    top_pip: Option
    hand_size: Option
    arms: Option
    arms_first: Option
    first_tiles: Option  # how many tiles after the lead must each start an arm
    opening: Option
    draw: Option
    most_draws: Option  # in a turn
    reserve: Option
    fives: Option
    spinner_pips: Option
    block_points: Option
    block_tie: Option
    partner_pips: Option
    team_block: Option
    double_again: Option
    double_blank: Option
    tally: Option
    target: LongOption  # 0 where `rounds` ends the match
    rounds: LongOption
    whole_set: Annotated[int, Field("i8", kept=Kept.ONCE, bits=len(TILES))]
    extras: Option

    fitting: TileMask  # what may be played now
    ends: Annotated[int, Field("i8", bits=4 * SUITS)]  # end counts; an unstarted arm shows the spinner's suit
    played: TileMask
    open: SuitMask  # the suits that may be covered now
    shown: SuitMask  # those of `ends`; more than `open` while arms wait for their first tile
    turn: Count
    opener: Count
    last_winner: Count  # of the hand before; kept under opening=last-winner only
    tiles_played: Count
    spinner: Int8  # its suit; -1 if the lead was no double, or is still to come
    boneyard: Count  # its size
    drawable: Count  # tiles of it that may be drawn
    passes_in_row: Count
    size: CountBySeat
    draws: CountBySeat
    passes: CountBySeat
    random_key: Int64  # of the bots' stream for this hand
    random_place: Int64  # `tiles_played << 32 | numbers taken in that turn`
    hand: Int32  # its number in the match, from 0
    score: Annotated[list[int], Field("i4", SEATS)]  # of the match; partners show the same
    points: Int16BySeat  # of this hand; partners show the same
    fives_scored: Int16BySeat
    crosswise: SuitMask  # ends that are doubles; kept under sum-of-ends only
    end_sum: Int16  # likewise
    unstarted: Count  # likewise: arms without a tile

    events: Int16  # how much of `history` is filled
    last_play: Int16BySeat  # event codes; kept with `PLAYS`
    suits_played: Int16BySeat  # suit masks; likewise
    declined: TileMaskBySeat  # what fitted when the seat played another tile; likewise
    lacks: Annotated[list[int], Field("i2", SEATS, bits=SUITS + 1)]  # see `beliefs`
    once_lacked: Annotated[list[int], Field("i2", SEATS, bits=SUITS + 1)]  # likewise
    not_dealt: TileMask  # likewise
    may_have: Annotated[list[int], Field("i1", 16 * SEATS, bits=7)]  # likewise

    held: TileMaskBySeat
    deck: Annotated[list[int], Field("i1", 64, Kept.IN_ROWS)]  # tiles' places; the boneyard is its start
    seed: Annotated[int, Field("i8", kept=Kept.ONCE)]
    deal: Int64
    game: Int64  # its number in the run; no two at one table are the same
    entrant: CountBySeat  # who plays each seat, by number
    label: Int16BySeat  # whose figures each seat counts for

    stage: Count
    asked: Count  # 1 more than the entrant that is to choose in this turn; otherwise 0
    choices: Count  # how many legal moves it has, if any bot takes its tables from a list; otherwise 0
    move: Annotated[int, Field("i2", bits=10)]  # the code of the move that it chose

    # These, up to the history, are set when a hand is scored.
    pips_left: Int16BySeat  # with what a 0-0 costs
    wins: Int16BySeat  # of `WHOLE_WIN`; partners show the same
    out: Int8  # the seat that went out; -1 for a block
    winner: Count  # the next hand's `last_winner`
    hand_over: Count
    match_over: Count

    history: Annotated[list[int], Field("i2", MOST_EVENTS, Kept.IN_ROWS)]  # event codes


Public: TypeAlias = Table  # a table whose hidden fields cannot be named
Numbers: TypeAlias = NDArray[Any]  # of tables in a batch, as unsigned 32-bit integers

FIELDS = list(Table.__annotations__)
HEAD_FIELDS = FIELDS[: FIELDS.index("held")]  # the public fields but for the history
LAYOUT = Layout.of(Table, frozenset([*HEAD_FIELDS, "history"]))


@compiled_as_tables
class Tables(Columns):
    """In Python, `tables["turn"]` is a field of all. In compiled code, `tables[number]` is a `Table`."""

    layout = LAYOUT


@narrowing
def public_part(table: Table) -> Public:
    """Compiled code only. In Python, `view.python_views` copies the public fields."""
    raise NotImplementedError


def in_lanes(function: Callable[..., None]) -> Kernel:
    """Makes of `f(table, ...)` a kernel `f(tables, ...)`, which runs it on many tables an instruction."""
    changing = [name for name, field in LAYOUT.fields.items() if field.kept is not Kept.ONCE]
    return Kernel(inline(function), LAYOUT, changing)


def new_tables(rules: Rules, count: int, extras: int = 0) -> Tables:
    """Tables that know their rules and await a deal."""
    tables = Tables(count)
    for option in (*COUNTS, *SWITCHES):
        tables[option] = getattr(rules, option) or 0
    for option, values in CHOICES.items():
        tables[option] = values.index(getattr(rules, option))
    tables["first_tiles"] = rules.arms if rules.arms_first else 0
    tables["most_draws"] = most_draws(rules)
    tables["sides"] = sides(rules)
    tables["whole_set"] = SET_OF[rules.top_pip]
    tables["extras"] = extras | (FIVES if rules.fives != "off" else 0)
    return tables


def all_of(tables: Tables) -> Numbers:
    return np.arange(len(tables), dtype=np.uint32)


@inline
def seat_after(table: Public, seat: int) -> int:
    return pick(seat + 1 == table.players, 0, seat + 1)


@inline
def partner_of(table: Public, seat: int) -> int:
    """The seat opposite in a team game; otherwise the seat itself."""
    opposite = wide(seat) + table.sides
    return pick(opposite >= table.players, opposite - table.players, opposite)


@inline
def turns_from(table: Public, start: int, seat: int) -> int:
    """How many seats after `start` this one sits."""
    return pick(seat < start, seat + table.players, seat) - start
