"""A tuning's summary, the object that `--json` prints, as tables for a terminal or a notebook."""

from collections.abc import Mapping
from typing import Any

from cyprus_sim._base import markup
from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.as_text import Column, Table, aligned, paragraph
from cyprus_sim._document.colors import own_color
from cyprus_sim._document.figures import decimals, gap_interval, hides_its_side, with_margin
from cyprus_sim._document.sparklines import curve_picture, html_table
from cyprus_sim._game.rules import Rules

Summary = Mapping[str, Any]

_KEYS = ("start", "result", "difference")
_FOOTNOTE = "± gives a 95% interval."


def tuning_text(summary: Summary) -> str:
    """Nothing in it depends on the clock or on the number of workers."""
    heading = "\n".join(paragraph(text, label, indent=8) for label, text in facts(summary).items())
    parts = [heading, parameter_table(summary), held_out_table(summary), paragraph(_verdict(summary))]
    return "\n\n".join(map(str, parts)) + f"\n{_FOOTNOTE}"


def tuning_html(summary: Summary) -> str:
    caption = "The score of each generation, in its interval. The dashed line is the start's, held out."
    return markup.cell_output(
        markup.finding(_verdict(summary)),
        curve_picture(
            summary["curve"], own_color(summary["bot"]), summary["held_out"]["start"]["mean"], caption
        ),
        html_table(held_out_table(summary)),
        html_table(parameter_table(summary)),
        markup.note(_FOOTNOTE),
        markup.facts(facts(summary)),
    )


def facts(summary: Summary) -> dict[str, str]:
    played = plural(summary["hands"], "hand")
    if summary["matches"] is not None:
        played = f"{plural(summary['matches'], 'match')} ({played})"
    return {
        "Rules": str(Rules(**summary["rules"])),
        "Tuned": f"{summary['bot']} for {summary['objective']}, against {listed(summary['fields'], 'and')}",
        "Played": f"{played}: {summary['generations']} generations of {summary['population']} candidates, "
        f"then {plural(summary['held_out']['deals'], 'held-out deal')}",
        "Seed": str(summary["seed"]),
    }


def parameter_table(summary: Summary) -> Table:
    rows = summary["parameters"]
    columns: list[Column] = [([key], [f"{row[key]:z.10g}" for row in rows]) for key in ("start", "result")]
    return Table("Parameters", "parameter", [row["parameter"] for row in rows], columns)


def held_out_table(summary: Summary) -> Table:
    overall = summary["held_out"]
    rows = overall["by_field"] + [{**overall, "field": "mean"}] * (len(summary["fields"]) > 1)
    unit = "Hands" if summary["matches"] is None else "Matches"
    title, scale = (f"{unit} won, %,", 100) if summary["objective"] == "wins" else ("Points per hand", 1)
    places = _places(summary, scale)
    columns: list[Column] = [
        ([key], aligned([with_margin(row[key], scale, places) for row in rows])) for key in _KEYS
    ]
    return Table(f"{title} on deals never trained on", "field", [row["field"] for row in rows], columns)


def _places(summary: Summary, scale: float) -> int:
    rows = [summary["held_out"], *summary["held_out"]["by_field"]]
    return decimals([row[key] for row in rows for key in _KEYS], scale)


def _verdict(summary: Summary) -> str:
    gain = summary["held_out"]["difference"]
    if gain["low"] > 0:
        verdict = "The result is better than the start."
    elif gain["high"] < 0:
        verdict = "The result is worse than the start: keep the start, or give a larger budget."
    else:
        verdict = "The result cannot be told from the start; a larger budget may find more."
    scale = 100 if summary["objective"] == "wins" else 1
    if hides_its_side(gain, places := _places(summary, scale), scale):
        verdict += f" It is close: the difference's 95% interval is {gap_interval(gain, places, scale)}."
    return verdict
