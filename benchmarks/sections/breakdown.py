"""A breakdown with a cheap key, beside the plain tournament."""

import functools
import math
from statistics import median
from typing import Any

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns, median_ratio

_BOTS = ("heavy-first", "tuned", "expert")


def measure(bench: Bench) -> str:
    rows = []
    for bot in _BOTS:
        for players in bench.table_sizes:
            hands = bench.hands_for(SHORT_SECONDS, [bot], players=players)
            rows.append([f"`{bot}`", players, *_ratios(bench, bot, players=players, hands=hands)])
    players = bench.table_sizes[0]
    trial = bench.summary([_BOTS[0]], players=players, matches=1000)
    hands = bench.hands_for(SHORT_SECONDS, [_BOTS[0]], players=players)
    matches = math.ceil(hands * trial["matches"] / trial["hands"])
    rows.append(
        [f"`{_BOTS[0]}`, matches", players, *_ratios(bench, _BOTS[0], players=players, matches=matches)]
    )
    return markdown.table(
        bench,
        ["Bot", "Players", "Tournament, hands/s", 'Ratio, `at="deal"`', 'Ratio, `at="move"`'],
        rows,
        "The key is a user's function: the doubles held, or whether the move is a double. "
        f"{markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )


def _ratios(bench: Bench, bot: str, **settings: Any) -> list[str]:
    splits = [functools.partial(bench.call, _rate, bot, at, **settings) for at in ("deal", "move")]
    plain, *split = in_turns([bench.warm_rate_of([bot], **settings), *splits], bench.short_rounds)
    return [markdown.rate(median(plain)), *(f"{median_ratio(rates, plain):.2f}" for rates in split)]


def _rate(bot: str, at: str, **settings: Any) -> float:
    import cyprus_sim as cy

    keys: dict[str, Any] = {
        "deal": lambda view: len(view.held.doubles),
        "move": lambda view, move: move.is_double,
    }
    split = cy.breakdown(bot, keys[at], at=at, workers=1, seed=1, progress=False, **settings)
    return split.result.hands_per_second
