"""A hand's events, turn by turn."""

from collections.abc import Iterable

from cyprus_sim._engine.view.events import Event


def turns_in(events: Iterable[Event]) -> list[list[Event]]:
    """A turn is one seat's draws, and then its play or pass. A seat may have two in a row."""
    turns: list[list[Event]] = []
    for event in events:
        if turns and turns[-1][-1].is_draw and turns[-1][-1].seat == event.seat:
            turns[-1].append(event)
        else:
            turns.append([event])
    return turns
