"""One hand told as it happens, with only what the player may know."""

from rich.text import Text

from cyprus_sim._engine import opening
from cyprus_sim._engine.table import FIRST_DOUBLE
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.narration import Step, opening_steps, play_in_steps
from cyprus_sim._hand.one_table import fields_of
from cyprus_sim._playing.seating import Seating
from cyprus_sim._playing.table_text import held_picture


class Commentary:
    """A commentary is made as the hand is dealt, and every move goes through `play`."""

    def __init__(self, game: Game, seating: Seating) -> None:
        self._game, self._seating = game, seating
        self.lines: list[Text] = []
        self.fives = [0] * game.rules.players  # by the seat that scored them
        draws = opening_steps(game)
        self._dealt = set(game.held[seating.you]).difference(*(step.drawn for step in draws))
        self._has_looked = False
        if game.rules.opening != "first-double":
            self._look("are dealt")
        for step in draws:
            self._add(step.seat, self._told(step) + ".")
        self._find_opener()

    def play(self, move: Move) -> list[Text]:
        """Plays a legal move. Gives the lines that tell of it, and of the draws and passes that follow."""
        before, told = self._game.held, len(self.lines)
        for step in play_in_steps(self._game, move):
            line = self._told(step)
            line.append(step.scoring(), "bold yellow")
            if step.move and len(before[step.seat]) == 2 and step.seat != self._seating.you:
                line.append(": one tile left", "bold red")
            self.fives[step.seat] += step.fives
            self._add(step.seat, line + ".")
            self._begin_turn(step.next_seat)
        return self.lines[told:]

    def _find_opener(self) -> None:
        game, table = self._game, fields_of(self._game._tables)
        seat = opening.first_seat(table) if opening.opening_of(table) == FIRST_DOUBLE else game.opener
        while seat != game.opener:
            self._begin_turn(seat)
            self._add(seat, f"{self._seating.subject([seat], 'hold')} no double to open with.")
            seat = (seat + 1) % game.rules.players
        self._begin_turn(seat)

    def _told(self, step: Step) -> Text:
        is_you = step.seat == self._seating.you
        return Text(f"{self._seating.capitalised(step.seat)} {step.deed(shows_draws=is_you, is_you=is_you)}")

    def _begin_turn(self, seat: int | None) -> None:
        if seat == self._seating.you and not self._has_looked:
            self._look("look at your tiles:")

    def _look(self, words: str) -> None:
        self._has_looked = True
        self._add(self._seating.you, Text(f"You {words} ") + held_picture(self._dealt))

    def _add(self, seat: int, line: Text | str) -> None:
        self.lines.append(Text.assemble(line, style="bold" if seat == self._seating.you else ""))
