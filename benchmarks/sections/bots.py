"""The built-in bots, and copies of their files."""

import shutil

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns, interleaved
from cyprus_sim._bots.finding import built_in_files

_COPIED = ("heavy-first", "end-tracking", "textbook")
_PRESETS = {"partner": "team", "point-grabber": "scoring"}


def measure(bench: Bench) -> str:
    return "\n\n".join([_copies(bench), _built_in(bench)])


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
        bench,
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
        bench,
        ["Bot", "Rules", "Hands", "Hands/s"],
        [
            [f"`{name}`", f"`{rules[name]}`", f"{hands[name]:,}", markdown.rate(rate)]
            for name, rate in zip(rules, rates, strict=True)
        ],
        f"The bot in all six seats. {markdown.short_runs(bench)} {markdown.medians(bench.rounds)}",
    )
