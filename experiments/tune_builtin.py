"""Makes the built-in bot `tuned`, from fixed seeds.

python experiments/tune_builtin.py                      # writes strategies/tuned.toml
python experiments/tune_builtin.py --quick trial.toml   # the same steps on a tiny budget
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import joblib

import cyprus_sim as cy
from cyprus_sim._bots.weights_file import sets_toml

Weights = dict[str, float]

FILE = Path(__file__).parents[1] / "strategies" / "tuned.toml"
DESCRIPTION = (
    "Weights found by cyprus tune: a set for each table size and variant, and the nearest elsewhere."
)
QUICK_BUDGET = 6_000

# The features that counted most when nearly all were tuned at four and six players, with rough weights.
# Each costs time at every move, so the others are left out.
START = {
    "pips": 0.04,
    "least_flexible": 0.15,
    "is_double": 0.85,
    "waiting_doubles": -0.15,
    "suit_supply": 1.5,
    "follow_chance": 0.4,
    "late_follow_chance": 2.4,
    "last_tiles_chain": 0.15,
    "held_exposed": 0.06,
    "held_covered": -0.12,
    "held_led": 0.1,
    "unseen_covered": 0.0,
    "unseen_fitting": 0.02,
    "next_can_match": -1.0,
    "second_can_match": -0.7,
    "third_can_match": -1.0,
    "leader_threat": -2.6,
    "block_edge": 0.05,
}
FURTHER = {
    "standard": {},
    "team": {"partner_can_match": 2.0, "partner_shown": 0.0},
    "scoring": {"fives": 0.03, "fives_set_up": 0.0},
}
AT_FULL_TABLES = ("suits_held", "ends_matched", "late_ends_matched", "controls_exposed", "unseen_exposed")

# A weak field, and a strong one that is quick to play. No other built-in bot is trained against.
FIELDS = ("heavy-first", {"pips": 0.03, "is_double": 1.0, "suits_held": 0.4, "ends_matched": 0.2})


class Step(NamedTuple):
    preset: str
    players: int
    budget: int  # in hands; for `scoring` in matches, as fives decide no hand
    after: int | None = None  # the table size whose standard set it starts from
    added: tuple[str, ...] = ()  # features that start at 0
    fields: tuple[str | Weights, ...] = FIELDS


# The chains are independent, so they run side by side. A later set for the same rules replaces an earlier.
CHAINS = (
    (
        Step("standard", 6, 14_000_000),
        Step("standard", 5, 4_000_000, after=6),
        Step("standard", 4, 10_000_000, after=5),
        Step("team", 6, 4_000_000, after=6),
        Step("scoring", 4, 800_000, after=4),
        Step("scoring", 6, 1_200_000, after=6),
    ),
    (
        Step("standard", 10, 14_000_000),
        Step("standard", 9, 4_000_000, after=10),
        Step("standard", 8, 5_000_000, after=9),
        Step("standard", 7, 4_000_000, after=8),
        Step("team", 8, 3_000_000, after=8),
        Step("team", 10, 3_000_000, after=10),
        Step("scoring", 9, 1_200_000, after=9),
    ),
    # At ten players a move matters least, and the differences are hardest to see.
    (Step("standard", 10, 36_000_000, added=AT_FULL_TABLES, fields=("heavy-first", *FIELDS)),),
)


def tune_chain(steps: tuple[Step, ...], quick: bool) -> dict[cy.Rules, Weights]:
    """A step keeps its start if that did better on the held-out deals."""
    sets: dict[cy.Rules, Weights] = {}
    for step in steps:
        rules = cy.Rules(step.preset, players=step.players)
        start = (START if step.after is None else sets[cy.Rules(players=step.after)]) | FURTHER[step.preset]
        start |= dict.fromkeys(step.added, 0.0)
        budget, in_matches = QUICK_BUDGET if quick else step.budget, step.preset == "scoring"
        fit = cy.tune(
            start,
            field=step.fields,
            rules=rules,
            hands=None if in_matches else budget,
            matches=budget if in_matches else None,
            seed=100 * list(FURTHER).index(step.preset) + step.players,
            workers=1,
            progress=False,
        )
        held_out = fit.to_dict()["held_out"]
        gain, weak = held_out["difference"], held_out["by_field"][0]["result"]
        sets[rules] = dict(fit.bot.parameters) if gain["mean"] > 0 else start
        change = f"{gain['mean']:+.2%} ({gain['low']:+.2%} to {gain['high']:+.2%})"
        print(f"{rules}: {change} on its start; {weak['mean']:.2%} against heavy-first", flush=True)
    return sets


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "file", nargs="?", type=Path, help="where to write; by default the built-in bot's file"
    )
    parser.add_argument("--quick", action="store_true", help="a tiny budget, to try the script")
    options = parser.parse_args(arguments)
    if options.quick and options.file is None:
        parser.error("--quick makes a weak bot: name a file for it")
    chains = joblib.Parallel(n_jobs=1 if options.quick else len(CHAINS))(
        joblib.delayed(tune_chain)(steps, options.quick) for steps in CHAINS
    )
    found = {rules: weights for sets in chains for rules, weights in sets.items()}
    order = sorted(found, key=lambda rules: (list(FURTHER).index(rules.preset), rules.players))
    text = sets_toml("tuned", {rules: found[rules] for rules in order}, DESCRIPTION)
    heading = "# Written by experiments/tune_builtin.py.\n"
    (options.file or FILE).write_text(heading + text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
