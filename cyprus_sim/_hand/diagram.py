"""A table as text."""

import itertools
from collections.abc import Iterable, Sequence

from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.layout import Layout


def layout_lines(layout: Layout) -> list[str]:
    """The lead, then each arm from the centre outwards, every tile turned as it lies."""
    if layout.lead is None:
        return ["Nothing is led yet."]
    lines = [f"{'Spinner' if layout.lead.is_double else 'Lead'} {layout.lead.tile}"]
    for number, arm in enumerate(layout.arms, 1):
        tiles = " ".join(map(_as_laid, arm.moves)) or f"({arm.kind}, shows {arm.shows})"
        lines.append(f"  arm {number}: {tiles}")
    return lines


def _as_laid(move: Move) -> str:
    return f"[{move.covers}|{move.exposes}]"


def seat_lines(view: View, held: Iterable[Iterable[object]], turn: int | None) -> list[str]:
    """Each seat's score and tiles, with a mark at the seat to play."""
    width = max(len(str(seat.score)) for seat in view.seats)
    return [
        f"{'>' if seat.number == turn else ' '} seat {seat.number}, score {seat.score:>{width}}: "
        f"{spaced(tiles) or 'out'}"
        for seat, tiles in zip(view.seats, held, strict=True)
    ]


def since_last_play(view: View) -> list[str]:
    """The latest play, and the draws and passes that followed it by themselves."""
    events = list(view.history)
    if not events:
        return []
    if not view.played:
        top_double = f"{view.rules.top_pip}-{view.rules.top_pip}"
        return [f"Seat {view.opener} drew {top_double}, after {plural(len(events), 'draw')} round the table."]
    start = max(place for place, event in enumerate(events) if event.is_play)
    last = events[start]
    deed = f"led {last.move.tile}" if len(view.played) == 1 else f"played {last.move}"
    steps = [f"Seat {last.seat} {deed}"]
    for (seat, drew), run in itertools.groupby(
        events[start + 1 :], lambda event: (event.seat, event.is_draw)
    ):
        steps.append(f"seat {seat} drew {plural(len(list(run)), 'tile')}" if drew else f"seat {seat} passed")
    return ["; ".join(steps) + "."]


def spaced(tiles: Iterable[object]) -> str:
    return " ".join(map(str, tiles))


def seats_named(seats: Sequence[int]) -> str:
    """Some seats as in a sentence: "seat 1", "seats 1 and 4"."""
    return f"{'seat' if len(seats) == 1 else 'seats'} {listed(seats, 'and')}"
