"""One hand told as it happens, with only what the player may know."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from rich.text import Text

from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine import dealing
from cyprus_sim._engine.view.events import Event
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.one_table import fields_of
from cyprus_sim._playing.seating import Seating
from cyprus_sim._playing.table_text import held_picture


class Commentary:
    """Made as the hand is dealt. Every move goes through `play`."""

    def __init__(self, game: Game, seating: Seating, tell: Callable[[Text], None]) -> None:
        self._game, self._seating, self._tell = game, seating, tell
        self.lines: list[Text] = []
        self.fives = [0] * game.rules.players  # by the seat that scored them
        self._dealt, self._has_looked = game.held[seating.you], False

    def open_hand(self) -> None:
        game, seating = self._game, self._seating
        if game.rules.opening != "first-double":
            self._look("are dealt")
            return
        seat = dealing.first_seat(fields_of(game._tables))
        while seat != game.opener:
            self._begin_turn(seat)
            self._add(seat, f"{seating.subject([seat], 'hold')} no double to open with.")
            seat = (seat + 1) % game.rules.players
        self._begin_turn(seat)

    def play(self, move: Move) -> None:
        """Plays a legal move, and tells of it and of the draws and passes that follow."""
        game, view = self._game, self._game.view()
        boneyard, fives = iter(game.boneyard), view.fives_for(move)
        game.play(move)
        self.fives[view.seat] += fives
        verb, what = ("play", move) if view.played else ("lead", move.tile)
        line = Text(f"{self._seating.subject([view.seat], verb)} {what}")
        if fives:
            line.append(f", scoring {fives}", "bold yellow")
        if view.seats[view.seat].size == 2 and view.seat != self._seating.you:
            line.append(": one tile left", "bold red")
        self._add(view.seat, line + ".")
        for seat, events in itertools.groupby(game.history[len(view.history) + 1 :], lambda each: each.seat):
            self._begin_turn(seat)
            self._add(seat, self._no_fit(seat, list(events), boneyard))
        if game.turn is not None:
            self._begin_turn(game.turn)

    def _no_fit(self, seat: int, events: Sequence[Event], boneyard: Iterator[Tile]) -> str:
        is_you = seat == self._seating.you
        drawn = [next(boneyard) for event in events if event.is_draw]
        deeds = []
        if drawn:
            deeds.append(f"draw {listed(drawn, 'and')}" if is_you else f"draws {plural(len(drawn), 'tile')}")
        if events[-1].is_pass:
            deeds.append("pass" if is_you else "passes")
        lacking = f"{self._seating.subject([seat], 'have', 'has')} no {listed(sorted(events[0].open))}"
        return f"{lacking}, and {', then '.join(deeds)}."

    def _begin_turn(self, seat: int) -> None:
        if seat == self._seating.you and not self._has_looked:
            self._look("look at your tiles:")

    def _look(self, words: str) -> None:
        self._has_looked = True
        self._add(self._seating.you, Text(f"You {words} ") + held_picture(self._dealt))

    def _add(self, seat: int, line: Text | str) -> None:
        self.lines.append(Text.assemble(line, style="bold" if seat == self._seating.you else ""))
        self._tell(self.lines[-1])
