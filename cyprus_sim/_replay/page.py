"""A replay as one HTML page. All that it draws is worked out here, and its script only shows a step."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from cyprus_sim._base.terminal import printable
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import shapes
from cyprus_sim._hand.geometry import place_tiles
from cyprus_sim._hand.picture import end_marks
from cyprus_sim._replay.telling import Step, Story, steps_of

_HIDDEN = "?"
_MARGIN, _LEAST_SIDE = 0.4, 14  # of the table, in halves of a tile


def page_of(story: Story, seat: int | None) -> str:
    """With a seat, the page holds nothing that the seat did not see."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    pieces = _Pieces(seat)
    hands = [pieces.hand(list(steps_of(hand, story.in_match))) for hand in story.hands]
    return templates.get_template("replay_page.html").render(
        title=printable(story.title),
        facts=printable(story.facts(seat)),
        players=[printable(story.player(each)) for each in range(story.hands[0].dealt.rules.players)],
        numbers=[hand.dealt.hand for hand in story.hands] if story.in_match else [],
        is_open=seat is None,
        shapes=shapes,
        data={"hands": hands, "faces": pieces.faces, "marks": list(pieces.marks), "hidden": _HIDDEN},
    )


class _Pieces:
    """Gathers each drawing once, for the steps to refer to."""

    def __init__(self, seat: int | None) -> None:
        self._seat = seat
        self.faces = {_HIDDEN: shapes.back()}
        self.marks: dict[str, int] = {}

    def hand(self, steps: Sequence[Step]) -> dict[str, Any]:
        """Tiles lie where the last position has them, so that none moves between steps."""
        shown = [self._step(step) for step in steps]
        if steps[-1].layout.lead is None:
            return {"box": "0 0 1 1", "hub": "", "tiles": [], "steps": shown}
        placing = place_tiles(steps[-1].layout)
        places = {place.move.tile: place for place in placing.places() if place.move}
        order = list(dict.fromkeys(step.latest for step in steps if step.latest))
        for step, each in zip(steps, shown, strict=True):
            if step.latest:
                each["laid"] = order.index(step.latest) + 1
                each["marks"] = [
                    self.marks.setdefault(mark, len(self.marks)) for mark in end_marks(step.layout, placing)
                ]
        left, top, right, bottom = placing.box()
        width, height = (max(side + 2 * _MARGIN, _LEAST_SIDE) for side in (right - left, bottom - top))
        box = ((left + right - width) / 2, (top + bottom - height) / 2, width, height)
        return {
            "box": " ".join(shapes.number(shapes.HALF * each) for each in box),
            "hub": shapes.hub(placing),
            "tiles": [[str(tile), shapes.laid(places[tile])] for tile in order],
            "steps": shown,
        }

    def _step(self, step: Step) -> dict[str, Any]:
        rows = [self._row(held, self._seat in (None, each)) for each, held in enumerate(step.held)]
        is_private = self._seat is None and step.drawer is not None
        return {
            "words": f"{step.words_for(self._seat)} {step.totals}".rstrip(),
            **({"drawer": step.drawer, "publicWords": step.public_words} if is_private else {}),
            "rows": [*rows, self._row(step.boneyard, self._seat is None)],
            "scores": step.scores,
            "turn": step.turn,
            "winners": step.winners,
            "laid": 0,
            "marks": [],
        }

    def _row(self, tiles: Sequence[Tile], is_open: bool) -> str:
        if is_open:
            self.faces.update({str(tile): shapes.face(tile.low, tile.high) for tile in tiles})
        return " ".join(str(tile) if is_open else _HIDDEN for tile in tiles)
