"""Writing a hand's record."""

from collections.abc import Iterator

from cyprus_sim._engine import masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.record import RECORD_VERSION, move_text
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._hand import one_table
from cyprus_sim._hand.diagram import spaced
from cyprus_sim._hand.event_turns import turns_in


def record_text(rules: Rules, tables: Tables, viewer: int | None, with_seed: bool) -> str:
    """All of the hand, or only what the viewer's seat knows. The seed gives away every tile of the match."""
    return "".join(f"{line}\n" for line in _lines(rules, tables, viewer, with_seed))


def _lines(rules: Rules, tables: Tables, viewer: int | None, with_seed: bool) -> Iterator[str]:
    table = one_table.fields_of(tables)
    events = list(view_of(tables, 0).history)
    drawers = [event.seat for event in events if event.is_draw]
    boneyard = [masks.TILES[place] for place in table.deck[: table.boneyard + len(drawers)]][::-1]
    yield f"version {RECORD_VERSION}"
    yield f"rules {rules}"
    if with_seed:
        yield f"seed {table.seed}, deal {table.deal}"
    if table.hand:
        yield f"hand {table.hand}"
        if rules.opening == "last-winner":
            yield f"last winner {table.last_winner}"
    scores = [table.score[side] - table.points[side] for side in range(sides(rules))]
    if any(scores):
        yield f"scores {' '.join(map(str, scores))}"
    for seat in range(rules.players) if viewer is None else [viewer]:
        played = masks.mask_of(event.move.tile for event in events if event.is_play and event.seat == seat)
        drawn = masks.mask_of(tile for tile, drawer in zip(boneyard, drawers, strict=False) if drawer == seat)
        yield f"seat {seat} holds {spaced(masks.tiles_in((table.held[seat] | played) & ~drawn))}"
    if viewer is None and boneyard:
        yield f"boneyard {spaced(boneyard)}"
    yield ""
    if not events:
        yield f"seat {table.opener} opens"
    to_draw = iter(boneyard)
    lead = next((event for event in events if event.is_play), None)
    for steps in turns_in(events):
        seat = steps[0].seat
        deeds = []
        if tiles := [next(to_draw) for step in steps if step.is_draw]:
            deeds.append(f"draws {spaced(tiles) if viewer in (None, seat) else len(tiles)}")
        if steps[-1].is_play:
            deeds.append(f"plays {move_text(steps[-1].move, is_lead=steps[-1] is lead)}")
        elif steps[-1].is_pass:
            deeds.append("passes")
        yield f"seat {seat} {', '.join(deeds)}"
