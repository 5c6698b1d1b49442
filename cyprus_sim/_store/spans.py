"""A span: a range of deals with its sums. Spans never change, so Ctrl-C cannot leave one half merged."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import SumsLayout

_POINTS_PER_HAND = 5  # a low guess at what a match's winner gains


@dataclass(frozen=True)
class Span:
    deals: range
    sums: Sums
    seconds: float  # its share of the run's wall time
    is_job: bool = False  # played in one piece, and so quick to replay
    ends_step: bool = False  # the run looked at its sums here, as a comparison does at each checkpoint


def total(layout: SumsLayout, spans: Iterable[Span]) -> Sums:
    sums = Sums.empty(layout)
    for span in spans:
        sums += span.sums
    return sums


def less(whole: Sums, part: Sums) -> Sums:
    values = list(map(operator.sub, whole.values, part.values))
    histograms = whole.histograms - part.histograms
    return Sums(whole.layout, whole.deals - part.deals, values, histograms, split=whole.split - part.split)


def with_merged(spans: Sequence[Span], new: Span) -> list[Span]:
    """The spans and the new one, joined to its neighbours unless a job or a step's end is to be kept."""
    before = [span for span in spans if _may_join(span, new)]
    after = [span for span in spans if _may_join(new, span)]
    row = [*before, new, *after]
    if len(row) > 1:
        deals = range(row[0].deals.start, row[-1].deals.stop)
        seconds = sum(span.seconds for span in row)
        new = Span(deals, total(new.sums.layout, row), seconds, ends_step=row[-1].ends_step)
    return [*(span for span in spans if span.deals.start not in new.deals), new]


def _may_join(first: Span, second: Span) -> bool:
    return first.deals.stop == second.deals.start and not (first.is_job or second.is_job or first.ends_step)


def gaps(covered: Iterable[range], within: range) -> list[range]:
    """The deals of `within` that none of the ranges holds."""
    found = []
    start = within.start
    for deals in sorted(covered, key=lambda deals: deals.start):
        found.append(range(start, min(deals.start, within.stop)))
        start = max(start, deals.stop)
    return [gap for gap in [*found, range(start, within.stop)] if gap]


def most_hands_in_a_game(design: Design) -> int:
    """A high guess, to bound what is kept of a range of deals."""
    hands_per_match = design.rules.rounds or ((design.rules.target or 0) // _POINTS_PER_HAND + 1)
    return hands_per_match if design.in_matches else 1


def deals_text(deals: range) -> str:
    return f"deal {deals.start:,}" if len(deals) == 1 else f"deals {deals.start:,} to {deals[-1]:,}"
