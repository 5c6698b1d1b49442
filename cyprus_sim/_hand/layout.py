"""Which tile lies on which arm.

The engine keeps only how many ends show each suit, so the arms are worked out from the history.
"""

from dataclasses import dataclass, field

from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import END_WORDS, Move


@dataclass
class Arm:
    """The tiles on one side of the lead, from the centre outwards. `root` is the suit that it starts from."""

    root: int
    moves: list[Move] = field(default_factory=list)
    from_spinner: bool = True

    @property
    def shows(self) -> int:
        """The suit at its end."""
        return self.moves[-1].exposes if self.moves else self.root

    @property
    def kind(self) -> str:
        """Its end: "unstarted", "plain" or "crosswise". Both halves of a lead that is no double are plain."""
        if not self.moves:
            return "unstarted" if self.from_spinner else "plain"
        return "crosswise" if self.moves[-1].is_double else "plain"

    @property
    def adds(self) -> int:
        """What its end counts under sum-of-ends."""
        return self.shows * {"unstarted": 0, "plain": 1, "crosswise": 2}[self.kind]


@dataclass
class Layout:
    """The lead and its arms; neither before the hand is opened."""

    lead: Move | None
    arms: list[Arm]
    arms_first: bool
    sums_ends: bool
    plays: list[Move] = field(default_factory=list)  # in their order

    def open_arms(self, suit: int) -> list[Arm]:
        """The arms that may take a tile of this suit now, unstarted ones first."""
        unstarted = [arm for arm in self.arms if arm.kind == "unstarted"]
        started = [arm for arm in self.arms if arm.kind != "unstarted"]
        arms = unstarted if unstarted and self.arms_first else unstarted + started
        return [arm for arm in arms if arm.shows == suit]

    def is_open(self, arm: Arm) -> bool:
        return any(arm is other for other in self.open_arms(arm.shows))

    def arm_for(self, move: Move) -> Arm:
        """The arm that a legal move goes to: the first of those that the rules do not tell apart."""
        arms = self.open_arms(move.covers)
        if move.end in END_WORDS:
            return next(arm for arm in arms if arm.kind == END_WORDS[move.end])
        return max(arms, key=lambda arm: arm.adds) if self.sums_ends else arms[0]


def plays_in(view: View) -> list[Move]:
    return [event.move for event in view.history if event.is_play]


def layout_of(view: View) -> Layout:
    """The tiles on the table, as anyone sees them."""
    layout = Layout(None, [], view.rules.arms_first, view.rules.fives == "sum-of-ends", plays_in(view))
    for move in layout.plays:
        if layout.lead is not None:
            layout.arm_for(move).moves.append(move)
        elif move.is_double:
            layout.lead = move
            layout.arms = [Arm(move.covers) for _ in range(view.rules.arms)]
        else:
            layout.lead = move
            layout.arms = [Arm(half, from_spinner=False) for half in (move.tile.high, move.tile.low)]
    return layout
