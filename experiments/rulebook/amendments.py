"""Further rules for particular occasions, each with the place where it would join `club-player`'s list."""

from collections.abc import Sequence
from dataclasses import dataclass

from cyprus_sim import Move, View, features
from experiments.rulebook.rules import CLUB_PLAYER, Rule, closest_rival, starve, suits_left_to, words

_NEAR = 20  # points from the target


@dataclass(frozen=True)
class Amendment:
    rule: Rule
    place: int  # how many of the list's rules come before it

    @property
    def name(self) -> str:
        return f"{self.rule.__name__}-at-{self.place}".replace("_", "-")

    @property
    def rules(self) -> tuple[Rule, ...]:
        return amended([self])

    @property
    def where(self) -> str:
        if self.place == len(CLUB_PLAYER):
            return f"after rule {self.place}"
        return f"before rule {self.place + 1}"

    @property
    def text(self) -> str:
        return f"{words(self.rule).removesuffix('.')} ({self.where})"


def amended(amendments: Sequence[Amendment]) -> tuple[Rule, ...]:
    """`club-player`'s list with these rules in it. Those for one place keep their order."""
    in_order: list[Rule] = []
    for place in range(len(CLUB_PLAYER) + 1):
        in_order += [amendment.rule for amendment in amendments if amendment.place == place]
        in_order += CLUB_PLAYER[place : place + 1]
    return tuple(in_order)


def fits_left_to(view: View, move: Move, seat: int) -> int:
    """The tiles that the seat could hold, and that would fit."""
    return len(view.seats[seat].may_hold.matching(view.open_after(move)))


def top_scorer(view: View) -> int:
    """The seat of the rival with most points; of several, the first to play."""
    top = view.next_seat
    for step in range(2, view.rules.players):
        seat = view.seats[view.seat + step]
        if seat.score > view.seats[top].score:
            top = seat.number
    return top


def _is_target_near(view: View) -> bool:
    return view.seats[top_scorer(view)].score >= view.rules.target - _NEAR


# The lead


def lead_longest(view: View, move: Move) -> float:
    """Lead the double whose suit you hold most of; of two alike, the higher."""
    return features.held_led(view, move)


def lead_highest(view: View, move: Move) -> float:
    """Lead your highest double."""
    return (not view.played) * move.pips


# Blocking


def block_late(view: View, move: Move) -> float:
    """When a rival is down to one or two tiles, leave as few unseen tiles as you can that match an end."""
    return (view.seats[closest_rival(view)].size <= 2) * starve(view, move)


def block_last_tile(view: View, move: Move) -> float:
    """When a rival is down to one tile, leave as few tiles as you can that they could hold and play."""
    rival = closest_rival(view)
    return (view.seats[rival].size == 1) * -fits_left_to(view, move, rival)


def shut_out(view: View, move: Move) -> float:
    """If you can, leave only ends that no unseen tile fits."""
    return not view.unseen.matching(view.open_after(move))


# Reading draws and knocks


def stop_rivals(view: View, move: Move) -> float:
    """Make every end a suit that one rival is known to lack. Better still, stop two or three."""
    return sum(suits_left_to(view, move, view.seat + step) == 0 for step in range(1, view.rules.players))


def read_closest(view: View, move: Move) -> float:
    """Leave as few fitting tiles as you can that the rival with fewest tiles could still hold."""
    return -fits_left_to(view, move, closest_rival(view))


def read_next(view: View, move: Move) -> float:
    """Leave as many ends as you can that the next player is known to lack."""
    return len(view.ends_after(move).matching(view.seats[view.next_seat].lacks))


# Pairs


def follow_partner(view: View, move: Move) -> float:
    """Leave as many ends as you can in suits that your partner has played and may still hold."""
    return features.partner_shown(view, move)


def feed_partner(view: View, move: Move) -> float:
    """When your partner is down to one tile, leave them as many suits as you can."""
    return (view.seats[view.partner].size == 1) * suits_left_to(view, move, view.partner)


# Fives


def take_fives(view: View, move: Move) -> float:
    """Score as many points as you can now."""
    return view.fives_for(move)


# Near the target


def shed_near_target(view: View, move: Move) -> float:
    """When a rival is within 20 points of the target, play your heaviest tile."""
    return _is_target_near(view) * move.pips


def block_top_scorer(view: View, move: Move) -> float:
    """When a rival is within 20 points of the target, leave as few tiles as you can that they could play."""
    return _is_target_near(view) * -fits_left_to(view, move, top_scorer(view))
