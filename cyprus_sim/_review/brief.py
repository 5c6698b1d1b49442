"""A review in a brief report."""

from cyprus_sim._base.words import plural
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._document.bars import Bars
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Summary
from cyprus_sim._review import wording


def brief(summary: Summary) -> Brief:
    objective, players = wording.objective_of(summary), summary["players"]
    sentences = [wording.finding(summary, objective)]
    if slips := [slip for row in players for slip in row["slips"]]:
        worst = max(slips, key=lambda slip: slip["cost"]["mean"])
        sentences.append(f"The worst slip: {wording.slip(summary, worst)}")
    bars = Bars(
        "What each player's moves cost, against the best moves",
        wording.unit_a_hand(summary, objective),
        [row["player"] for row in players],
        [row["cost"] for row in players],
        [GREY] * len(players),
        scale=objective.scale,
    )
    return Brief(f"Luck and skill in {plural(len(summary['hands']), 'hand')}", " ".join(sentences), bars)
