"""The keys that have names, beside the features. One without a `move` also serves at the deal."""

from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import TOP_PIP, Move, Tile


def doubles(view: View) -> int:
    """The doubles held."""
    return len(view.held.doubles)


def highest_double(view: View) -> int:
    """The suit of the highest double held; -1 without one."""
    highest = -1
    for tile in view.held.doubles:
        highest = max(highest, tile.high)
    return highest


def pips_held(view: View) -> int:
    """The pips of the tiles held."""
    return view.held.pips


def suits(view: View) -> int:
    """The suits on the tiles held."""
    return len(view.held.suits)


def longest_suit(view: View) -> int:
    """The most tiles held of one suit."""
    longest = 0
    for suit in range(TOP_PIP + 1):
        longest = max(longest, len(view.held.suit(suit)))
    return longest


def distance(view: View) -> int:
    """How many seats after the opener this one sits; 0 for the opener."""
    return view.seat - view.opener + (view.seat < view.opener) * view.rules.players


def tiles_held(view: View) -> int:
    """How many tiles are held."""
    return len(view.held)


def tiles_down(view: View) -> int:
    """How many tiles are on the table."""
    return len(view.played)


def choices(view: View) -> int:
    """How many legal moves there are."""
    return len(view.moves)


def own_score(view: View) -> int:
    """The seat's score in the match."""
    return view.seats[view.seat].score


def tile(view: View, move: Move) -> Tile:
    """The tile played."""
    return move.tile


def suit_led(view: View, move: Move) -> int:
    """The higher half of a lead; -1 for any later move."""
    return max(move.covers, move.exposes) if len(view.played) == 0 else -1


OF_POSITIONS = (
    *(doubles, highest_double, pips_held, suits, longest_suit, distance),
    *(tiles_held, tiles_down, choices, own_score),
)
OF_MOVES = (tile, suit_led)
