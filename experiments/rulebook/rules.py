"""The rules that the search chooses from. Each needs only counting, and its docstring says it in words.

A rule gives each move a whole number, and prefers the moves with the highest. Ends and tiles are counted as
they will be after the move.
"""

from collections.abc import Callable
from typing import TypeAlias

from cyprus_sim import Move, Suits, View, features

Rule: TypeAlias = Callable[[View, Move], float]
_MORE_THAN_A_SUIT = 11  # tiles


def words(rule: Rule) -> str:
    assert rule.__doc__
    return " ".join(rule.__doc__.split())


def own_suits_showing(view: View, move: Move) -> Suits:
    return view.ends_after(move).suits & view.held_after(move).suits


def closest_rival(view: View) -> int:
    """The seat of the rival with fewest tiles; of several, the first to play."""
    closest = view.next_seat
    for step in range(2, view.rules.players):
        seat = view.seats[view.seat + step]
        if seat.number != view.partner and seat.size < view.seats[closest].size:
            closest = seat.number
    return closest


def suits_left_to(view: View, move: Move, seat: int) -> int:
    """The open suits that a seat is not known to lack."""
    return len(view.open_after(move) - view.seats[seat].lacks)


# The tile played


def double(view: View, move: Move) -> float:
    """Play a double."""
    return move.is_double


def heavy(view: View, move: Move) -> float:
    """Play your heaviest tile."""
    return move.pips


def light(view: View, move: Move) -> float:
    """Play your lightest tile."""
    return -move.pips


def awkward_tile(view: View, move: Move) -> float:
    """Play a tile that fits only one end."""
    return features.least_flexible(view, move)


# The tiles kept


def safe_end(view: View, move: Move) -> float:
    """Leave yourself a sure turn: a suit that you hold, at more ends than it has unseen tiles."""
    ends = view.ends_after(move)
    return any(ends.count(suit) > len(view.unseen.suit(suit)) for suit in own_suits_showing(view, move))


def private_ends(view: View, move: Move) -> float:
    """Keep as many ends as you can that only you can match."""
    return len(view.ends_after(move).matching(own_suits_showing(view, move) - view.unseen.suits))


def most_ends(view: View, move: Move) -> float:
    """Leave as many ends as you can that match a tile in your hand."""
    return features.ends_matched(view, move)


def some_end(view: View, move: Move) -> float:
    """Keep a tile for some end."""
    return features.ends_matched(view, move) > 0


def most_fits(view: View, move: Move) -> float:
    """Keep as many tiles as you can that match an end."""
    return len(view.held_after(move).matching(view.ends_after(move).suits))


def most_suits(view: View, move: Move) -> float:
    """Keep as many different suits as you can."""
    return features.suits_held(view, move)


def paired_ends(view: View, move: Move) -> float:
    """Make one suit that you hold show at as many ends as you can."""
    most = 0
    for suit in own_suits_showing(view, move):
        most = max(most, view.ends_after(move).count(suit))
    return most


def scarce_end(view: View, move: Move) -> float:
    """Keep a tile for an end whose suit has as few unseen tiles as can be."""
    fewest = _MORE_THAN_A_SUIT
    for suit in own_suits_showing(view, move):
        fewest = min(fewest, len(view.unseen.suit(suit)))
    return -fewest


def spare_arm(view: View, move: Move) -> float:
    """Do not cover the only end of a suit that you still hold."""
    return features.keep_arm(view, move)


def ready_doubles(view: View, move: Move) -> float:
    """Leave an end for each double that you keep."""
    return -features.waiting_doubles(view, move)


def last_two_chain(view: View, move: Move) -> float:
    """Keep, as your last two tiles, two that can follow each other."""
    return features.last_tiles_chain(view, move)


# The suits shown


def show_own_suit(view: View, move: Move) -> float:
    """Show a suit that you hold."""
    return features.held_exposed(view, move) > 0


def show_long_suit(view: View, move: Move) -> float:
    """Show the suit of which you hold most."""
    return features.held_exposed(view, move)


def cover_short_suit(view: View, move: Move) -> float:
    """Cover the suit of which you hold least."""
    return -features.held_covered(view, move)


def show_scarce_suit(view: View, move: Move) -> float:
    """Show the suit with fewest unseen tiles."""
    return -features.unseen_exposed(view, move)


def cover_common_suit(view: View, move: Move) -> float:
    """Cover the suit with most unseen tiles."""
    return features.unseen_covered(view, move)


def swap_for_scarcer(view: View, move: Move) -> float:
    """Cover a suit with many unseen tiles, and show one with few."""
    return features.unseen_covered(view, move) - features.unseen_exposed(view, move)


def few_suits_showing(view: View, move: Move) -> float:
    """Leave as few different suits showing as you can."""
    return -len(view.ends_after(move).suits)


def few_foreign_suits(view: View, move: Move) -> float:
    """Leave as few suits showing as you can that you do not hold."""
    return -len(view.ends_after(move).suits - view.held_after(move).suits)


def dead_ends(view: View, move: Move) -> float:
    """Leave as many ends as you can that no unseen tile matches."""
    ends = view.ends_after(move)
    return len(ends.matching(ends.suits - view.unseen.suits))


def starve(view: View, move: Move) -> float:
    """Leave as few unseen tiles as you can that match an end."""
    return -len(view.unseen.matching(view.ends_after(move).suits))


# The other players


def stop_next(view: View, move: Move) -> float:
    """Leave only suits that the next player is known to lack."""
    return suits_left_to(view, move, view.next_seat) == 0


def squeeze_next(view: View, move: Move) -> float:
    """Leave the next player as few suits as you can, not counting those that they lack."""
    return -suits_left_to(view, move, view.next_seat)


def stop_closest(view: View, move: Move) -> float:
    """Leave only suits that the rival with fewest tiles is known to lack."""
    return suits_left_to(view, move, closest_rival(view)) == 0


def squeeze_closest(view: View, move: Move) -> float:
    """Leave the rival with fewest tiles as few suits as you can, not counting those that they lack."""
    return -suits_left_to(view, move, closest_rival(view))


def cover_closest(view: View, move: Move) -> float:
    """Cover the suit last shown by the rival with fewest tiles."""
    last = view.last_play(closest_rival(view))
    return last.exists & (last.exposes == move.covers) & (move.covers != move.exposes)


# The lists of two built-in bots.
CLUB_PLAYER: tuple[Rule, ...] = (safe_end, double, most_ends, starve)
RULES_OF_THUMB: tuple[Rule, ...] = (double, most_ends, swap_for_scarcer)

RULES: tuple[Rule, ...] = (
    *(double, heavy, light, awkward_tile),
    *(safe_end, private_ends, most_ends, some_end, most_fits, most_suits, paired_ends, scarce_end),
    *(spare_arm, ready_doubles, last_two_chain),
    *(show_own_suit, show_long_suit, cover_short_suit, show_scarce_suit, cover_common_suit),
    *(swap_for_scarcer, few_suits_showing, few_foreign_suits, dead_ends, starve),
    *(stop_next, squeeze_next, stop_closest, squeeze_closest, cover_closest),
)
