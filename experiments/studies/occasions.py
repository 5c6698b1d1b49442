"""Whether it pays to add a rule for blocking, draws, pairs, fives or the end of a match."""

from collections.abc import Mapping
from dataclasses import dataclass

from experiments.rulebook import amendments as rules
from experiments.rulebook.amendments import Amendment
from experiments.rulebook.follower import follower
from experiments.studies import exhibits
from experiments.studies.club_player import BOT
from experiments.studies.effects import gap
from experiments.studies.findings import (
    HANDS_WON,
    MARGIN,
    MATCHES_WON,
    YES,
    Effects,
    Finding,
    Page,
    Section,
    answer,
    claims,
    effects_text,
    joined,
    sentence,
    verdict,
)
from experiments.studies.lab import Lab


@dataclass(frozen=True)
class Occasion:
    name: str
    title: str
    amendments: tuple[Amendment, ...]  # the commonest habit first
    lengths: Mapping[int, int]  # by table size
    unit: str = "hands"
    preset: str = "standard"


BLOCKING = Occasion(
    "blocking",
    "Blocking",
    (Amendment(rules.block_late, 2), Amendment(rules.block_last_tile, 0), Amendment(rules.shut_out, 1)),
    {4: 4_000_000, 5: 2_000_000, 6: 2_000_000, 10: 3_000_000},
)
DRAWS = Occasion(
    "draws",
    "Reading draws and knocks",
    (Amendment(rules.read_next, 0), Amendment(rules.stop_rivals, 2), Amendment(rules.read_closest, 3)),
    {4: 6_000_000, 5: 2_000_000, 6: 2_000_000, 10: 3_000_000},
)
PAIRS = Occasion(
    "pairs",
    "In pairs",
    (
        Amendment(rules.follow_partner, 0),
        Amendment(rules.follow_partner, 4),
        Amendment(rules.feed_partner, 0),
    ),
    {6: 6_000_000, 10: 3_000_000},
    preset="team",
)
FIVES = Occasion(
    "fives",
    "With fives",
    (Amendment(rules.take_fives, 3), Amendment(rules.take_fives, 0), Amendment(rules.take_fives, 4)),
    {4: 600_000, 5: 1_000_000, 6: 1_500_000, 10: 1_500_000},
    unit="matches",
    preset="scoring",
)
TARGET = Occasion(
    "target",
    "Near the target",
    (Amendment(rules.shed_near_target, 0), Amendment(rules.block_top_scorer, 2)),
    {4: 450_000, 6: 1_500_000},
    unit="matches",
)
OCCASIONS = (BLOCKING, DRAWS, PAIRS, FIVES, TARGET)
_METHOD = f"""\
Each trial adds one rule to [the list](../club-player/README.md) of `{BOT}`, at the place named. Both bots
take every seat in turn against a table of `expert`, on the same deals, so a figure is what that one change
causes. In pairs, both partners make the change. Fives and the score decide no hand, so those trials are in
matches to 100.

The intervals behind an occasion's verdicts hold together, over all its rules and sizes.
[The guide](../guide.md) takes the rule with the largest clear gains, which may flatter it a little. Those
that it gives for four players are played again in one list, on fresh deals and at two kinds of table.
[The rules](../../experiments/rulebook/amendments.py) are a shortlist from trials on other deals; a better
one may exist."""


@dataclass(frozen=True)
class Trial:
    amendment: Amendment
    gains: Effects  # by table size
    comparisons: int  # whose intervals hold together

    def graded(self, margin: float) -> dict[int, str]:
        return {size: answer(gain, self.comparisons, margin) for size, gain in self.gains.items()}

    @property
    def answers(self) -> dict[int, str]:
        """To "does it gain at all?"."""
        return self.graded(margin=0)

    @property
    def clear_gain(self) -> float:
        return sum(self.gains[size].mean for size, found in self.answers.items() if found == YES)


def trials(lab: Lab, occasion: Occasion) -> list[Trial]:
    amendments = lab.one(occasion.amendments)
    bots = [BOT, *(follower(each.name, each.rules) for each in amendments)]
    runs = {
        size: lab.run(
            f"{occasion.name}-{size}",
            bots,
            field="expert",
            rules=occasion.preset,
            players=size,
            **{occasion.unit: length},
        )
        for size, length in lab.some(list(occasion.lengths.items()))
    }
    found = []
    for amendment in amendments:
        gains = {size: gap(run, amendment.name, BOT) for size, run in runs.items()}
        found.append(Trial(amendment, gains, comparisons=len(amendments) * len(runs)))
    return found


def best(tried: list[Trial]) -> Trial:
    """The one with the largest clear gains; the first, if none has any."""
    return max(tried, key=lambda trial: trial.clear_gain)


def together(lab: Lab) -> tuple[dict[str, Amendment], Effects]:
    """By occasion, the best rules that gain at a table of four; and by field, their gain in one list."""
    chosen = {occasion.name: best(trials(lab, occasion)) for occasion in (BLOCKING, DRAWS)}
    gaining = {name: trial.amendment for name, trial in chosen.items() if trial.answers[4] == YES}
    bot = follower("together", rules.amended(list(gaining.values())))
    runs = {
        field: lab.run(f"together-{field}-4", [BOT, bot], field=field, players=4, hands=2_000_000)
        for field in ("expert", "textbook")
    }
    return gaining, {field: gap(run, bot.name, BOT) for field, run in runs.items()}


def study(lab: Lab) -> Page:
    tried = {occasion.name: trials(lab, occasion) for occasion in OCCASIONS}
    findings, body = joined([_section(occasion, tried[occasion.name]) for occasion in OCCASIONS])
    question = "Do the best rules for blocking and for draws, in that order, pay in one list?"
    _, gains = together(lab)
    findings += claims(question, {f"at a table of `{field}`": {4: gain} for field, gain in gains.items()})
    about = "Blocking, reading draws, pairs, fives and the end of a match"
    return Page("Rules for occasions", about, findings, [_METHOD, *body], [_headline(tried["blocking"][0])])


def _section(occasion: Occasion, tried: list[Trial]) -> Section:
    quantity = HANDS_WON if occasion.unit == "hands" else MATCHES_WON
    findings = [
        Finding(
            f"*{each.amendment.text}*: does it pay?",
            verdict(each.graded(MARGIN)),
            quantity,
            effects_text(each.gains),
        )
        for each in tried
    ]
    by_size = {
        f"{size} players": {each.amendment.text: each.gains[size] for each in tried}
        for size in tried[0].gains
    }
    note = f"Under the `{occasion.preset}` rules. {quantity}:"
    return findings, [f"## {occasion.title}", note, exhibits.table(by_size, rows="Rule added")]


def _headline(blocking: Trial) -> str:
    lead = sentence(
        "Blocking a rival who is nearly out, ahead of keeping your own ends,",
        blocking.graded(MARGIN),
        "pays",
        "costs wins",
    )
    return (
        f"**{lead}.** Putting rule 4 before rule 3 then changes the wins in 100 hands by "
        f"{effects_text(blocking.gains)}, at a table of `expert`."
    )
