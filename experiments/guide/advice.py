"""The guide's pieces of advice. The studies' verdicts choose what each says, and give its worth."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import cyprus_sim as cy
from experiments.guide.examples import Lesson
from experiments.rulebook import amendments, rules
from experiments.rulebook.rules import CLUB_PLAYER, Rule, words
from experiments.studies import club_player, occasions, openings
from experiments.studies.findings import REVERSE, YES, Effects, answers
from experiments.studies.lab import Lab
from experiments.studies.occasions import Occasion, Trial

_TOPICS: dict[Rule, str] = {
    rules.safe_end: "make sure of your next turn",
    rules.double: "get rid of doubles",
    rules.most_ends: "what to keep",
    rules.starve: "make it hard for the others",
}
_AT_A_BIG_TABLE = (
    "With more than four players, look after your own ends first. "
    "Do not block ahead of rule 3, even when a rival is nearly out."
)


class _Wording(NamedTuple):
    heading: str
    background: str  # what the rules of the game say
    warning: str  # against the occasion's commonest habit, for when no change gains


_OCCASIONS = {
    "blocking": _Wording("When to block", "", "Do not try to stop a rival who is nearly out."),
    "draws": _Wording(
        "How to read a draw",
        "Whoever draws or knocks lacks every suit then open, until they draw again.",
        "Do not go out of your way to leave suits that the next player lacks.",
    ),
    "pairs": _Wording(
        "In pairs", "", "Play for your own hand: do not go out of your way to feed your partner."
    ),
    "fives": _Wording(
        "With fives",
        "In this variant, leaving a five scores 5, and the 5-5 scores 10.",
        "Do not chase points.",
    ),
    "target": _Wording(
        "Near the target",
        "In a match to 100:",
        "Do not start to dump heavy tiles because a rival has 80 points or more.",
    ),
}


@dataclass(frozen=True)
class Advice:
    name: str
    heading: str
    text: str
    rule: Rule
    lesson: Lesson
    worth: Mapping[int, str]  # by table size
    unit: str = "hands"
    background: str = ""

    @property
    def is_to_follow_the_rule(self) -> bool:
        """Or else it is a warning against the rule."""
        return self.rule in self.lesson.advised

    @property
    def worth_label(self) -> str:
        return f"{'Extra wins' if self.is_to_follow_the_rule else 'If you ignore it,'} in 100 {self.unit}"


def all_advice(lab: Lab) -> list[Advice]:
    tried = {each.name: occasions.trials(lab.of("occasions"), each) for each in occasions.OCCASIONS}
    blocking, draws, *variants = (of_occasion(each, tried[each.name]) for each in occasions.OCCASIONS)
    return [
        *_rules(lab),
        _lead(lab),
        blocking,
        draws,
        _big_table(occasions.best(tried["blocking"])),
        *variants,
    ]


def worth(gains: Effects, found: Mapping[int, str]) -> dict[int, str]:
    """To a tenth, or to the first digit of less; nothing where it could be luck."""
    return {
        size: _rounded(gain.mean) if found[size] in (YES, REVERSE) else "unclear"
        for size, gain in gains.items()
    }


def _rounded(gain: float) -> str:
    places = max(1, -math.floor(math.log10(abs(gain) / 0.95)))
    return f"{gain:+.{places}f}".replace("-", "\N{MINUS SIGN}")


def _rules(lab: Lab) -> list[Advice]:
    advice = []
    for number, (rule, gains) in enumerate(club_player.worth_of_each_rule(lab.of("club-player")).items(), 1):
        lesson = Lesson(CLUB_PLAYER, [other for other in CLUB_PLAYER if other != rule], cy.Rules())
        figures = worth(gains, answers(gains, margin=0))
        advice.append(
            Advice(f"rule-{number}", f"Rule {number}: {_TOPICS[rule]}", words(rule), rule, lesson, figures)
        )
    return advice


def _lead(lab: Lab) -> Advice:
    gains = openings.club_players_lead(lab.of("openings"))
    found = answers(gains, margin=0)
    longest, highest = [amendments.lead_longest], [amendments.lead_highest]
    if YES in found.values():
        text = f"{words(amendments.lead_longest)} Do not just lead your highest."
        lesson = Lesson(longest, highest, cy.Rules(players=max(gains, key=lambda size: gains[size].mean)))
    else:
        text = f"{words(amendments.lead_highest)} Do not bother to lead your longest suit."
        lesson = Lesson(highest, longest, cy.Rules())
    return Advice("lead", "Which double to lead", text, amendments.lead_longest, lesson, worth(gains, found))


def of_occasion(occasion: Occasion, tried: list[Trial]) -> Advice:
    """The rule that gains most; if none gains, a warning against the commonest habit."""
    heading, background, warning = _OCCASIONS[occasion.name]
    trial = occasions.best(tried)
    text = _addition(trial) if trial.clear_gain else f"{warning} No change that was tried gained anything."
    lesson, figures = _lesson(trial, occasion), worth(trial.gains, trial.answers)
    return Advice(
        occasion.name, heading, text, trial.amendment.rule, lesson, figures, occasion.unit, background
    )


def _lesson(trial: Trial, occasion: Occasion) -> Lesson:
    """At the table where the rule gains most, or else where it loses most."""
    with_rule, in_matches = trial.amendment.rules, occasion.unit == "matches"
    sizes = sorted(trial.gains, key=lambda size: trial.gains[size].mean)
    if trial.clear_gain:
        return Lesson(with_rule, CLUB_PLAYER, cy.Rules(occasion.preset, players=sizes[-1]), in_matches)
    return Lesson(CLUB_PLAYER, with_rule, cy.Rules(occasion.preset, players=sizes[0]), in_matches)


def _addition(trial: Trial) -> str:
    sizes = [str(size) for size, found in trial.answers.items() if found == YES]
    only = "" if len(sizes) == len(trial.answers) else f"only with {' or '.join(sizes)} players, "
    return f"{words(trial.amendment.rule)} Do this {only}{trial.amendment.where}."


def _big_table(blocking: Trial) -> Advice:
    """Whether the best rule for blocking still pays at the sizes above four."""
    trial = replace(blocking, gains={size: gain for size, gain in blocking.gains.items() if size > 4})
    text = _addition(trial) if trial.clear_gain else _AT_A_BIG_TABLE
    lesson = replace(_lesson(trial, occasions.BLOCKING), rules=cy.Rules(players=max(trial.gains)))
    figures = worth(trial.gains, trial.answers)
    return Advice("big-table", "At a big table", text, trial.amendment.rule, lesson, figures)
