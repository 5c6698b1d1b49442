"""A replay as text."""

from collections.abc import Iterator, Sequence

from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand.diagram import layout_lines
from cyprus_sim._replay.telling import Step, Story, steps_of


def text_of(story: Story, seat: int | None) -> str:
    return "\n".join(map(printable, _lines(story, seat)))


def _lines(story: Story, seat: int | None) -> Iterator[str]:
    yield from (story.title, story.facts(seat))
    yield from (f"  seat {each}: {story.player(each)}" for each in range(len(story.bots)))
    for hand in story.hands:
        deal, *events, end = steps_of(hand, story.in_match)
        yield from ("", f"Hand {hand.dealt.hand}, as dealt" if story.in_match else "As dealt")
        yield from _tiles(deal, seat)
        yield ""
        yield from (f"{number:>4}  {step.words_for(seat)}" for number, step in enumerate(events, 1))
        yield from ("", *layout_lines(end.layout), "Left")
        yield from _tiles(end, seat)
        yield from filter(None, [end.words, end.totals])


def _tiles(step: Step, seat: int | None) -> Iterator[str]:
    width = max(len(str(score)) for score in step.scores)
    for each, (held, score) in enumerate(zip(step.held, step.scores, strict=True)):
        yield f"  seat {each}, score {score:>{width}}: {_listed(held, seat in (None, each)) or 'out'}"
    yield f"  boneyard: {_listed(step.boneyard, seat is None) or 'empty'}"


def _listed(tiles: Sequence[Tile], is_open: bool) -> str:
    return " ".join(map(str, tiles)) if is_open or not tiles else plural(len(tiles), "tile")
