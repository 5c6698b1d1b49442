"""Summaries in a notebook: the terminal's words and tables, with a small picture and the rest folded away."""

from cyprus_sim._advice import display as advice_text
from cyprus_sim._base import markup
from cyprus_sim._compare import display as comparison_text
from cyprus_sim._document.colors import GREY, colors, own_color
from cyprus_sim._document.figures import Summary
from cyprus_sim._document.sparklines import curve_picture, html_table, interval_pictures
from cyprus_sim._game.rules import Rules
from cyprus_sim._tournament import display as text
from cyprus_sim._tournament.summary import best_first
from cyprus_sim._why import display as why_text

_LARGEST_LEAGUE = 16  # bots, beyond which the matrix is too large to show unasked
_GOOD_MOVE = "#009e73"


def tournament_html(summary: Summary) -> str:
    rules, bots = Rules(**summary["rules"]), best_first(summary)
    color = colors(bot["name"] for bot in bots)
    pictures = interval_pictures(
        [bot["win_rate"] for bot in bots], [color[bot["name"]] for bot in bots], [summary["par"]] * len(bots)
    )
    rates, *others = text.tournament_tables(summary, rules, with_league=len(bots) <= _LARGEST_LEAGUE)
    return markup.cell_output(
        html_table(rates, pictures, "the line is par"),
        markup.facts(text.facts(summary, rules)),
        markup.folded("More tables", *map(html_table, others), markup.note(text.footnote(summary))),
    )


def comparison_html(summary: Summary) -> str:
    caption = "A minus B at each checkpoint, in its interval. The dashed line is zero."
    return markup.cell_output(
        markup.finding(comparison_text.verdict(summary)),
        markup.paragraph(comparison_text.gap_sentences(summary)),
        curve_picture(summary["checkpoints"], own_color(summary["bots"][0]["name"]), 0, caption),
        html_table(comparison_text.scores(summary)),
        markup.facts(text.facts(summary, Rules(**summary["rules"]))),
        *(_why(summary) if "why" in summary else []),
    )


def why_html(summary: Summary) -> str:
    return markup.cell_output(*_why(summary))


def _why(summary: Summary) -> list[str]:
    if not summary["why"]["disagreements"]:
        return [markup.paragraph(why_text.agreement(summary))]
    color = colors(bot["name"] for bot in summary["bots"])
    a, b = (color[bot["name"]] for bot in summary["bots"])
    by_kind, *others = (
        html_table(
            why_text.gain_table(summary, title, key, rows),
            interval_pictures(rows, [b if row["mean"] < 0 else a for row in rows], [0] * len(rows)),
            "the line is zero",
        )
        for title, key, rows in why_text.breakdowns(summary)
    )
    for example in summary["why"]["examples"]:
        title, lines, verdict = why_text.example_parts(summary, example)
        position = "\n".join(map(markup.text, lines))
        others += [markup.finding(title), f"<pre>{position}</pre>", markup.paragraph(verdict)]
    return [
        markup.paragraph(" ".join(why_text.finding(summary))),
        by_kind,
        markup.note(" ".join(why_text.basis(summary))),
        markup.folded("More tables, and examples", *others),
    ]


def advice_html(summary: Summary) -> str:
    rows, objective = summary["moves"], summary["objective"]
    pictures = interval_pictures(
        [row[objective] for row in rows], [GREY if row["is_worse"] else _GOOD_MOVE for row in rows]
    )
    return markup.cell_output(
        markup.finding(advice_text.finding(summary, space=" ")),
        html_table(advice_text.move_table(summary), pictures, objective),
        markup.note(advice_text.assumptions(summary)),
        markup.folded("What the others lack", html_table(advice_text.lack_table(summary))),
    )
