"""A replay as one HTML page. All that it draws is worked out here, and its script only shows a step."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from cyprus_sim._base.terminal import printable
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import shapes
from cyprus_sim._hand.geometry import Place, Placing, place_tiles
from cyprus_sim._hand.picture import end_marks
from cyprus_sim._replay.played_game import PlayedGame, Slide, slides_of

_HIDDEN = "?"
_MARGIN = 0.4  # round the table, in halves of a tile
_LEAST_SIDE = 14  # of the table, likewise


def page_of(played: PlayedGame, viewer: int | None) -> str:
    """With a viewer, the page holds nothing that the viewer's seat did not see."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    pieces = _Pieces(viewer)
    hands = [pieces.hand(list(slides_of(hand, played.in_match))) for hand in played.hands]
    players = played.players() or [""] * played.rules.players
    dealt = played.hands[0].dealt._position()
    numbers = [hand.dealt.hand for hand in played.hands]
    viewers = [None, *range(len(players))] if viewer is None else [viewer]
    return templates.get_template("replay_page.html").render(
        title=printable(played.title),
        rules=played.rules,
        players=[(printable(player), dealt.pairing(seat)) for seat, player in enumerate(players)],
        numbers=numbers if played.in_match else [],
        is_open=viewer is None,
        shapes=shapes,
        any_end=Place(None, 0, 1),
        data={
            "views": [{"seat": seat, "facts": printable(played.facts(seat))} for seat in viewers],
            "numbers": numbers,
            "hands": hands,
            "faces": pieces.faces,
            "marks": list(pieces.marks),
            "hidden": _HIDDEN,
        },
    )


class _Pieces:
    """Gathers each drawing once, for the steps to refer to."""

    def __init__(self, viewer: int | None) -> None:
        self._viewer = viewer
        self.faces = {_HIDDEN: shapes.back()}
        self.marks: dict[str, int] = {}

    def hand(self, slides: Sequence[Slide]) -> dict[str, Any]:
        """Tiles lie where the last position has them, so that none moves between steps."""
        layout = slides[-1].position.layout
        placing = place_tiles(layout) if layout.plays else None
        steps = [self._step(slide, placing) for slide in slides]
        if placing is None:
            return {"box": "0 0 1 1", "hub": "", "tiles": [], "steps": steps}
        places = {place.move.tile: place for place in placing.places() if place.move}
        tiles = [[str(move.tile), shapes.laid(places[move.tile])] for move in layout.plays]
        return {"box": _view_box(placing), "hub": shapes.hub(placing), "tiles": tiles, "steps": steps}

    def _step(self, slide: Slide, placing: Placing | None) -> dict[str, Any]:
        position = slide.position
        marks = end_marks(position.layout, placing) if placing and position.layout.plays else []
        step: dict[str, Any] = {
            "words": slide.words_for(self._viewer),
            "rows": [self._row(tiles) for tiles in position.piles(self._viewer)],
            "scores": position.scores,
            "turn": position.turn,
            "winners": position.winners,
            "laid": len(position.layout.plays),
            "marks": [self.marks.setdefault(mark, len(self.marks)) for mark in marks],
        }
        if self._viewer is None and any(words != slide.words for words in slide.words_by_seat):
            step.update(wordsBySeat=slide.words_by_seat)
        if slide.fives:
            step.update(fives=slide.fives, scorers=slide.scorers)
        return step

    def _row(self, tiles: Sequence[Tile | None]) -> str:
        self.faces.update({str(tile): shapes.face(tile.low, tile.high) for tile in tiles if tile})
        return " ".join(str(tile or _HIDDEN) for tile in tiles)


def _view_box(placing: Placing) -> str:
    left, top, right, bottom = placing.box()
    width, height = (max(side + 2 * _MARGIN, _LEAST_SIDE) for side in (right - left, bottom - top))
    box = ((left + right - width) / 2, (top + bottom - height) / 2, width, height)
    return " ".join(shapes.number(shapes.HALF * length) for length in box)
