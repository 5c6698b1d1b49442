import cyprus_sim as cy


@cy.strategy
def aimed(view, move, aim=0.0, notch=0):
    """Plays well when `aim` is 3 and `notch` is 2, and more often badly the further they are from that."""
    good = 10 * move.is_double + len(view.held_after(move).suits)
    miss = abs(aim - 3) / 6 + abs(notch - 2) / 6
    return good if (7 * len(view.unseen) + view.held.pips) % 16 / 16 >= miss else -good


@cy.strategy
def fussy(view, move, depth=1):
    return move.pips + 12 // max(depth, 0) * move.is_double


FILE = """
import cyprus_sim as cy

def is_double(move):
    return move.is_double

@cy.strategy
def doubles(view, move, bonus=0.0):
    return move.pips + bonus * is_double(move)
"""


class Doubles:
    def __init__(self, bonus=0.0):
        self.bonus = bonus

    def choose(self, views):
        return views.best(views.actions.pips + self.bonus * views.actions.is_double)
