"""Rule 9: a match."""

from .scoring import sides


class Match:
    """Running scores by seat; both partners show their pair's score. `winners` is empty until it is over.

    `last_winner` is the seat to hand to the next `Hand`: the last hand's winner or, of several, the first
    clockwise from its opener.
    """

    def __init__(self, rules):
        self.rules = rules
        self.scores = [0] * rules["players"]
        self.hands = 0
        self.over = False
        self.winners = set()
        self.last_winner = None

    def add(self, hand):
        """Add a finished hand's points, then see whether the match has ended."""
        if self.over:
            raise ValueError("the match is over")
        if not hand.over:
            raise ValueError("the hand is not over")
        for seat, points in enumerate(hand.points):
            self.scores[seat] += points
        self.hands += 1
        self.last_winner = hand.winner

        best = min(self.scores) if self.rules["tally"] == "penalty" else max(self.scores)
        if self.rules["rounds"] is not None:
            long_enough = self.hands >= self.rules["rounds"]
        else:
            long_enough = max(self.scores) >= self.rules["target"]
        leaders = [side for side in sides(self.rules) if self.scores[side[0]] == best]
        if long_enough and len(leaders) == 1:
            self.over = True
            self.winners = set(leaders[0])
