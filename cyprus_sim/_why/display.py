"""What the `why` of a comparison's summary shows."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import Block, Code, Collapsed, Intervals, Note, Paragraph, Section, Table
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Figure, Summary, decimals, interval, number, with_margin
from cyprus_sim._document.tidy import tidy
from cyprus_sim._stats.objective import PERCENT, WINS, objective_of
from cyprus_sim._why.summary import is_clear, leading_kinds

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


class Called(NamedTuple):
    """What the two bots are called: letters in a terminal, which is narrow, and their names in a report."""

    a: str
    b: str

    def kind(self, row: Summary) -> str:
        """A kind of move, which is stored with letters."""
        return re.sub(r"\b[AB]\b", lambda letter: self.a if letter[0] == "A" else self.b, row["kind"])


LETTERS = Called("A", "B")


def by_name(summary: Summary) -> Called:
    return Called(*(bot["name"] for bot in summary["bots"]))


def blocks(summary: Summary, called: Called = LETTERS) -> Iterator[Block]:
    why = summary["why"]
    if not why["disagreements"]:
        yield Section("Why", [Paragraph(agreement(summary), "Why")])
        return
    unit = objective_of(summary).unit_of("hands won")
    title = f"{called.a}'s {_gain_word(summary)} by kind of move, in {unit}."
    title += " A disagreement counts in the first row that it fits."
    by_kind = _gains(summary, "why_by_kind", title, "kind", why["by_kind"], called)
    reasons = Paragraph(" ".join(finding(summary, called)), "Why")
    yield Section("Why", [reasons, Note(" ".join(_basis(summary, called))), by_kind])

    title = f"{called.a}'s {_gain_word(summary)} by phase of the hand"
    tables = [_gains(summary, "why_by_phase", title, "phase", why["by_phase"], called)]
    if richest := _richest(why):
        title = "Kinds that bring more than their share of the gain. These overlap."
        tables.insert(0, _gains(summary, "why_by_feature", title, "kind", richest, called))
    yield Section("The gain in other ways", tables, is_folded=True)
    if examples := [_example(summary, example, called) for example in why["examples"]]:
        yield Section("Examples", [*examples, Note(_TO_ADVISE)], is_folded=True)


def agreement(summary: Summary) -> str:
    """All there is to say of bots that never disagree."""
    why = summary["why"]
    a, b = (bot["name"] for bot in summary["bots"])
    decisions = plural(why["decisions"], "decision")
    return f"{a} and {b} never disagree, in {decisions} of {plural(why['hands'], 'hand')}."


def finding(summary: Summary, called: Called = LETTERS) -> Iterator[str]:
    """The sentences that follow "Why:". The first can stand alone."""
    why = summary["why"]
    total = why["total"]
    kinds = leading_kinds(why)
    if not is_clear(total) or (_has_no_new_deals(summary) and not is_clear(summary["difference"])):
        yield "these hands show no clear gain for either bot."
        if kinds:
            commonest = max(kinds, key=lambda row: row["disagreements"])
            yield f"In {_share(commonest, why)}% of their disagreements, {called.kind(commonest)}."
        return
    sign = -1 if total["mean"] < 0 else 1
    ahead = called.a if _favours_a(summary, total) else called.b
    lead = f"{_size(summary, total)} {objective_of(summary).unit_of('hands won')}"
    if kinds and is_clear(kinds[0]) and kinds[0]["mean"] * sign > 0:
        first = kinds[0]
        worth = _size(summary, first)
        exceeds_lead = abs(first["mean"]) > abs(total["mean"]) and worth != _size(summary, total)
        where = called.kind(first)
        if called != LETTERS and where.startswith(f"{ahead} "):
            where = f"it{where.removeprefix(ahead)}"
        yield f"{ahead} gains most where {where}."
        yield f"That is {_share(first, why)}% of their disagreements,"
        yield f"and worth {worth}{', more than' if exceeds_lead else ' of'} {ahead}'s lead of {lead}."
        richest = _richest(why) if first["disagreements"] < _NEARLY_ALL * why["disagreements"] else []
        if richest and richest[0]["kind"] != first["kind"]:
            yield f"It matters most whether {called.kind(richest[0])}."
    else:
        yield f"{ahead} leads by {lead}, but no kind of move stands out in these hands."
    phase = max(why["by_phase"], key=lambda row: sign * row["mean"])
    if is_clear(phase):
        yield f"The largest part comes {_PHASES[phase['phase']]}."


def _gain_word(summary: Summary) -> str:
    """For A's outcome less B's."""
    return "extra penalty" if objective_of(summary).fewer_is_better else "gain"


def _favours_a(summary: Summary, gain: Figure) -> bool:
    return bool(objective_of(summary).sign * gain["mean"] >= 0)


def _richest(why: Summary) -> list[Summary]:
    """The kinds that most exceed the gain that their number alone would bring. Of two alike, the plainer."""
    if not is_clear(why["total"]):
        return []
    by_excess: dict[float, Summary] = {}
    for row in why["by_feature"]:
        due = why["total"]["mean"] * row["disagreements"] / why["disagreements"]
        excess = math.copysign(1, due) * (row["mean"] - due)
        if excess > _SURE * row["se"]:
            by_excess.setdefault(excess, row)
    return [by_excess[excess] for excess in sorted(by_excess, reverse=True)[:_MOST_RICHEST]]


def _basis(summary: Summary, called: Called) -> Iterator[str]:
    """Where the gains come from, and how their total compares with the comparison's own difference."""
    a, b = by_name(summary)
    if called == LETTERS:
        a, b = f"{a} (A)", f"{b} (B)"
    why, gap = summary["why"], summary["difference"]
    total = why["total"]
    scale, places = _digits(summary)
    yield f"In {plural(why['hands'], 'hand')} of {a}, {b} would play otherwise at"
    yield f"{why['disagreements']:,} of {plural(why['decisions'], 'decision')}."
    parts = f"{called.a}'s extra penalties" if objective_of(summary).fewer_is_better else "the gains"
    whole = with_margin(total, scale, places, "+")
    yield f"Both moves were played on by {called.b}, and {parts} add up to {whole}."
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


def _digits(summary: Summary) -> tuple[int, int]:
    """The scale and the decimal places of every gain."""
    scale = objective_of(summary).scale
    return scale, max(decimals([summary["why"]["total"]], scale), 1)


def _size(summary: Summary, gain: Figure) -> str:
    scale, places = _digits(summary)
    return number(abs(gain["mean"]), places, scale)


def _share(row: Summary, why: Summary) -> str:
    """The row's share of the disagreements, in percent. It reads 100 only when it is."""
    share = PERCENT * row["disagreements"] / why["disagreements"]
    if share < 1:
        return "<1"
    return ">99" if 99 < share < 100 else f"{share:.0f}"


def _gains(
    summary: Summary, name: str, title: str, key: str, rows: Sequence[Summary], called: Called
) -> Table:
    scale, places = _digits(summary)
    columns = [
        ([_gain_word(summary)], [with_margin(row, scale, places, sign="+") for row in rows]),
        (["cases"], [f"{_share(row, summary['why'])}%" for row in rows]),
    ]
    a, b = (bot["name"] for bot in summary["bots"])
    color = colors([a, b])
    gainers = [color[a if _favours_a(summary, row) else b] for row in rows]
    intervals = Intervals("the line is zero", rows, gainers, [0] * len(rows))
    labels = [called.kind(row) if key == "kind" else row[key] for row in rows]
    return Table(name, title, key, labels, columns, lambda: tidy(rows), intervals, has_sentences=True)


def _example(summary: Summary, example: Summary, called: Called) -> Collapsed:
    objective = objective_of(summary)
    unit = objective.unit_of("the chance to win") if objective == WINS else "points"
    a, b = example["a"], example["b"]
    if example["phase"] == "lead":  # a lead covers no end, so its tile says it all
        a, b = a.split()[0], b.split()[0]
    size = with_margin(example, objective.scale, sign="+")
    value = f"changes its penalty by {size}" if objective.fewer_is_better else f"is worth {size}"
    worth = (
        f"{called.a} plays {a}, {called.b} plays {b}. "
        f"Over {plural(example['samples'], 'sample')} of the hidden tiles, {called.a}'s move {value} {unit}."
    )
    return Collapsed(f"Example: {called.kind(example)}", [Code(example["picture"]), Paragraph(worth)])
