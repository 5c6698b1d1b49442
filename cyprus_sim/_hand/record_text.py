"""Writing a hand's record."""

import itertools
from collections.abc import Iterator

from cyprus_sim._engine import masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.record import RECORD_VERSION, move_text
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import one_table


def record_lines(rules: Rules, tables: Tables, seat: int | None) -> Iterator[str]:
    """All of the hand, or only what `seat` knows: the seed would give the other tiles away."""
    table, events = one_table.fields_of(tables), list(view_of(tables, 0).history)
    drawers = [event.seat for event in events if event.is_draw]
    boneyard = [masks.TILES[place] for place in table.deck[: table.boneyard + len(drawers)]][::-1]
    yield f"version {RECORD_VERSION}"
    yield f"rules {rules}"
    if seat is None:
        yield f"seed {table.seed}, deal {table.deal}"
    if table.hand:
        yield f"hand {table.hand}"
    scores = [table.score[side] - table.points[side] for side in range(sides(rules))]
    if any(scores):
        yield f"scores {' '.join(map(str, scores))}"
    for each in range(rules.players) if seat is None else [seat]:
        played = masks.mask_of(event.move.tile for event in events if event.is_play and event.seat == each)
        drawn = masks.mask_of(tile for tile, drawer in zip(boneyard, drawers, strict=False) if drawer == each)
        yield f"seat {each} holds {_spaced(masks.tiles_in((table.held[each] | played) & ~drawn))}"
    if seat is None and boneyard:
        yield f"boneyard {_spaced(boneyard)}"
    yield ""
    if not events:
        yield f"seat {table.opener} opens"
    to_draw = iter(boneyard)
    for number, (mover, run) in enumerate(itertools.groupby(events, lambda event: event.seat)):
        turn = list(run)
        tiles = [next(to_draw) for event in turn if event.is_draw]
        steps = [f"draws {_spaced(tiles) if seat in (None, mover) else len(tiles)}"] if tiles else []
        steps.append(f"plays {move_text(turn[-1].move, number == 0)}" if turn[-1].is_play else "passes")
        # The seat to play may have drawn its fit, and not yet laid it.
        yield f"seat {mover} {', '.join(steps[:-1] if turn[-1].is_draw else steps)}"


def _spaced(tiles: list[Tile]) -> str:
    return " ".join(map(str, tiles))
