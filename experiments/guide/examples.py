"""Finding a simple position in which a piece of advice decides the move."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cyprus_sim as cy
from experiments.rulebook.follower import choice
from experiments.rulebook.rules import CLUB_PLAYER, Rule, double, heavy, safe_end, starve

_EXPERT = cy.bot("expert")
_MOST_HELD = 4
FEW_UNSEEN = 9  # tiles: so few can be listed
_CLEAR = 0.02  # of the chance to win


@dataclass(frozen=True)
class Lesson:
    """Two lists of rules, of which the first is advised."""

    advised: Sequence[Rule]
    other: Sequence[Rule]
    rules: cy.Rules
    in_matches: bool = False

    def moves(self, view: cy.View) -> tuple[cy.Move, cy.Move]:
        return choice(self.advised, view), choice(self.other, view)

    def deciding_rules(self, view: cy.View) -> list[Rule]:
        """Those of the advised list that rule out some move."""
        left, deciding = list(view.moves), []
        for rule in self.advised:
            best = max(rule(view, move) for move in left)
            if len(kept := [move for move in left if rule(view, move) == best]) < len(left):
                deciding.append(rule)
            left = kept
        return deciding if len(left) == 1 else [*deciding, heavy]


def example(lesson: Lesson, others: Sequence[Lesson], seed: int, is_choosy: bool = True) -> str:
    """The record of the first position in which the lists differ.

    If choosy, it is also small, a reader can check it, none of the other lessons bears on it, and `expert`
    agrees.
    """
    for game in _positions(lesson, seed):
        view = game.view()
        if is_choosy and not _is_small(view):
            continue
        advised, other = lesson.moves(view)
        if advised == other:
            continue
        is_plain = _is_plain(lesson, view) and not any(_adds_to_it(each, lesson, view) for each in others)
        if not is_choosy or (is_plain and _is_borne_out(lesson, view)):
            return game.to_record()
    raise AssertionError("the deals never end")


def _positions(lesson: Lesson, seed: int) -> Iterator[cy.Game]:
    """Every turn, with `club-player` in all seats."""
    for deal in itertools.count():
        game = cy.Game(lesson.rules, seed=seed, deal=deal)
        while True:
            while not game.hand_over:
                yield game
                game.play(choice(CLUB_PLAYER, game.view()))
            if game.match_over or not lesson.in_matches:
                break
            game.next_hand()


def _is_small(view: cy.View) -> bool:
    """A lead, or a choice between few tiles once every arm is started."""
    if not view.played:
        return len(view.moves) == 2
    can_list_unseen = view.rules.players > 4 or len(view.unseen) <= FEW_UNSEEN
    return len(view.played) > view.rules.arms and len(view.held) <= _MOST_HELD and can_list_unseen


def _is_plain(lesson: Lesson, view: cy.View) -> bool:
    """Whether one rule picks between different tiles, by what the picture and its caption show."""
    advised, other = lesson.moves(view)
    deciding, *further = lesson.deciding_rules(view)
    if further or advised.tile == other.tile:
        return False
    if deciding is heavy or (deciding is starve and len(view.unseen) > FEW_UNSEEN):
        return False
    has_safe_suit = any(safe_end(view, move) for move in view.moves)
    has_double = any(move.is_double for move in view.moves)
    return not view.played or (has_safe_suit, has_double) == (deciding is safe_end, deciding is double)


def _adds_to_it(other: Lesson, lesson: Lesson, view: cy.View) -> bool:
    """Whether another lesson, for the same table, adds a rule that has a say here."""
    if other == lesson or other.rules != lesson.rules or len(other.advised) <= len(CLUB_PLAYER):
        return False
    return any(rule not in (*CLUB_PLAYER, heavy) for rule in other.deciding_rules(view))


def _is_borne_out(lesson: Lesson, view: cy.View) -> bool:
    """Whether `expert` makes the move; in single hands, by a clear margin."""
    advised, other = lesson.moves(view)
    is_clear = lesson.in_matches or _EXPERT(view, advised) - _EXPERT(view, other) >= _CLEAR
    return is_clear and _EXPERT.choose(view) == advised
