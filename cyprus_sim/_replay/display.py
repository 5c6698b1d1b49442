"""A replay as text."""

from collections.abc import Sequence

from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand.diagram import layout_lines, spaced
from cyprus_sim._hand.position import Position
from cyprus_sim._replay.played_game import PlayedGame, slides_of


def text_of(played: PlayedGame, viewer: int | None) -> str:
    lines = [played.title, played.facts(viewer)]
    lines += [f"  seat {seat}: {player}" for seat, player in enumerate(played.players())]
    for hand in played.hands:
        deal, *steps, end = slides_of(hand, played.in_match)
        heading = f"Hand {hand.dealt.hand}, as dealt" if played.in_match else "As dealt"
        lines += ["", heading, *_pile_lines(deal.position, viewer), ""]
        lines += [f"{number:>4}  {step.words_for(viewer)}" for number, step in enumerate(steps, 1)]
        lines += ["", *layout_lines(end.position.layout), "Left", *_pile_lines(end.position, viewer)]
        lines += end.words_for(viewer).splitlines()
    return "\n".join(map(printable, lines))


def _pile_lines(position: Position, viewer: int | None) -> list[str]:
    *held, boneyard = map(_pile_text, position.piles(viewer))
    width = len(str(max(position.scores)))
    whose = "pair's " if position.pairing(0) else ""
    seats = [
        f"  seat {seat}{position.pairing(seat)}, {whose}score {score:>{width}}: {held[seat] or 'out'}"
        for seat, score in enumerate(position.scores)
    ]
    return [*seats, f"  boneyard: {boneyard or 'empty'}"]


def _pile_text(tiles: Sequence[Tile | None]) -> str:
    return spaced(tiles) if all(tiles) else plural(len(tiles), "tile")
