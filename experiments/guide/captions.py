"""What the guide says under a picture: the move, and the count that decides it."""

from collections.abc import Callable, Iterable

import cyprus_sim as cy
from cyprus_sim._base.words import listed
from cyprus_sim._hand.layout import layout_of
from experiments.guide.examples import FEW_UNSEEN, Lesson
from experiments.rulebook import amendments, rules
from experiments.rulebook.rules import Rule


def caption(rule: Rule, lesson: Lesson, view: cy.View) -> str:
    """Of a position in which the rule is followed, or else one in which it would mislead."""
    advised, other = lesson.moves(view)
    deciding = next(iter(lesson.deciding_rules(view)))
    parts = [f"{view.rules.players} players."]
    if len(view.unseen) <= FEW_UNSEEN:
        parts.append(f"Unseen: {', '.join(map(str, view.unseen))}.")
    elif view.played and not any(rules.safe_end(view, move) for move in view.moves):
        parts.append("No move leaves a sure turn.")
    if occasion := _OCCASIONS.get(rule):
        parts.append(occasion(view))
    parts.append(f"{'Play' if view.played else 'Lead'} {_move(view, advised)}, not {_move(view, other)}.")
    if view.played:
        parts.append(f"The ends become {', '.join(map(str, _ends_after(view, advised)))}.")
    if reason := _REASONS.get(deciding):
        parts.append(reason(view, advised, other, deciding))
    return " ".join(parts)


def _ends_after(view: cy.View, move: cy.Move) -> list[int]:
    """In the picture's order."""
    layout = layout_of(view)
    return [move.exposes if arm is layout.arm_for(move) else arm.shows for arm in layout.arms]


def _move(view: cy.View, move: cy.Move) -> str:
    has_two_places = sum(each.tile == move.tile for each in view.moves) > 1
    return f"the {move.tile}" + f" on the {move.covers or 'blank'}" * has_two_places


def _count(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'s' * (number != 1)}" if number else f"no {thing}"


def _suits(suits: Iterable[int], last: str = "and") -> str:
    return listed([f"{suit}s" if suit else "blanks" for suit in sorted(suits)], last)


# What the picture does not show


def _closest_rival(view: cy.View) -> str:
    return f"A rival has {_count(view.seats[rules.closest_rival(view)].size, 'tile')} left."


def _closest_rivals_gaps(view: cy.View) -> str:
    rival = view.seats[rules.closest_rival(view)]
    return f"The rival with fewest tiles has {'drawn' if rival.draws else 'knocked'}{_gaps(rival.lacks)}."


def _next_players_gaps(view: cy.View) -> str:
    return f"The next player has drawn or knocked{_gaps(view.seats[view.next_seat].lacks)}."


def _gaps(suits: cy.Suits) -> str:
    return f", and so is out of {_suits(suits)}" if suits else ""


def _partner(view: cy.View) -> str:
    partner = view.seats[view.partner]
    shown = partner.suits_played - partner.lacks
    played = f", and has played {_suits(shown)}" if shown else ""
    return f"Your partner has {_count(partner.size, 'tile')}{played}."


def _scores(view: cy.View) -> str:
    own, top = view.seats[view.seat], view.seats[amendments.top_scorer(view)]
    return f"You have {own.score} points, and a rival {top.score}."


_OCCASIONS: dict[Rule, Callable[[cy.View], str]] = {
    amendments.block_late: _closest_rival,
    amendments.block_last_tile: _closest_rival,
    amendments.read_closest: _closest_rivals_gaps,
    amendments.read_next: _next_players_gaps,
    amendments.follow_partner: _partner,
    amendments.feed_partner: _partner,
    amendments.shed_near_target: _scores,
    amendments.block_top_scorer: _scores,
}

# Why one move is better than the other


def _safe_suit(view: cy.View, advised: cy.Move, other: cy.Move, rule: Rule) -> str:
    ends = view.ends_after(advised)
    unseen = {suit: len(view.unseen.suit(suit)) for suit in rules.own_suits_showing(view, advised)}
    suit = next(suit for suit in unseen if ends.count(suit) > unseen[suit])
    kept = next(iter(view.held_after(advised).suit(suit)))
    return (
        f"Now {_suits([suit])} show at {_count(ends.count(suit), 'end')}, with "
        f"{_count(unseen[suit], 'unseen tile')} to cover them, so your {kept} is sure to fit."
    )


def _double(view: cy.View, advised: cy.Move, other: cy.Move, rule: Rule) -> str:
    return "A double fits only one suit, so the chance may not come again."


def _longest_suit(view: cy.View, advised: cy.Move, other: cy.Move, rule: Rule) -> str:
    first, second = (len(view.held_after(move).suit(move.covers)) for move in (advised, other))
    return f"You keep {_count(first, 'tile')} to follow it; the {other.tile} would make it {second}."


def _rival_stopped(view: cy.View, advised: cy.Move, other: cy.Move, rule: Rule) -> str:
    left = view.open_after(advised)
    rival = next(seat for seat in view.seats if seat.number != view.seat and not left - seat.lacks)
    sign = "drawing" if rival.draws else "knocking"
    return f"By {sign} earlier, a rival has shown that they hold no {_suits(left, 'or')}."


def _compared(start: str, thing: str, end: str = "") -> Callable[[cy.View, cy.Move, cy.Move, Rule], str]:
    """Of a rule whose value is a count, or the count's negative."""

    def reason(view: cy.View, advised: cy.Move, other: cy.Move, rule: Rule) -> str:
        first, second = (abs(rule(view, move)) for move in (advised, other))
        return f"{start} {_count(first, thing)}{end}; the {other.tile} would make it {second:g}."

    return reason


_FITS = _compared("That leaves", "unseen tile", " that could fit")
_THEIR_FITS = _compared("That leaves", "tile", " that they could hold and play")
_REASONS: dict[Rule, Callable[[cy.View, cy.Move, cy.Move, Rule], str]] = {
    rules.safe_end: _safe_suit,
    rules.double: _double,
    rules.most_ends: _compared("Your tiles match", "end"),
    rules.starve: _FITS,
    amendments.lead_longest: _longest_suit,
    amendments.block_late: _FITS,
    amendments.block_last_tile: _THEIR_FITS,
    amendments.stop_rivals: _rival_stopped,
    amendments.read_closest: _THEIR_FITS,
    amendments.block_top_scorer: _THEIR_FITS,
    amendments.follow_partner: _compared("That leaves", "end", " in those suits"),
    amendments.take_fives: _compared("It scores", "point"),
}
