"""What a picture of a game shows, with all hands open or as one seat sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import diagram
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._hand.picture import Row, Scene

if TYPE_CHECKING:
    from cyprus_sim._hand.game import Game


def scene_of(game: "Game", seat: int | None) -> Scene:
    """A seat's view leaves out the seed, which would give the other tiles away."""
    view = game.view()
    rows = [
        Row(f"seat {each}", _seen(held, seat in (None, each)), score, each == game.turn, each in game.winners)
        for each, (held, score) in enumerate(zip(game.held, game.scores, strict=True))
    ]
    rows.append(Row(f"boneyard: {len(game.boneyard) or 'empty'}", _seen(game.boneyard, seat is None)))
    which = f"seed {game.seed}, deal {game.deal}" if seat is None else f"as seat {seat} sees it"
    plays = [event.move.tile for event in view.history if event.is_play]
    state = game._outcome() if game.hand_over else f"Seat {game.turn} to {'play' if plays else 'lead'}."
    return Scene(
        f"{game.rules}; {which}, hand {game.hand}",
        layout_of(view),
        plays[-1] if plays else None,
        rows,
        " ".join([*diagram.since_last_play(view), state]),
    )


def _seen(tiles: Sequence[Tile], is_open: bool) -> Sequence[Tile | None]:
    return tiles if is_open else [None] * len(tiles)
