"""From effects to verdicts and sentences. No verdict is written anywhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cyprus_sim._base.words import listed
from experiments.studies.effects import Effect

Effects: TypeAlias = Mapping[Any, Effect]  # by a label, which is a table size where it is a number

YES, REVERSE, NO_GAP, UNSETTLED = "yes", "no, the reverse", "no difference", "unsettled"
SLIGHTLY, SLIGHTLY_NOT = "slightly", "slightly the reverse"
_SCALE = [REVERSE, SLIGHTLY_NOT, NO_GAP, SLIGHTLY, YES]
NO = "no"  # to "is it most?"
MARGIN = 0.1  # in percentage points, as for `compare`
HANDS_WON, MATCHES_WON = "Change in hands won, percentage points", "Change in matches won, percentage points"
_SHOWN = 3


@dataclass(frozen=True)
class Finding:
    question: str
    verdict: str
    quantity: str
    figures: str


Section: TypeAlias = tuple[list[Finding], list[object]]  # a part of a page


@dataclass(frozen=True)
class Picture:
    name: str
    svg: str


@dataclass(frozen=True)
class Page:
    title: str
    about: str  # one line, for the list of studies
    findings: Sequence[Finding]
    body: Sequence[object]  # pictures, and what `cy.report` takes: text, tables and figures
    headlines: Sequence[str] = ()  # its findings for the front page, in plain sentences


def joined(sections: Sequence[Section]) -> Section:
    findings = [finding for some, _ in sections for finding in some]
    return findings, [item for _, body in sections for item in body]


def answer(effect: Effect, comparisons: int, margin: float) -> str:
    """To "is it above zero?". An interval within the margin is at most a slight difference."""
    low, high = effect.mean - effect.reach(comparisons), effect.mean + effect.reach(comparisons)
    if -margin < low and high < margin:
        return SLIGHTLY if low > 0 else SLIGHTLY_NOT if high < 0 else NO_GAP
    return YES if low > 0 else REVERSE if high < 0 else UNSETTLED


def answers(effects: Effects, margin: float = MARGIN, lower: bool = False) -> dict[Any, str]:
    """To "is each above zero?", or with `lower`, below it. The intervals hold together."""
    return {label: answer(-each if lower else each, len(effects), margin) for label, each in effects.items()}


def claim(
    question: str, effects: Effects, quantity: str = HANDS_WON, margin: float = MARGIN, lower: bool = False
) -> Finding:
    """That the quantity rises or, with `lower`, falls. Either way its figures keep their own sign."""
    return Finding(question, verdict(answers(effects, margin, lower)), quantity, effects_text(effects))


def most(shares: Effects) -> dict[Any, str]:
    """To "is each percentage over one half?"."""
    over_half = answers({label: share - Effect(50) for label, share in shares.items()}, margin=0)
    return {label: each.replace(REVERSE, NO) for label, each in over_half.items()}


def claim_of_most(question: str, shares: Effects, quantity: str) -> Finding:
    return Finding(question, verdict(most(shares)), quantity, effects_text(shares, signed=False))


def claims_of_most(question: str, by_bot: Mapping[str, Effects], quantity: str) -> list[Finding]:
    rows = [claim_of_most(f"{question} ({bots})", shares, quantity) for bots, shares in by_bot.items()]
    return [*rows, dependence({bots: most(shares) for bots, shares in by_bot.items()})]


def measure(question: str, effects: Effects, quantity: str) -> Finding:
    """A question that asks how much, not whether."""
    return Finding(question, "Measured", quantity, effects_text(effects, signed=False))


def depends(by_bot: Mapping[str, Mapping[Any, str]]) -> list[Any]:
    """The labels at which two bots' settled answers conflict. A slight one agrees with its neighbours."""
    places: dict[Any, list[int]] = {}
    for found in by_bot.values():
        for label, each in found.items():
            if each != UNSETTLED:
                places.setdefault(label, []).append(_SCALE.index(REVERSE if each == NO else each))
    return [label for label, some in places.items() if max(some) - min(some) > 1]


def dependence(by_bot: Mapping[str, Mapping[Any, str]]) -> Finding:
    """The row that follows one question asked of several bots."""
    labels = depends(by_bot)
    found = f"Yes {where(labels)}" if labels else "No settled verdicts conflict"
    return Finding("Does that verdict depend on the bots?", found, "", "")


def claims(
    question: str,
    by_bot: Mapping[str, Effects],
    quantity: str = HANDS_WON,
    margin: float = MARGIN,
    lower: bool = False,
) -> list[Finding]:
    """One question under several choices of bots, each named by a phrase."""
    rows = [claim(f"{question} ({bots})", by_bot[bots], quantity, margin, lower) for bots in by_bot]
    return [*rows, dependence({bots: answers(each, margin, lower) for bots, each in by_bot.items()})]


def verdict(found: Mapping[Any, str]) -> str:
    return capital("; ".join(_clauses(found, {})))


def sentence(subject: str, found: Mapping[Any, str], yes: str, no: str) -> str:
    """Such as "Blocking pays at 4 players, and costs wins at 6 and 10 players"."""
    verbs = {YES: yes, REVERSE: no, NO: no, SLIGHTLY: f"barely {yes}", SLIGHTLY_NOT: f"barely {no}"}
    verbs |= {NO_GAP: "makes no difference", UNSETTLED: "has no clear effect"}
    *first, last = _clauses(found, verbs)
    if not first:
        return f"{subject} {last}"
    return f"{subject} {', '.join(first)}, and {last}"


def _clauses(found: Mapping[Any, str], wording: Mapping[str, str]) -> list[str]:
    groups = {each: [label for label in found if found[label] == each] for each in found.values()}
    if len(groups) == 1:
        return [wording.get(each, each) for each in groups]
    return [f"{wording.get(each, each)} {where(labels)}" for each, labels in groups.items()]


def effects_text(effects: Effects, signed: bool = True, unit: str = "") -> str:
    """Of many table sizes, only the smallest, six and the largest; the study's tables have the rest."""
    labels = list(effects)
    if len(labels) > _SHOWN and all(isinstance(label, int) for label in labels):
        labels = [label for label in labels if label in (labels[0], 6, labels[-1])]
    first, *rest = [f"{effects[label].text(signed)}{unit} {where([label])}" for label in labels]
    return listed([first, *(part.removesuffix(" players") for part in rest)], "and")


def where(labels: Sequence[Any]) -> str:
    if not isinstance(labels[0], int):
        return f"with {listed(labels, 'and')}"
    if len(labels) > 2 and list(labels) == list(range(labels[0], labels[-1] + 1)):
        return f"at {labels[0]} to {labels[-1]} players"
    return f"at {listed(labels, 'and')} players"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]
