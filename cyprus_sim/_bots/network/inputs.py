"""What a network is told of a move. No input names a suit, so what it learns of one suit serves all.

Each input is a level, a whole number that the network holds to 0 to 127. Saved networks count on these very
digits: a change here needs a new version of their format, with this one kept beside it.

"Kept" tiles are those held after the move, and "own" suits are theirs. Ends are those after the move too.
"""

from typing import TypeAlias

from cyprus_sim import features
from cyprus_sim._engine.beliefs import chance_to_miss
from cyprus_sim._engine.masks import ALL_SUITS
from cyprus_sim._engine.view.seats import Seat
from cyprus_sim._engine.view.sets import Suits, Tiles
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import TOP_PIP, Move
from cyprus_sim._native.perceptron import level

Levels: TypeAlias = tuple[int, ...]

COUNT = 140

# The level of a truth, of one of a few things, of one of many, and of certainty.
YES, FEW, MANY, SURE = 48, 24, 8, 127

_ALL_SUITS = Suits(ALL_SUITS)


def inputs(view: View, move: Move) -> Levels:
    leader = view.seats[features._leader(view)]
    return (
        _rules(view)
        + _match(view)
        + _stage(view, leader)
        + _tile(view, move, leader)
        + _kept_tiles(view, move)
        + _ends(view, move)
        + _suit(view, move, move.covers)
        + _suit(view, move, move.exposes)
        + _seat(view, move, leader)
        + _neighbour(view, move, view.seats[view.seat + 1])
        + _neighbour(view, move, view.seats[view.seat + 2])
        + _neighbour(view, move, view.seats[view.seat + 3])
        + _partner(view, move)
        + _fives(view, move)
    )


def _rules(view: View) -> Levels:
    rules = view.rules
    return (
        12 * rules.players,
        MANY * rules.arms,
        YES * rules.teams,
        YES * (rules.draw == "one"),
        YES * (rules.fives != "off"),
    )


def _match(view: View) -> Levels:
    """Scores are shares of the target, or of a hundred in a match of so many rounds."""
    own, best = features._standing(view)
    per_point = SURE / (view.rules.target or 100)
    return (
        YES * (view.hand > 0),
        level(per_point * own),
        level(per_point * best),
        level(64 + per_point * (own - best) / 2),
    )


def _stage(view: View, leader: Seat) -> Levels:
    size = len(view.held)
    can_draw = (view.boneyard_size > view.rules.reserve) & (view.rules.draw != "never")
    turns_to_leader = leader.number - view.seat + view.rules.players * (leader.number < view.seat)
    return (
        12 * size,
        YES * (size == 2),
        YES * (size == 3),
        YES * (size == 4),
        64 + 16 * (size - leader.size),
        12 * turns_to_leader,
        YES * can_draw,
        6 * view.boneyard_size,
        3 * len(view.unseen),
        YES * (len(view.played) == 0),
        YES * (len(view.played) < view.rules.arms * view.rules.arms_first),
    )


def _tile(view: View, move: Move, leader: Seat) -> Levels:
    """The tile played, and how the pips would stand in a block."""
    pips = view.held_after(move).pips
    usual_pips = leader.size * view.unseen.pips / max(len(view.unseen), 1)
    return (
        7 * move.pips,
        YES * move.is_double,
        level(YES * features.least_flexible(view, move)),
        2 * pips,
        level(64 + 4 * (usual_pips - pips)),
        level(64 + 16 * (usual_pips - pips) / (1 + len(view.unseen.matching(view.open_after(move))))),
    )


def _kept_tiles(view: View, move: Move) -> Levels:
    kept = view.held_after(move)
    shown = view.ends_after(move).suits
    fitting = kept.matching(shown)
    waiting = kept - fitting
    following = waiting.matching(fitting.suits)  # these fit after one of the seat's own
    bridges = view.unseen.matching(shown).matching(waiting.suits)  # with these, others make one fit
    per_unseen = 4 * SURE // max(len(view.unseen), 1)  # in quarters of a level
    return (
        16 * len(kept.suits),
        16 * (2 * len(kept) - len(kept.doubles) - len(kept.suits)),
        FEW * len(fitting),
        YES * (len(fitting) == 0),
        YES * len(fitting.doubles),
        FEW * len(kept.matching(view.open_after(move))),
        FEW * len(waiting),
        YES * (len(waiting) == 0),
        YES * len(waiting.doubles),
        FEW * len(following),
        YES * (following == waiting),
        YES * bool(following.doubles),
        FEW * len(fitting.matching(waiting.suits)),
        12 * len(bridges),
        FEW * len(waiting - waiting.matching(bridges.suits)),
        YES * bool(waiting - waiting.matching(_ALL_SUITS - _scarce_suits(view, 0))),
        FEW * len(waiting - waiting.matching(_ALL_SUITS - _scarce_suits(view, 2))),
        per_unseen * len(view.unseen.matching(kept.suits)) >> 2,
        per_unseen * len(view.unseen.matching(waiting.suits)) >> 2,
        per_unseen * len(view.unseen.matching(waiting.doubles.suits)) >> 2,
    )


def _ends(view: View, move: Move) -> Levels:
    kept = view.held_after(move)
    ends = view.ends_after(move)
    own = ends.matching(kept.suits)
    others = ends.suits - kept.suits
    closed, nearly_closed = _scarce_suits(view, 0), _scarce_suits(view, 1)
    return (
        FEW * len(ends.suits),
        FEW * len(own),
        FEW * len(own.suits),
        YES * len(own.matching(closed)),
        YES * len(own.matching(nearly_closed)),
        FEW * len(own.matching(_scarce_suits(view, 2))),
        FEW * len(own.matching(_scarce_suits(view, 4))),
        YES * len(ends.matching(others & closed)),
        YES * len(others & nearly_closed),
        YES * len(kept.matching(ends.suits & closed)),
        6 * len(view.unseen.matching(view.open_after(move))),
        MANY * len(view.unseen.matching(own.suits)),
        MANY * len(view.unseen.matching(others)),
        FEW * len(view.unseen.doubles.matching(ends.suits)),
        level(SURE * features.follow_chance(view, move)),
    )


def _suit(view: View, move: Move, suit: int) -> Levels:
    """The suit covered, or the one exposed."""
    kept = view.held_after(move)
    ends = view.ends_after(move)
    own, unseen = kept.suit(suit), view.unseen.suit(suit)
    other_ends = ends.suits - Suits(1 << suit)
    return (
        FEW * len(own),
        YES * (len(own) > 0),
        YES * bool(own.doubles),
        FEW * len(own.matching(other_ends)),
        FEW * ends.count(suit),
        YES * (suit in ends),
        14 * len(unseen),
        YES * (len(unseen) == 0),
        YES * (len(unseen) <= 1),
        YES * bool(unseen.doubles),
        FEW * len(unseen.matching(other_ends)),
        FEW * len(unseen.matching(kept.suits - Suits(1 << suit))),
    )


def _seat(view: View, move: Move, seat: Seat) -> Levels:
    """What another seat may hold. A chance here takes its tiles as a fair sample of those."""
    possible = seat.may_hold
    open_suits = view.open_after(move)
    own_suits = view.held_after(move).suits
    fitting = possible.matching(open_suits)
    size = max(seat.size, 1)
    chance = level(SURE * (1 - chance_to_miss(len(possible), len(fitting), size)))
    return (
        SURE // size,
        chance,
        chance * (SURE // size) >> 7,
        _expected(seat, possible.suit(move.exposes)),
        _expected(seat, possible.suit(move.covers)),
        _expected(seat, possible.matching(open_suits & own_suits)),
        _expected(seat, fitting.matching(own_suits - open_suits)),
    )


def _neighbour(view: View, move: Move, seat: Seat) -> Levels:
    """One of the next seats to play, with what its own plays hint at."""
    open_suits = view.open_after(move)
    fitting = seat.may_hold.matching(open_suits)
    last = seat.last_play
    hints = (
        YES * bool(fitting & _placed_tiles(view)),
        YES * bool(fitting.doubles - seat._declined),
        _expected(seat, fitting - seat._declined),
        YES * (last.exposes == move.exposes),
        YES * (last.exposes == move.covers),
        YES * (last.exposes in open_suits),
    )
    return _seat(view, move, seat) + hints


def _partner(view: View, move: Move) -> Levels:
    if not view.rules.teams:
        return 0, 0, 0, 0, 0, 0
    partner = view.seats[view.partner]
    return (
        SURE // max(partner.size, 1),
        level(SURE * partner.chance_to_match(view.open_after(move))),
        _expected(partner, partner.may_hold.suit(move.exposes)),
        _expected(partner, partner.may_hold.suit(move.covers)),
        YES * (partner.last_play.exposes == move.exposes),
        YES * (partner.last_play.exposes == move.covers),
    )


def _expected(seat: Seat, tiles: Tiles) -> int:
    """How many the seat is likely to hold of some tiles that it may hold: 32 levels for each."""
    share = min(256 * seat.size // max(len(seat.may_hold), 1), 256)  # in 256ths, as whole numbers are quicker
    return share * len(tiles) >> 3


def _fives(view: View, move: Move) -> Levels:
    if view.rules.fives == "off":
        return 0, 0, 0
    return (
        5 * view.fives_for(move),
        FEW * features._scoring_tiles(view, move, view.held_after(move)),
        FEW * features._scoring_tiles(view, move, view.unseen),
    )


def _scarce_suits(view: View, most: int) -> Suits:
    """Those with at most so many unseen tiles."""
    mask = 0
    for suit in range(TOP_PIP + 1):
        mask |= (len(view.unseen.suit(suit)) <= most) << suit
    return Suits(mask)


def _placed_tiles(view: View) -> Tiles:
    """The tiles that only one seat can be holding."""
    once = twice = Tiles(0)
    for seat in view.seats:
        twice = twice | (once & seat.may_hold)
        once = once | seat.may_hold
    return once - twice
