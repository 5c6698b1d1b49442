"""Which moves are legal, and what each would do. Everything here reads public fields only.

Legal moves have one order, that in which `heavy-first` prefers them.
"""

from cyprus_sim._engine.masks import (
    ALL_SUITS,
    DOUBLES,
    FITTING,
    NO_MOVE,
    change_of_ends,
    covered_suit,
    covers_of,
    end_of,
    ends_showing,
    exposes_of,
    has_bit,
    tile_of,
    top_move,
    turned_round,
)
from cyprus_sim._engine.table import SINGLE_END, SUM_OF_ENDS, Public
from cyprus_sim._game.tiles import PLAIN_END, UNSTARTED_END, USUAL_END
from cyprus_sim._native.jit import inline, seldom
from cyprus_sim._native.machine import at, count_bits, low_bit, pick, wide


@inline
def fits(table: Public, held: int, move: int) -> bool:
    """Whether the tile is held and may be played, and the suit that it would cover is open."""
    return (tile_of(move) & held & table.fitting != 0) & (table.open & covered_suit(move) != 0)


@inline
def is_legal(table: Public, held: int, move: int) -> bool:
    names_an_end = end_of(move) == USUAL_END
    if table.fives == SUM_OF_ENDS:
        names_an_end = has_bit(end_choices(table, covers_of(move)), end_of(move))
    return fits(table, held, move) & names_an_end


@inline
def heaviest_move(table: Public, tiles: int) -> int:
    """The heaviest of some tiles that fit, on the higher end if both its halves do."""
    return top_move(tiles, wide(table.open))


@inline
def first_move(table: Public, tiles: int) -> int:
    return heaviest_move(table, tiles & table.fitting)


@inline
def next_move(table: Public, held: int, move: int) -> int:
    """The legal move after `move`: on a lesser end of its suit, by its lower half, or with a lighter tile."""
    covers, exposes = covers_of(move), exposes_of(move)
    if table.fives == SUM_OF_ENDS:
        lesser_ends = end_choices(table, covers) & -2 << end_of(move)
        if lesser_ends:
            return low_bit(lesser_ends) << 8 | move & 255
    turns_round = (covers > exposes) & has_bit(wide(table.open), exposes) & (table.tiles_played > 0)
    return pick(turns_round, turned_round(move), first_move(table, held & tile_of(move) - 1))


@inline
def count_moves(table: Public, held: int) -> int:
    if table.fives == SUM_OF_ENDS:
        return _count_summed_moves(table, held)
    return count_bits(held & table.fitting) + count_bits(held & _fitting_twice(table))


@inline
def _fitting_twice(table: Public) -> int:
    """The tiles with two different halves, neither of a suit that is closed."""
    closed = ALL_SUITS & ~table.open
    return pick(table.tiles_played > 0, ~(at(FITTING, closed) | DOUBLES), 0)


@seldom
def _count_summed_moves(table: Public, held: int) -> int:
    count, move = 0, first_move(table, held)
    while move != NO_MOVE:
        count, move = count + 1, next_move(table, held, move)
    return count


@inline
def move_at(table: Public, held: int, place: int, count: int) -> int:
    """One of the `count` legal moves. Later ones are dropped, the first three without a jump."""
    if table.fives == SUM_OF_ENDS:
        return _summed_move_at(table, held, place)
    tiles, twice, later = held & table.fitting, held & _fitting_twice(table), count - 1 - place
    tiles, twice = _drop_last(tiles, twice, later > 0)
    tiles, twice = _drop_last(tiles, twice, later > 1)
    tiles, twice = _drop_last(tiles, twice, later > 2)
    while later > 3:
        (tiles, twice), later = _drop_last(tiles, twice, later > 3), later - 1
    lightest = tiles & -tiles
    move = heaviest_move(table, lightest)
    return pick(lightest & twice != 0, turned_round(move), move)


@inline
def _drop_last(tiles: int, twice: int, wanted: bool) -> tuple[int, int]:
    """The lightest tile loses a move, and goes if it had only one."""
    lightest = tiles & -tiles & -wide(wanted)
    return tiles ^ lightest & ~twice, twice & ~lightest


@seldom
def _summed_move_at(table: Public, held: int, place: int) -> int:
    move = first_move(table, held)
    for _ in range(place):
        move = next_move(table, held, move)
    return move


@inline
def has_choice(table: Public, held: int) -> bool:
    if table.fives == SUM_OF_ENDS:
        return next_move(table, held, first_move(table, held)) != NO_MOVE
    return count_moves(table, held) > 1


@inline
def arms_are_waiting(table: Public) -> bool:
    """Whether the next tile must start an arm."""
    return (table.tiles_played > 0) & (table.tiles_played <= table.first_tiles)


@inline
def ends_before(table: Public, move: int) -> int:
    """The ends that a move is laid on. For a lead, it is as if every arm showed the half that it covers."""
    return pick(table.tiles_played == 0, wide(table.arms) << 4 * covers_of(move), table.ends)


@inline
def ends_after(ends: int, move: int) -> int:
    return ends + change_of_ends(move)


@inline
def shown_after(shown: int, ends: int, move: int) -> int:
    covers = covered_suit(move)
    was_last = ends_showing(ends, covers_of(move)) == 1
    return pick(was_last, shown & ~covers, shown | covers) | 1 << exposes_of(move)


@inline
def open_after(table: Public, shown: int, move: int) -> int:
    """Until every arm has its first tile, only the spinner's suit, which this move covers, stays open."""
    return pick(table.tiles_played < table.first_tiles, covered_suit(move), shown)


@inline
def end_choices(table: Public, suit: int) -> int:
    """A bit for each value of `Move.end` that names a distinct end of `suit`."""
    return _summed_end_choices(table, suit) if table.fives == SUM_OF_ENDS else 1 << USUAL_END


@seldom
def _summed_end_choices(table: Public, suit: int) -> int:
    choices = 1 << USUAL_END
    if suit > 0 and not arms_are_waiting(table):
        unstarted = pick(suit == table.spinner, wide(table.unstarted), 0)
        started = ends_showing(table.ends, suit) - unstarted
        if has_bit(wide(table.crosswise), suit) and started > 1:
            choices |= 1 << PLAIN_END
        if started and unstarted:
            choices |= 1 << UNSTARTED_END
    return choices


@inline
def starts_arm(table: Public, move: int) -> bool:
    """Under sum-of-ends. Where the arm makes no difference, a tile goes to an unstarted one."""
    if has_bit(end_choices(table, covers_of(move)), UNSTARTED_END):
        return end_of(move) == UNSTARTED_END
    return covers_of(move) == table.spinner and table.unstarted > 0


@inline
def covers_crosswise(table: Public, move: int) -> bool:
    on_double = has_bit(wide(table.crosswise), covers_of(move)) and end_of(move) == USUAL_END
    return on_double and not starts_arm(table, move)


@seldom
def end_sum_after(table: Public, move: int) -> int:
    """A lone spinner counts in full; after that only started arms count, crosswise doubles in full."""
    covers, exposes = covers_of(move), exposes_of(move)
    if table.tiles_played == 0:
        return covers + exposes
    made = 2 * exposes if covers == exposes else exposes
    if table.unstarted == table.arms:
        return made
    if starts_arm(table, move):
        return table.end_sum + made
    return table.end_sum + made - (2 * covers if covers_crosswise(table, move) else covers)


@inline
def fives_for(table: Public, move: int) -> int:
    """The points that a move scores at once."""
    if table.fives == SUM_OF_ENDS:
        total = end_sum_after(table, move)
        return pick(total % 5 == 0, total, 0)
    covers, exposes = covers_of(move), exposes_of(move)
    shows_five = (exposes == 5) | ((covers == 5) & (table.tiles_played == 0))
    return pick(shows_five & (table.fives == SINGLE_END), pick(covers == exposes, 10, 5), 0)
