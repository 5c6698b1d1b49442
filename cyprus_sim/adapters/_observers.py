"""What a seat knows of an OpenSpiel state, as a tensor and as text. It sees no tile until all are dealt."""

from typing import Protocol, TypeAlias

import numpy as np

from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.observation import observation_layout, observe
from cyprus_sim._engine.view.events import Event
from cyprus_sim._hand import diagram
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import layout_of
from cyprus_sim.adapters._chance_deal import Dealer

_Sizes: TypeAlias = dict[str, int]


class _State(Protocol):
    _deck: bytes
    _game: Game | None


class Observation:
    """The observation that the other adapters give. `dict` names the parts of `tensor`."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._layout = observation_layout(dealer.rules)
        sizes = self._sizes()
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        parts = np.split(self.tensor, np.cumsum(list(sizes.values()))[:-1])
        self.dict = dict(zip(sizes, parts, strict=True))

    def set_from(self, state: _State, player: int) -> None:
        self.tensor.fill(0)
        if state._game is not None:
            self._fill(state._game, state._deck, self._seat(player))

    def string_from(self, state: _State, player: int) -> str:
        seat = self._seat(player)
        if state._game is None:
            return f"Seat {seat} waits for the deal, at tile {len(state._deck)}"
        return "\n".join(self._lines(state._game, state._deck, seat))

    def _seat(self, player: int) -> int:
        return whole_number("player", player, 0, self._dealer.rules.players - 1)

    def _sizes(self) -> _Sizes:
        return {name: columns.stop - columns.start for name, columns in self._layout.items()}

    def _fill(self, game: Game, deck: bytes, seat: int) -> None:
        numbers = observe(game.view(seat))
        for name in self._layout.keys() & self.dict.keys():
            self.dict[name][:] = numbers[self._layout[name]]

    def _lines(self, game: Game, deck: bytes, seat: int) -> list[str]:
        view = game.view(seat)
        held = [view.held if other.number == seat else ["?"] * other.size for other in view.seats]
        return [
            *diagram.layout_lines(layout_of(view)),
            *diagram.seat_lines(view, held, game.turn),
            f"Boneyard: {view.boneyard_size}",
            _public_record(game),
        ]


class InformationState(Observation):
    """The observation, which holds the whole public record, and when each of the seat's own tiles came.

    Scores are left out: fives follow from the plays, and the points at the end tell of hidden tiles.
    """

    def _sizes(self) -> _Sizes:
        sizes = {name: size for name, size in super()._sizes().items() if name not in ("score", "points")}
        tiles = len(self._dealer.tiles)
        return {**sizes, "dealt": tiles, "drawn_order": tiles}

    def _fill(self, game: Game, deck: bytes, seat: int) -> None:
        super()._fill(game, deck, seat)
        dealt, drawn = self._own(game, deck, seat)
        self.dict["dealt"][dealt] = 1
        self.dict["drawn_order"][drawn] = range(1, len(drawn) + 1)

    def _lines(self, game: Game, deck: bytes, seat: int) -> list[str]:
        dealt, drawn = (
            " ".join(str(self._dealer.tiles[column]) for column in columns)
            for columns in self._own(game, deck, seat)
        )
        return [f"Seat {seat} was dealt {dealt} and drew {drawn or 'nothing'}", _public_record(game)]

    def _own(self, game: Game, deck: bytes, seat: int) -> tuple[list[int], list[int]]:
        """The columns of the tiles dealt, heaviest first, and of those drawn, in order."""
        own, size = [deck[place] for place in self._dealer.places_of(game, seat)], game.rules.hand_size
        return sorted(own[:size]), own[size:]


def _public_record(game: Game) -> str:
    return "; ".join([f"Seat {game.opener} opens", *map(_event_text, game.history)])


def _event_text(event: Event) -> str:
    if event.is_play:
        return f"{event.seat} plays {event.move}"
    return f"{event.seat} {'draws' if event.is_draw else 'passes'}"
