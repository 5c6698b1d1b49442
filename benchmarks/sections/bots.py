"""The built-in bots, copies of their files, and bots that call them."""

import shutil

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns, interleaved
from cyprus_sim._bots.finding import built_in_files

_COPIED = ("heavy-first", "end-tracking", "textbook")
_CALLED = ("rules-of-thumb", "tuned", "expert")
_CALLER = """
import cyprus_sim as cy

inner = cy.bot({name!r})


@cy.strategy
def caller(view, move):
    return inner(view, move)
"""
_PRESETS = {"partner": "team", "point-grabber": "scoring"}


def measure(bench: Bench) -> str:
    return "\n\n".join([_copies(bench), _called(bench), _built_in(bench)])


def _copies(bench: Bench) -> str:
    copies = {name: str(shutil.copy(built_in_files()[name], bench.scratch)) for name in _COPIED}
    return _beside_built_in(bench, copies, "Its file copied")


def _called(bench: Bench) -> str:
    callers = {}
    for name in _CALLED[:1] if bench.quick else _CALLED:
        path = bench.scratch / f"calls_{name}.py"
        path.write_text(_CALLER.format(name=name), encoding="utf-8")
        callers[name] = str(path)
    return _beside_built_in(bench, callers, "Called by another")


def _beside_built_in(bench: Bench, files: dict[str, str], heading: str) -> str:
    """`files` has a bot that plays as each built-in one does."""
    rows = []
    for name, copy in files.items():
        hands = bench.hands_for(SHORT_SECONDS, [copy])
        bench.summary([name], hands=1)  # compiles
        pair = [bench.warm_rate_of([bot], hands=hands) for bot in (copy, name)]
        copied, original = in_turns(pair, bench.short_rounds)
        rows.append([f"`{name}`", *markdown.compared(copied, original)])
    return markdown.table(
        bench,
        ["Bot", f"{heading}, hands/s", "Built in, hands/s", "Ratio"],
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
