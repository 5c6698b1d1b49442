"""Why no history of a table was found: the first fact without which one is."""

from collections.abc import Iterator
from dataclasses import replace

from cyprus_sim._advice.standing.bounds import possible_plays
from cyprus_sim._advice.standing.search import Search
from cyprus_sim._base.words import listed
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._hand.recorded_opening import OPENING_RULES

Place = str | int | None  # as `StandingTable.at` takes it

_SIZE = 2048  # of each population
_NO_ORDER = "no order of play was found that fits the rest of the table"


def diagnosis(table: StandingTable, has_layouts: bool) -> tuple[Place, str]:
    plays = possible_plays(table)
    count = f"{plays[0]} to {plays[-1]}" if len(plays) > 1 else plays[0]
    if not has_layouts:
        return None, (
            f"by the counts the table has {count} tiles, and no such layout has these ends and leaves you "
            "your tiles and a fit; correct an end, a tile or a count"
        )
    for place, relaxed, cause in _relaxations(table):
        if len(relaxed.population(_SIZE)):
            return place, cause
    return None, (
        f"no order of play was found that lays {count} tiles with these ends, and leaves these counts "
        "at your turn, since only a player with no fit draws or passes; "
        "check the counts, and who sits where"
    )


def _relaxations(table: StandingTable) -> Iterator[tuple[Place, Search, str]]:
    """The place of a fact, a search without it, and what is wrong if that succeeds."""
    for seat, line in {knock.seat: knock.line for knock in table.knocks}.items():
        rest = tuple(knock for knock in table.knocks if knock.seat != seat)
        suits = sorted({suit for knock in table.knocks if knock.seat == seat for suit in knock.suits})
        deed = f"knock or draw on {listed(suits, 'and')}" if suits else "knock or draw as is said"
        why = "each such turn leaves it a tile more, and only a player with no fit takes one"
        yield line, Search(replace(table, knocks=rest), 0), f"{_NO_ORDER} and has seat {seat} {deed}: {why}"
    unknocked = replace(table, knocks=())
    if table.knocks:
        cause = f"{_NO_ORDER} and all of the knocks and draws; give fewer, those that matter most"
        yield None, Search(unknocked, 0), cause
    who = "whoever opened" if table.opener is None else f"seat {table.opener}"
    cause = f"in no deal that fits the rest of the table could {who} lead {table.lead or 'the spinner'}"
    yield "lead", Search(unknocked, 0, ignores_opening=True), f"{cause}: {OPENING_RULES[table.rules.opening]}"
    if table.opener is not None:
        cause = f"{who} cannot have opened: from there, no order of play leaves these counts at your turn"
        yield "opener", Search(replace(unknocked, opener=None), 0), cause
