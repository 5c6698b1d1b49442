"""What a tuning shows, from its summary."""

from collections.abc import Iterator

from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.blocks import Appendix, Block, Facts, Finding, Note, Plot, Section, Table
from cyprus_sim._document.figures import (
    Summary,
)
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out import display as held_out
from cyprus_sim._tuning import drawing


def blocks(summary: Summary) -> Iterator[Block]:
    sketch = held_out.sketch(summary, "The score of each generation, in its interval.")
    curve = held_out.curve_table(summary, "The centre of each generation, on training deals")
    gain: list[Block] = [
        Plot("tuning", lambda ax: drawing.tuning(ax, summary), sketch),
        held_out.table(summary),
        Finding(held_out.verdict(summary)),
        Note("± gives a 95% interval."),
        Appendix("Every generation", [curve]),
    ]
    yield _facts(summary)
    yield Section("The tuned bot", [_parameters(summary)])
    yield Section("The gain", gain)


def _facts(summary: Summary) -> Facts:
    played = held_out.played(summary)
    search = f"{summary['generations']} generations of {summary['population']} candidates"
    by_label = {
        "Rules": str(Rules(**summary["rules"])),
        "Tuned": f"{summary['bot']} for {summary['objective']}, against {listed(summary['fields'], 'and')}",
        "Played": f"{played}: {search}, then {plural(summary['held_out']['deals'], 'held-out deal')}",
        "Seed": str(summary["seed"]),
    }
    return Facts(by_label)


def _parameters(summary: Summary) -> Table:
    rows = summary["parameters"]
    columns = [([key], [f"{row[key]:z.10g}" for row in rows]) for key in ("start", "result")]
    labels = [row["parameter"] for row in rows]
    return Table("parameters", "Parameters", "parameter", labels, columns, lambda: tidy(rows))
