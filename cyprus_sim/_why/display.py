"""The `why` of a comparison's summary, in plain words."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural
from cyprus_sim._document.as_text import Table, aligned, paragraph
from cyprus_sim._document.figures import Summary, decimals, interval, number, with_margin
from cyprus_sim._why.result import is_clear, leading_kinds

_SCALES = {"wins": 100, "points": 1}
_UNITS = {"wins": "percentage points of hands won", "points": "points per hand"}
_MOST_RICHEST = 4
_NEARLY_ALL = 0.99  # of the disagreements: a kind that fits so many is the whole story
_SURE = 3.5  # standard errors, as one of many kinds is picked
_TO_ADVISE = (
    'To value every move of an example, give its "record" to cyprus advise. '
    "It is in --json, and with --out in why_examples.csv."
)
_PHASES = {
    "lead": "at the lead",
    "cross": "while the arms are started",
    "middle": "in the middle of the hand",
    "endgame": "once someone is down to two tiles",
}


def why_text(summary: Summary) -> str:
    if not summary["why"]["disagreements"]:
        return paragraph(agreement(summary))
    parts = [
        paragraph(" ".join(finding(summary))),
        paragraph(" ".join(basis(summary))),
        *(_gains_first(gain_table(summary, *each)) for each in breakdowns(summary)),
        *(_example(summary, each) for each in summary["why"]["examples"]),
        *([paragraph(_TO_ADVISE)] if summary["why"]["examples"] else []),
    ]
    return "\n\n".join(parts)


def agreement(summary: Summary) -> str:
    """All there is to say of bots that never disagree."""
    why = summary["why"]
    a, b = (bot["name"] for bot in summary["bots"])
    hands, decisions = plural(why["hands"], "hand"), plural(why["decisions"], "decision")
    return f"Why: {a} and {b} never disagree, in {decisions} of {hands}."


def breakdowns(summary: Summary) -> list[tuple[str, str, Sequence[Summary]]]:
    """Each table's title, the key that names a row, and the rows."""
    why = summary["why"]
    by_kind = (
        f"A's gain by kind of move, in {_UNITS[summary['objective']]}. "
        "A disagreement counts in the first row that it fits."
    )
    richest, overlapping = _richest(why), "Kinds that bring more than their share of the gain. These overlap."
    return [
        (by_kind, "kind", why["by_kind"]),
        *([(overlapping, "kind", richest)] if richest else []),
        ("A's gain by phase of the hand", "phase", why["by_phase"]),
    ]


def _richest(why: Summary) -> list[Summary]:
    """The kinds that most exceed the gain that their number alone would bring. Of two alike, the plainer."""
    total = why["total"]
    found: dict[float, Summary] = {}
    for row in why["by_feature"] if is_clear(total) else ():
        due = total["mean"] * row["disagreements"] / why["disagreements"]
        if (excess := math.copysign(1, due) * (row["mean"] - due)) > _SURE * row["se"]:
            found.setdefault(excess, row)
    return [found[excess] for excess in sorted(found, reverse=True)[:_MOST_RICHEST]]


def finding(summary: Summary) -> Iterator[str]:
    why, scale = summary["why"], _SCALES[summary["objective"]]
    total, kinds, unit = why["total"], leading_kinds(why), _UNITS[summary["objective"]]
    sign, places = -1 if total["mean"] < 0 else 1, _places(summary)
    if not is_clear(total) or (_has_no_new_deals(summary) and not is_clear(summary["difference"])):
        yield "Why: these hands show no clear gain for either bot."
        if kinds:
            commonest = max(kinds, key=lambda row: row["disagreements"])
            yield f"In {_share(commonest, why)}% of their disagreements, {commonest['kind']}."
        return
    ahead, whole = "A" if sign > 0 else "B", number(abs(total["mean"]), places, scale)
    if kinds and is_clear(kinds[0]) and kinds[0]["mean"] * sign > 0:
        part = number(abs(kinds[0]["mean"]), places, scale)
        yield f"Why: {ahead} gains most where {kinds[0]['kind']}."
        yield f"That is {_share(kinds[0], why)}% of their disagreements,"
        of = ", more than" if abs(kinds[0]["mean"]) > abs(total["mean"]) and part != whole else " of"
        yield f"and worth {part}{of} {ahead}'s lead of {whole} {unit}."
        if kinds[0]["disagreements"] < _NEARLY_ALL * why["disagreements"]:
            for row in _richest(why)[:1]:
                if row["kind"] != kinds[0]["kind"]:
                    yield f"It matters most whether {row['kind']}."
    else:
        yield f"Why: {ahead} leads by {whole} {unit}, but no kind of move stands out in these hands."
    phase = max(why["by_phase"], key=lambda row: sign * row["mean"])
    if is_clear(phase):
        yield f"The largest part comes {_PHASES[phase['phase']]}."


def basis(summary: Summary) -> Iterator[str]:
    a, b = (bot["name"] for bot in summary["bots"])
    why, objective, gap = summary["why"], summary["objective"], summary["difference"]
    total, scale, places = why["total"], _SCALES[objective], _places(summary)
    yield f"In {plural(why['hands'], 'hand')} of {a} (A), {b} (B) would play otherwise at"
    yield f"{why['disagreements']:,} of {plural(why['decisions'], 'decision')}."
    yield f"Both moves were played on by B, and the gains add up to {_signed(total, scale, places)}."
    if summary["matches"] is not None:
        yield "This explains single hands with no score yet, and not the matches that were compared."
    elif gap["low"] is not None:
        found = number(gap["mean"], places, scale, sign="+")
        yield f"The comparison found {found}, with an interval of {interval(gap, places, scale)}."
        if _has_no_new_deals(summary):
            yield "Its deals are used here, so this is no second test of it."
        if total["low"] is not None and (total["low"] > gap["high"] or total["high"] < gap["low"]):
            yield "They differ by more than their errors: repeat with another seed, and try cyprus check."


def _has_no_new_deals(summary: Summary) -> bool:
    return summary["matches"] is None and bool(summary["why"]["deals"] <= summary["deals"])


def _places(summary: Summary) -> int:
    return max(decimals([summary["why"]["total"]], _SCALES[summary["objective"]]), 1)


def _share(row: Summary, why: Summary) -> str:
    """In percent; 0 and 100 only when exact."""
    share = 100 * row["disagreements"] / why["disagreements"]
    return "<1" if share < 1 else ">99" if 99 < share < 100 else f"{share:.0f}"


def _signed(figure: Summary, scale: float, places: int | None = None) -> str:
    text = with_margin(figure, scale, places)
    return text if text.startswith("-") else f"+{text}"


def gain_table(summary: Summary, title: str, key: str, rows: Sequence[Summary]) -> Table:
    why, scale = summary["why"], _SCALES[summary["objective"]]
    places = _places(summary)
    gains = aligned([_signed(row, scale, places) for row in rows])
    shares = [f"{_share(row, why)}%" for row in rows]
    return Table(title, key, [row[key] for row in rows], [(["gain"], gains), (["cases"], shares)])


def _gains_first(table: Table) -> str:
    """The labels are sentences, and so go last."""
    title, key, labels, ((_, gains), (_, shares)) = table
    cells = zip(gains, shares, labels, strict=True)
    width = max(map(len, gains))
    lines = [
        f"{gain:>{width}}  {share:>5}  {label}" for gain, share, label in [("gain", "cases", key), *cells]
    ]
    return "\n".join([paragraph(title), lines[0], "-" * max(map(len, lines)), *lines[1:]])


def example_parts(summary: Summary, example: Summary) -> tuple[str, list[str], str]:
    """A title, the lines of the position, and what the moves are worth."""
    objective = summary["objective"]
    unit = "percentage points of the chance to win" if objective == "wins" else "points"
    a, b = (example[bot].partition(" on ")[0] if example["phase"] == "lead" else example[bot] for bot in "ab")
    verdict = (
        f"A plays {a}, B plays {b}. Over {plural(example['samples'], 'sample')} of the hidden tiles, "
        f"A's move is worth {_signed(example, _SCALES[objective])} {unit}."
    )
    return f"Example: {example['kind']}", example["picture"].splitlines(), verdict


def _example(summary: Summary, example: Summary) -> str:
    title, lines, verdict = example_parts(summary, example)
    picture = textwrap.indent("\n".join(map(printable, lines)), "  ")
    return "\n".join([paragraph(title), picture, paragraph(verdict, indent=2)])
