"""Where every tile is at one moment of a hand, and how much of that a seat sees."""

from collections.abc import Sequence
from dataclasses import dataclass

from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand.layout import Layout
from cyprus_sim._hand.picture import Row, Scene, svg_of


@dataclass(frozen=True)
class Position:
    layout: Layout
    held: tuple[tuple[Tile, ...], ...]
    boneyard: tuple[Tile, ...]
    scores: tuple[int, ...]
    turn: int | None
    winners: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]  # the seats of each pair; without teams, each seat alone

    def side_of(self, seat: int) -> tuple[int, ...]:
        return next(side for side in self.sides if seat in side)

    def pairing(self, seat: int) -> str:
        """What follows a seat's name: " (with 7)", or nothing without teams."""
        return "".join(f" (with {partner})" for partner in self.side_of(seat) if partner != seat)

    def piles(self, viewer: int | None) -> list[Sequence[Tile | None]]:
        """Each seat's tiles and then the boneyard, with `None` for each that the viewer's seat cannot see."""
        return [
            tiles if viewer in (None, owner) else [None] * len(tiles)
            for owner, tiles in enumerate([*self.held, self.boneyard])
        ]

    def to_svg(self, viewer: int | None, title: str, caption: str, bots: Sequence[str] = ()) -> str:
        *held, boneyard = self.piles(viewer)
        rows = []
        for seat, tiles in enumerate(held):
            name = f"{seat} {bots[seat]}" if bots else f"seat {seat}"
            name += self.pairing(seat)
            rows.append(Row(name, tiles, self.scores[seat], seat == self.turn, seat in self.winners))
        rows.append(Row(f"boneyard: {len(boneyard) or 'empty'}", boneyard))
        latest = self.layout.plays[-1].tile if self.layout.plays else None
        return svg_of(Scene(title, self.layout, latest, rows, caption))
