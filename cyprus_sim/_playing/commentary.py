"""One hand told as it happens, with only what the player may know."""

from collections.abc import Callable

from rich.text import Text

from cyprus_sim._engine import opening
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.narration import play_in_steps
from cyprus_sim._hand.one_table import fields_of
from cyprus_sim._playing.seating import Seating
from cyprus_sim._playing.table_text import held_picture


class Commentary:
    """A commentary is made as the hand is dealt, and every move goes through `play`."""

    def __init__(self, game: Game, seating: Seating, tell: Callable[[Text], None]) -> None:
        self._game, self._seating, self._tell = game, seating, tell
        self.lines: list[Text] = []
        self.fives = [0] * game.rules.players  # by the seat that scored them
        self._dealt = game.held[seating.you]
        self._has_looked = False

    def open_hand(self) -> None:
        game = self._game
        if game.rules.opening != "first-double":
            self._look("are dealt")
            return
        seat = opening.first_seat(fields_of(game._tables))
        while seat != game.opener:
            self._begin_turn(seat)
            self._add(seat, f"{self._seating.subject([seat], 'hold')} no double to open with.")
            seat = (seat + 1) % game.rules.players
        self._begin_turn(seat)

    def play(self, move: Move) -> None:
        """Plays a legal move, and tells of it and of the draws and passes that follow."""
        before = self._game.held
        for step in play_in_steps(self._game, move):
            is_you = step.seat == self._seating.you
            deed = step.deed(shows_draws=is_you, is_you=is_you)
            line = Text(f"{self._seating.name(step.seat).capitalize()} {deed}")
            line.append(step.scoring(), "bold yellow")
            if step.move and len(before[step.seat]) == 2 and not is_you:
                line.append(": one tile left", "bold red")
            self.fives[step.seat] += step.fives
            self._add(step.seat, line + ".")
            self._begin_turn(step.next_seat)

    def _begin_turn(self, seat: int | None) -> None:
        if seat == self._seating.you and not self._has_looked:
            self._look("look at your tiles:")

    def _look(self, words: str) -> None:
        self._has_looked = True
        self._add(self._seating.you, Text(f"You {words} ") + held_picture(self._dealt))

    def _add(self, seat: int, line: Text | str) -> None:
        self.lines.append(Text.assemble(line, style="bold" if seat == self._seating.you else ""))
        self._tell(self.lines[-1])
