"""What a seat knows of an OpenSpiel state, as a tensor and as text. It sees no tile until all are dealt."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Protocol

import numpy as np

from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.observation import observation_layout, observe
from cyprus_sim._engine.view.events import Event
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import diagram
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import layout_of
from cyprus_sim.adapters._chance_deal import Dealer


class _State(Protocol):
    _deck: bytes
    _game: Game | None


class Observer:
    """`dict` names the parts of `tensor`, which are the fields of the other adapters' observation.

    Those hold the whole public record, so perfect recall adds only when the seat's own tiles came. It leaves
    out the scores: fives follow from the plays, and the points at the end tell of hidden tiles.
    """

    def __init__(self, dealer: Dealer, *, public: bool, private: bool, recall: bool) -> None:
        self._dealer, self._public, self._private, self._recall = dealer, public, private, recall
        self._layout = {
            name: columns
            for name, columns in observation_layout(dealer.rules).items()
            if (private if name == "held" else public) and not (recall and name in ("score", "points"))
        }
        sizes = {name: columns.stop - columns.start for name, columns in self._layout.items()}
        if private and recall:
            sizes.update(dealt=len(dealer.tiles), drawn_order=len(dealer.tiles))
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        self.dict = dict(zip(sizes, np.split(self.tensor, list(accumulate(sizes.values()))), strict=False))

    def set_from(self, state: _State, player: int) -> None:
        seat, game = self._seat(player), state._game
        self.tensor.fill(0)
        if game is None:
            return
        numbers = observe(game.view(seat))
        for name, columns in self._layout.items():
            self.dict[name][:] = numbers[columns]
        if self._private and self._recall:
            dealt, drawn = self._own(game, state._deck, seat)
            self.dict["dealt"][dealt] = 1
            self.dict["drawn_order"][drawn] = range(1, len(drawn) + 1)

    def string_from(self, state: _State, player: int) -> str:
        seat, game = self._seat(player), state._game
        lines = [self._private_text(game, state._deck, seat)] if self._private else []
        if self._public and game is None:
            lines.append(f"Dealing, at tile {len(state._deck)}")
        elif self._public and game is not None:
            lines += [*([] if self._recall else _table_lines(game)), _public_record(game)]
        return "\n".join(lines)

    def _seat(self, player: int) -> int:
        """Seats count from the viewer's, so what is only public is given as seat 0 has it."""
        return whole_number("player", player, 0, self._dealer.rules.players - 1) if self._private else 0

    def _private_text(self, game: Game | None, deck: bytes, seat: int) -> str:
        if game is None:
            return f"Seat {seat} waits"
        if not self._recall:
            return f"Seat {seat} holds {_names(game.held[seat])}"
        tiles = self._dealer.tiles
        dealt, drawn = ([tiles[column] for column in columns] for columns in self._own(game, deck, seat))
        return f"Seat {seat} was dealt {_names(dealt)} and drew {_names(drawn)}"

    def _own(self, game: Game, deck: bytes, seat: int) -> tuple[list[int], list[int]]:
        """The columns of the tiles dealt, heaviest first, and of those drawn, in order."""
        own, size = [deck[place] for place in self._dealer.places_of(game, seat)], game.rules.hand_size
        return sorted(own[:size]), own[size:]


def _names(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles)) or "nothing"


def _table_lines(game: Game) -> list[str]:
    view = game.view(0)
    seats = diagram.seat_lines(view, ["?" * seat.size for seat in view.seats], game.turn)
    return [*diagram.layout_lines(layout_of(view)), *seats, f"Boneyard: {view.boneyard_size}"]


def _public_record(game: Game) -> str:
    return "; ".join([f"Seat {game.opener} opens", *map(_event_text, game.history)])


def _event_text(event: Event) -> str:
    if event.is_play:
        return f"{event.seat} plays {event.move}"
    return f"{event.seat} {'draws' if event.is_draw else 'passes'}"
