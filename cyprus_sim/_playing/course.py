"""The course of a match: every move so far, from which any earlier moment can be reached again."""

from collections.abc import Sequence

from rich.text import Text

from cyprus_sim._game.notation.names import with_names_line
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.record_text import record_text
from cyprus_sim._playing.commentary import Commentary
from cyprus_sim._playing.seating import Seating


class Course:
    def __init__(self, rules: Rules, seed: int, seating: Seating) -> None:
        self._seating = seating
        self.game = Game(rules, seed=seed)
        seating.sit_down(self.game)
        self.commentary = Commentary(self.game, seating)
        self.hands: list[Sequence[int]] = []  # the points of each finished one
        self._moves: list[Move] = []  # of the whole match
        self._choices: list[int] = []  # the places among them of the player's choices in this hand

    def play(self, move: Move) -> list[Text]:
        """Gives the lines that tell of it."""
        game = self.game
        if game.turn == self._seating.you and len(game.legal_moves()) > 1:
            self._choices.append(len(self._moves))
        self._moves.append(move)
        lines = self.commentary.play(move)
        if game.hand_over:
            self.hands.append(game.points)
        return lines

    def next_hand(self) -> None:
        self.game.next_hand()
        self.commentary = Commentary(self.game, self._seating)
        self._choices = []

    @property
    def last_choice(self) -> Move | None:
        """The player's, in this hand."""
        return self._moves[self._choices[-1]] if self._choices else None

    def before_last_choice(self) -> "Course":
        """The match played again up to there, so that no bot remembers what came after."""
        earlier = Course(self.game.rules, self.game.seed, self._seating)
        for move in self._moves[: self._choices[-1]]:
            self._seating.remind_bot(earlier.game)
            earlier.play(move)
            if earlier.game.hand_over:
                earlier.next_hand()
        return earlier

    def record(self) -> str:
        """What the player knows of this hand, or all of it once it is over."""
        game, names = self.game, self._seating.names
        viewer = None if game.hand_over else self._seating.you
        text = record_text(game.rules, game._tables, viewer, with_seed=game.match_over)
        return with_names_line(text, names)
