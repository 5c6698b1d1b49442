"""A tuning's summary, the object that `--json` prints, as tables for a terminal."""

from collections.abc import Mapping
from typing import Any

from cyprus_sim._analysis.text_tables import Column, aligned, decimals, paragraph, table, with_margin
from cyprus_sim._base.words import listed, plural
from cyprus_sim._game.rules import Rules

Summary = Mapping[str, Any]


def tuning_text(summary: Summary) -> str:
    """Nothing in it depends on the clock or on the number of workers."""
    return "\n\n".join([_heading(summary), _parameters(summary), _held_out(summary), _verdict(summary)])


def _heading(summary: Summary) -> str:
    played = plural(summary["hands"], "hand")
    if summary["matches"] is not None:
        played = f"{plural(summary['matches'], 'match')} ({played})"
    facts = {
        "Rules": str(Rules(**summary["rules"])),
        "Tuned": f"{summary['bot']} for {summary['objective']}, against {listed(summary['fields'], 'and')}",
        "Played": f"{played}: {summary['generations']} generations of {summary['population']} candidates, "
        f"then {plural(summary['held_out']['deals'], 'held-out deal')}",
        "Seed": str(summary["seed"]),
    }
    return "\n".join(paragraph(text, label, indent=8) for label, text in facts.items())


def _parameters(summary: Summary) -> str:
    rows = summary["parameters"]
    columns: list[Column] = [([key], [f"{row[key]:z.10g}" for row in rows]) for key in ("start", "result")]
    return table("Parameters", "parameter", [row["parameter"] for row in rows], columns)


def _held_out(summary: Summary) -> str:
    overall = summary["held_out"]
    rows = overall["by_field"] + [{**overall, "field": "mean"}] * (len(summary["fields"]) > 1)
    unit = "Hands" if summary["matches"] is None else "Matches"
    title, scale = (f"{unit} won, %,", 100) if summary["objective"] == "wins" else ("Points per hand", 1)
    keys = ("start", "result", "difference")
    places = decimals([row[key] for row in rows for key in keys], scale)
    columns: list[Column] = [
        ([key], aligned([with_margin(row[key], scale, places) for row in rows])) for key in keys
    ]
    return table(f"{title} on deals never trained on", "field", [row["field"] for row in rows], columns)


def _verdict(summary: Summary) -> str:
    gain = summary["held_out"]["difference"]
    if gain["low"] > 0:
        verdict = "The result is better than the start."
    elif gain["high"] < 0:
        verdict = "The result is worse than the start: keep the start, or give a larger budget."
    else:
        verdict = "The result cannot be told from the start; a larger budget may find more."
    return f"{verdict}\n± gives a 95% interval."
