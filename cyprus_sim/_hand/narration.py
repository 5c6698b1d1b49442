"""A hand told a step at a time. `_game/notation_told.py` must be able to read these words back."""

from dataclasses import dataclass

from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine import masks
from cyprus_sim._game.record import move_text
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.event_turns import turns_in
from cyprus_sim._hand.game import Game

_THIRD_PERSON = {"lead": "leads", "play": "plays", "have": "has", "draw": "draws", "pass": "passes"}


@dataclass(frozen=True)
class Step:
    """A play; a draw for the lead; or what a seat with no fit did, which is to draw, to pass or both."""

    seat: int
    next_seat: int | None  # the same seat if it has drawn a fit; `None` once the hand is over
    move: Move | None = None
    is_lead: bool = False
    fives: int = 0
    lacked: tuple[int, ...] = ()  # suits
    drawn: tuple[Tile, ...] = ()
    passes: bool = False

    def deed(self, shows_draws: bool, is_you: bool = False) -> str:
        """The words after the seat's name: "plays 3-5 on 3", "has no 6, and draws 1 tile, then passes"."""

        def form(verb: str) -> str:
            return verb if is_you else _THIRD_PERSON[verb]

        if self.move:
            return f"{form('lead' if self.is_lead else 'play')} {move_text(self.move, self.is_lead)}"
        deeds = []
        if self.drawn:
            tiles = listed(self.drawn, "and") if shows_draws else plural(len(self.drawn), "tile")
            deeds.append(f"{form('draw')} {tiles}")
        if self.passes:
            deeds.append(form("pass"))
        if not self.lacked:
            return deeds[0]
        return f"{form('have')} no {listed(self.lacked)}, and {', then '.join(deeds)}"

    def scoring(self) -> str:
        return f", scoring {self.fives}" if self.fives else ""


def opening_steps(game: Game) -> list[Step]:
    """The draws for the top double, of a game that is yet to be led. Most rules have none."""
    drawers = [event.seat for event in game.history]
    places = game._tables["deck"][0, len(game.boneyard) :][: len(drawers)][::-1]
    next_seats = [*drawers[1:], game.opener]
    return [
        Step(seat, next_seat, drawn=(masks.TILES[place],))
        for seat, next_seat, place in zip(drawers, next_seats, places, strict=False)
    ]


def play_in_steps(game: Game, move: Move) -> list[Step]:
    """Plays a legal move. Gives its step, and those of the draws and passes that the engine then made."""
    before = game.view()
    fives = before.fives_for(move)
    boneyard = iter(game.boneyard)
    game.play(move)
    following = game.history[len(before.history) + 1 :]
    turns = turns_in(following)
    next_seats = iter([*(events[0].seat for events in turns), game.turn])
    steps = [Step(before.seat, next(next_seats), move, is_lead=not before.played, fives=fives)]
    for events in turns:
        lacked = tuple(sorted(events[0].open))
        drawn = tuple(next(boneyard) for event in events if event.is_draw)
        last = events[-1]
        steps.append(Step(last.seat, next(next_seats), lacked=lacked, drawn=drawn, passes=last.is_pass))
    return steps
