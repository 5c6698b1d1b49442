"""The bot that follows a list of rules."""

from collections.abc import Sequence

import cyprus_sim as cy
from experiments.rulebook.rules import Rule

SPAN = 128  # wider than any rule's range, so that a rule only breaks the ties of those before it


def follower(name: str, rules: Sequence[Rule]) -> cy.Bot:
    """It goes down the list until one move is left. Of several, it plays the heaviest tile."""
    in_order = tuple(rules)

    def follow(view: cy.View, move: cy.Move) -> float:
        score = 0.0
        for rule in in_order:
            score = SPAN * score + rule(view, move)
        return score

    bot: cy.Bot = cy.strategy(follow, name=name)
    return bot


def choice(rules: Sequence[Rule], view: cy.View) -> cy.Move:
    """The follower's move, with nothing compiled."""
    return max(view.moves, key=lambda move: [rule(view, move) for rule in rules])
