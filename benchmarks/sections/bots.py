"""Bots of one's own, and the built-in bots."""

import shutil
from functools import partial

from benchmarks import markdown
from benchmarks.bench import Bench, interleaved, rate_of, tournament
from cyprus_sim._bots.finding import built_in_files

_OWN_BOT = """\
import cyprus_sim as cy

@cy.strategy
def two_features(view, move):
    return cy.features.suits_held(view, move) + 2 * cy.features.is_double(view, move)
"""
_LEAST_RATIO, _AIM = 0.28, 0.5
_COPIED = ("heavy-first", "end-tracking", "textbook")
_LEAST_COPY_RATIO = 0.9  # equal, but for the noise of timing
_PRESETS = {"partner": "team", "point-grabber": "scoring"}
_FEWEST_HANDS, _ENOUGH_SECONDS = 100, 0.3


def measure(bench: Bench) -> str:
    return "\n\n".join([_own_function(bench), _copies(bench), _built_in(bench)])


def _own_function(bench: Bench) -> str:
    file, rows = bench.scratch / "two_features.py", []
    file.write_text(_OWN_BOT, encoding="utf-8")
    for players in bench.table_sizes:
        ours = rate_of([str(file)], players=players, hands=bench.hands)
        baseline, rate = interleaved([partial(bench.baseline_rate, players), ours], bench.rounds)
        figures = [f"{rate:,.0f}", f"{baseline:,.0f}", f"{rate / baseline:.2f}"]
        rows.append([players, *figures, markdown.at_least(rate / baseline, _LEAST_RATIO), _AIM])
    return markdown.table(
        ["Players", "Hands/s", "C, hands/s", "Ratio", "Target", "Aim"],
        rows,
        "A user's function of `suits_held` and `is_double` in every seat, over `benchmarks/baseline.c`: "
        f"{bench.hands:,} hands, one worker. {markdown.medians(bench.rounds)}",
    )


def _copies(bench: Bench) -> str:
    rows = []
    for name in _COPIED:
        copy = shutil.copy(built_in_files()[name], bench.scratch)
        original, copied = interleaved(
            [rate_of([bot], hands=bench.hands) for bot in (name, str(copy))], bench.rounds
        )
        figures = [f"{original:,.0f}", f"{copied:,.0f}", f"{copied / original:.2f}"]
        rows.append([f"`{name}`", *figures, markdown.at_least(copied / original, _LEAST_COPY_RATIO)])
    return markdown.table(
        ["Bot", "Built in, hands/s", "Its file copied, hands/s", "Ratio", "Target"],
        rows,
        f"Six players, {bench.hands:,} hands, one worker. {markdown.medians(bench.rounds)}",
    )


def _built_in(bench: Bench) -> str:
    rows = []
    for name in _COPIED if bench.quick else built_in_files():
        rules = _PRESETS.get(name, "standard")
        hands = _hands_for(name, rules, bench)
        (rate,) = interleaved([rate_of([name], rules=rules, hands=hands)], bench.rounds)
        rows.append([f"`{name}`", f"`{rules}`", f"{hands:,}", f"{rate:,.0f}"])
    return markdown.table(
        ["Bot", "Rules", "Hands", "Hands/s"],
        rows,
        f"The bot in all six seats, one worker. {markdown.medians(bench.rounds)}",
    )


def _hands_for(name: str, rules: str, bench: Bench) -> int:
    """The usual number, unless trials show a bot so slow that far fewer are enough."""
    for hands in (_FEWEST_HANDS, 100 * _FEWEST_HANDS):
        if (
            hands < bench.hands
            and hands / tournament([name], rules=rules, hands=hands).rate > _ENOUGH_SECONDS
        ):
            return 10 * hands
    return bench.hands
