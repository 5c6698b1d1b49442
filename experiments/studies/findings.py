"""From effects to verdicts. No verdict is written anywhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from experiments.studies.effects import Effect

Effects: TypeAlias = Mapping[Any, Effect]  # by a label, which is a table size where it is a number

YES, REVERSE, NO_GAP, UNSETTLED = "yes", "no, the reverse", "no difference", "unsettled"
MARGIN = 0.1  # in percentage points, as for `compare`
_SHOWN = 3


@dataclass(frozen=True)
class Finding:
    question: str
    verdict: str
    effect: str


Section: TypeAlias = tuple[list[Finding], list[object]]  # a part of a page


@dataclass(frozen=True)
class Page:
    title: str
    findings: Sequence[Finding]
    body: Sequence[object]  # what `cy.report` takes: text, tables and figures


def answer(effect: Effect, comparisons: int, margin: float) -> str:
    """To "is it above zero?". An interval within the margin is no difference, even if it leaves out zero."""
    low, high = effect.mean - effect.reach(comparisons), effect.mean + effect.reach(comparisons)
    if -margin < low and high < margin:
        return NO_GAP
    return YES if low > 0 else REVERSE if high < 0 else UNSETTLED


def claim(
    question: str,
    effects: Effects,
    unit: str = "",
    margin: float = MARGIN,
    shown: Effects | None = None,
) -> Finding:
    """That every effect is above zero. With `shown`, those figures are given in place of the effects."""
    answers = {label: answer(effect, len(effects), margin) for label, effect in effects.items()}
    if shown:
        answers = {label: each.replace(REVERSE, "no") for label, each in answers.items()}
    return Finding(question, verdict(answers), effects_text(shown or effects, unit, signed=not shown))


def measure(question: str, effects: Effects, unit: str) -> Finding:
    """A question that asks how much, not whether."""
    return Finding(question, "Measured", effects_text(effects, unit, signed=False))


def verdict(answers: Mapping[Any, str]) -> str:
    groups = {each: [label for label in answers if answers[label] == each] for each in answers.values()}
    parts = [each if len(groups) == 1 else f"{each} {_where(labels)}" for each, labels in groups.items()]
    text = "; ".join(parts)
    return text[0].upper() + text[1:]


def effects_text(effects: Effects, unit: str, signed: bool = True) -> str:
    """Of many table sizes, only the smallest, six and the largest; the study's page has the rest."""
    labels = list(effects)
    if len(labels) > _SHOWN and all(isinstance(label, int) for label in labels):
        labels = [label for label in labels if label in (labels[0], 6, labels[-1])]
    parts = [f"{effects[label].text(signed)} {_where([label])}" for label in labels]
    text = ", ".join([parts[0], *(part.removesuffix(" players") for part in parts[1:])])
    return f"{unit[0].upper()}{unit[1:]}: {text}" if unit else text


def _where(labels: Sequence[Any]) -> str:
    if not isinstance(labels[0], int):
        return f"with {', '.join(labels)}"
    if len(labels) > 2 and list(labels) == list(range(labels[0], labels[-1] + 1)):
        return f"at {labels[0]} to {labels[-1]} players"
    return f"at {', '.join(map(str, labels))} players"
