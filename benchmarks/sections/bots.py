"""Bots of one's own, and the built-in bots."""

import shutil

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns, interleaved
from cyprus_sim._bots.finding import built_in_files

_OWN_BOT = """\
import cyprus_sim as cy

@cy.strategy
def two_features(view, move):
    return cy.features.suits_held(view, move) + 2 * cy.features.is_double(view, move)
"""
_COPIED = ("heavy-first", "end-tracking", "textbook")
_PRESETS = {"partner": "team", "point-grabber": "scoring"}


def measure(bench: Bench) -> str:
    return "\n\n".join([_own_function(bench), _copies(bench), _built_in(bench)])


def _own_function(bench: Bench) -> str:
    file, rows = bench.scratch / "two_features.py", []
    file.write_text(_OWN_BOT, encoding="utf-8")
    for players in bench.table_sizes:
        hands = bench.hands_for(SHORT_SECONDS, [str(file)], players=players)
        ours = bench.warm_rate_of([str(file)], players=players, hands=hands)
        rates, baseline = in_turns([ours, bench.baseline_rate_of(players, SHORT_SECONDS)], bench.short_rounds)
        rows.append([players, *markdown.compared(rates, baseline)])
    return markdown.table(
        ["Players", "Hands/s", "C, hands/s", "Ratio"],
        rows,
        "A user's function of `suits_held` and `is_double` in every seat, over `benchmarks/baseline.c`. "
        f"{markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )


def _copies(bench: Bench) -> str:
    rows = []
    for name in _COPIED:
        copy = str(shutil.copy(built_in_files()[name], bench.scratch))
        hands = bench.hands_for(SHORT_SECONDS, [copy])
        bench.summary([name], hands=1)  # compiles
        pair = [bench.warm_rate_of([bot], hands=hands) for bot in (copy, name)]
        copied, original = in_turns(pair, bench.short_rounds)
        rows.append([f"`{name}`", *markdown.compared(copied, original)])
    return markdown.table(
        ["Bot", "Its file copied, hands/s", "Built in, hands/s", "Ratio"],
        rows,
        f"Six players. {markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )


def _built_in(bench: Bench) -> str:
    rules = {name: _PRESETS.get(name, "standard") for name in (_COPIED if bench.quick else built_in_files())}
    hands = {name: bench.hands_for(SHORT_SECONDS, [name], rules=rules[name]) for name in rules}
    rates = interleaved(
        [bench.warm_rate_of([name], rules=rules[name], hands=hands[name]) for name in rules], bench.rounds
    )
    return markdown.table(
        ["Bot", "Rules", "Hands", "Hands/s"],
        [
            [f"`{name}`", f"`{rules[name]}`", f"{hands[name]:,}", markdown.rate(rate)]
            for name, rate in zip(rules, rates, strict=True)
        ],
        f"The bot in all six seats. {markdown.short_runs(bench)} {markdown.medians(bench.rounds)}",
    )
