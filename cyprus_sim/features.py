"""Named features of a move: each is `f(view, move) -> number`, for weights files and for bots' own functions.

"Kept" tiles are those that the seat holds after the move. Rivals are all seats but its own and its partner's.
What several features share, such as `follow_chance`, is computed once in a bot that calls them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cyprus_sim._game.tiles import TOP_PIP

if TYPE_CHECKING:
    from cyprus_sim._engine.view.sets import Tiles
    from cyprus_sim._engine.view.view import View
    from cyprus_sim._game.tiles import Move


def pips(view: View, move: Move) -> float:
    """The pips of the tile played."""
    return move.pips


def end_tracking(view: View, move: Move) -> float:
    """The ends that a kept tile matches, each less a twelfth for each unseen tile of its suit."""
    kept, ends, worth = view.held_after(move), view.ends_after(move), 0
    for suit in range(TOP_PIP + 1):
        worth += bool(kept.suit(suit)) * ends.count(suit) * (12 - len(view.unseen.suit(suit)))
    return worth / 12


def draw_counting(view: View, move: Move) -> float:
    """The chance that the next player is stuck, plus half the second's, plus half if a kept tile fits."""
    next_is_stuck = 1 - _can_match(view, move, view.seat + 1)
    second_is_stuck = 1 - _can_match(view, move, view.seat + 2)
    return next_is_stuck + 0.5 * second_is_stuck + 0.5 * can_follow(view, move)


def keep_arm(view: View, move: Move) -> float:
    """0 if the move closes the only arm that shows a suit of a kept tile; otherwise 1."""
    return (held_covered(view, move) == 0) | (move.covers in view.ends_after(move))


def least_flexible(view: View, move: Move) -> float:
    """1 if the tile fits only one end."""
    fits_turned_round = (move.exposes in view.open) & (move.covers != move.exposes)
    return view.ends.count(move.covers) + fits_turned_round * view.ends.count(move.exposes) == 1


def is_double(view: View, move: Move) -> float:
    """1 if the tile is a double."""
    return move.is_double


def scarce_double(view: View, move: Move) -> float:
    """For a double, 1 over 1 + `unseen_exposed`."""
    return move.is_double / (1 + unseen_exposed(view, move))


def waiting_doubles(view: View, move: Move) -> float:
    """The kept doubles that match no end."""
    doubles = view.held_after(move).doubles
    return len(doubles - doubles.matching(view.ends_after(move).suits))


def suits_held(view: View, move: Move) -> float:
    """The suits on the kept tiles."""
    return len(view.held_after(move).suits)


def suit_supply(view: View, move: Move) -> float:
    """The share of the unseen tiles that have a suit of a kept tile."""
    return len(view.unseen.matching(view.held_after(move).suits)) / max(len(view.unseen), 1)


def stranded_tiles(view: View, move: Move) -> float:
    """The kept tiles that match no end and no unseen tile."""
    kept = view.held_after(move)
    return len(kept - kept.matching(view.ends_after(move).suits | view.unseen.suits))


def ends_matched(view: View, move: Move) -> float:
    """The ends that a kept tile matches."""
    return len(view.ends_after(move).matching(view.held_after(move).suits))


def late_ends_matched(view: View, move: Move) -> float:
    """`ends_matched`, when at most two tiles are kept."""
    return (len(view.held_after(move)) <= 2) * ends_matched(view, move)


def held_fitting(view: View, move: Move) -> float:
    """The kept tiles that fit afterwards."""
    return len(view.held_after(move).matching(view.open_after(move)))


def can_follow(view: View, move: Move) -> float:
    """1 if a kept tile fits afterwards."""
    return held_fitting(view, move) > 0


def follow_chance(view: View, move: Move) -> float:
    """A rough chance that an end which a kept tile matches outlasts the other players' turns."""
    ends, kept, misses = view.ends_after(move), view.held_after(move).suits, 1.0
    plays_per_tile = (view.rules.players - 1) / (1 + len(view.unseen.matching(ends.suits)))
    for suit in ends:
        plays_here = plays_per_tile * len(view.unseen.suit(suit)) / ends.count(suit)
        misses *= 1 - (suit in kept) / (1 + plays_here * (1 + 0.5 * plays_here))  # about exp(-plays_here)
    return 1 - misses


def late_follow_chance(view: View, move: Move) -> float:
    """`follow_chance`, over the number of kept tiles."""
    return follow_chance(view, move) / max(len(view.held_after(move)), 1)


def last_tiles_chain(view: View, move: Move) -> float:
    """1 if two tiles are kept, they share a suit, and one of them matches an end."""
    kept = view.held_after(move)
    share_a_suit = len(kept.suits) + len(kept.doubles) < 4
    return (len(kept) == 2) & share_a_suit & (ends_matched(view, move) > 0)


def held_exposed(view: View, move: Move) -> float:
    """The kept tiles of the suit exposed."""
    return len(view.held_after(move).suit(move.exposes))


def held_covered(view: View, move: Move) -> float:
    """The kept tiles of the suit covered."""
    return len(view.held_after(move).suit(move.covers))


def held_led(view: View, move: Move) -> float:
    """For a lead, the kept tiles that fit it."""
    return (len(view.played) == 0) * held_fitting(view, move)


def controls_exposed(view: View, move: Move) -> float:
    """1 if tiles of the suit exposed are kept, and none is unseen."""
    return (held_exposed(view, move) > 0) & (unseen_exposed(view, move) == 0)


def unseen_exposed(view: View, move: Move) -> float:
    """The unseen tiles of the suit exposed."""
    return len(view.unseen.suit(move.exposes))


def unseen_covered(view: View, move: Move) -> float:
    """The unseen tiles of the suit covered."""
    return len(view.unseen.suit(move.covers))


def unseen_fitting(view: View, move: Move) -> float:
    """The unseen tiles that fit afterwards."""
    return len(view.unseen.matching(view.open_after(move)))


def next_can_match(view: View, move: Move) -> float:
    """The chance that the next player holds a tile that fits afterwards."""
    return _can_match(view, move, view.seat + 1)


def second_can_match(view: View, move: Move) -> float:
    """`next_can_match` for the second player from here; 0 at a table of two."""
    return (view.rules.players > 2) * _can_match(view, move, view.seat + 2)


def third_can_match(view: View, move: Move) -> float:
    """`next_can_match` for the third player from here; 0 at a table of two or three."""
    return (view.rules.players > 3) * _can_match(view, move, view.seat + 3)


def next_threat(view: View, move: Move) -> float:
    """`next_can_match`, over the number of tiles that the next player holds."""
    return next_can_match(view, move) / max(view.seats[view.seat + 1].size, 1)


def leader_threat(view: View, move: Move) -> float:
    """The chance that the rival with fewest tiles can match, over the number that it holds."""
    leader = _leader(view)
    return _can_match(view, move, leader) / max(view.seats[leader].size, 1)


def pips_under_threat(view: View, move: Move) -> float:
    """The tile's pips, over the fewest tiles that a rival holds."""
    return move.pips / max(view.seats[_leader(view)].size, 1)


def block_edge(view: View, move: Move) -> float:
    """The likely pips of the rival with fewest tiles, less those kept, over 1 + `unseen_fitting`."""
    theirs = view.seats[_leader(view)].size * view.unseen.pips / max(len(view.unseen), 1)
    return (theirs - view.held_after(move).pips) / (1 + unseen_fitting(view, move))


def pips_when_ahead(view: View, move: Move) -> float:
    """The tile's pips, times the lead over the best rival in the match, in hundreds from -1 to 1."""
    own, rivals = _standing(view)
    return move.pips * min(max(own - rivals, -100), 100) / 100


def fives(view: View, move: Move) -> float:
    """The points that the move scores at once."""
    return view.fives_for(move)


def fives_set_up(view: View, move: Move) -> float:
    """Under `fives="single-end"`, the kept tiles that could score afterwards; 5-5 counts twice."""
    return _scoring_tiles(view, move, view.held_after(move))


def fives_offered(view: View, move: Move) -> float:
    """`fives_set_up` for the unseen tiles."""
    return _scoring_tiles(view, move, view.unseen)


def partner_can_match(view: View, move: Move) -> float:
    """The chance that the partner holds a tile that fits afterwards; 0 without teams."""
    return view.rules.teams * _can_match(view, move, view.partner)


def partner_shown(view: View, move: Move) -> float:
    """The ends of suits that the partner has played and is not known to lack; 0 without teams."""
    partner = view.seats[view.partner]
    return view.rules.teams * len(view.ends_after(move).matching(partner.suits_played - partner.lacks))


def partner_lacks(view: View, move: Move) -> float:
    """The ends of suits that the partner is known to lack; 0 without teams."""
    return view.rules.teams * len(view.ends_after(move).matching(view.seats[view.partner].lacks))


def _can_match(view: View, move: Move, seat: int) -> float:
    return view.seats[seat].chance_to_match(view.open_after(move))


def _is_rival(view: View, seat: int) -> bool:
    return (seat != view.seat) & (seat != view.partner)


def _standing(view: View) -> tuple[int, int]:
    """This seat's score and the best rival's; swapped where the lowest wins, so that more is better."""
    own = view.seats[view.seat].score
    if view.rules.tally == "penalty":
        lowest = 1 << 30
        for seat in view.seats:
            lowest = min(lowest, seat.score if _is_rival(view, seat.number) else lowest)
        return lowest, own
    highest = 0
    for seat in view.seats:
        highest = max(highest, _is_rival(view, seat.number) * seat.score)
    return own, highest


def _leader(view: View) -> int:
    """The rival with fewest tiles; of several, the first to play."""
    least = 1 << 20
    for seat in view.seats:
        size = seat.size + 64 * (1 - _is_rival(view, seat.number))
        order = (seat.number - view.seat) & 15  # as round a table of 16, which needs no division
        least = min(least, size << 4 | order)
    return (view.seat + least) & 15


def _scoring_tiles(view: View, move: Move, tiles: Tiles) -> int:
    suits, with_five = view.open_after(move), tiles.suit(5)
    # On an open five only 5-5 scores, though every tile here has that suit.
    on_five = (5 in suits) * (2 * len(with_five.doubles) - bool(with_five))
    return (view.rules.fives == "single-end") * (len(with_five.suits & suits) + on_five)


__all__ = [name for name, value in list(globals().items()) if callable(value) and name[0] != "_"]
