"""Whether `review` names planted slips, spares a perfect player, and reports luck that averages zero.

python -m experiments.review_accuracy [slips] [luck] [deals]
"""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

import cyprus_sim as cy
from cyprus_sim._game.record import move_text

PLANTED_HANDS, LONG_RUN, LEAST_COST = 25, 10_000, 0.05
LUCK_HANDS, DEALS = 1000, 6000
STRONG_AMONG_WEAK = ("expert", "random")  # seat 0 and the rest: the result is then far from par
CHEAP: dict[str, Any] = {"samples": 100, "rollout": "tuned", "opponents": "tuned"}
LUCK_TABLES = [
    (cy.Rules(), "wins"),
    (cy.Rules(players=6), "wins"),
    (cy.Rules("blind+scoring", players=5), "points"),
    (cy.Rules(players=5, opening="draw-for-double", double_again=True, draw=3, tally="penalty"), "points"),
]
_OTHER_SEED = 10**6  # of the long runs, so that they share no sample with a review


class Planted(NamedTuple):
    game: cy.Game
    costs: dict[int, float]  # by the number of each play at which a slip was planted, from 1


def flawed_hand(rules: cy.Rules, seed: int, samples: int, least_cost: float, **models: Any) -> Planted:
    """Seat 0 makes the best move of a long run, except that it makes the worst at every second chance.

    A chance is a position in which the worst costs `least_cost` or more. The others play as `opponents`.
    """
    game, costs, chances = cy.Game(rules, seed=seed), {}, 0
    others = cy.bot(models.get("opponents", "expert"))
    while not game.hand_over:
        view = game.view()
        move = others.choose(view)
        if view.seat == 0 and len(view.moves) > 1:
            advice = cy.advise(view, samples=samples, seed=_OTHER_SEED + seed, **models)
            move, worst = advice.best, advice.to_dict()["moves"][-1]
            if worst["gap"]["mean"] >= least_cost:
                chances += 1
                if chances % 2:
                    move = next(
                        move for move in view.moves if move_text(move, not view.played) == worst["move"]
                    )
                    costs[len(view.played) + 1] = worst["gap"]["mean"]
        game.play(move)
    return Planted(game, costs)


def judged_choices(hands: Sequence[Planted], **settings: Any) -> pd.DataFrame:
    """Seat 0's rows of `Review.moves`, with the cost that was `planted`: 0 for a best move."""
    moves = cy.review([hand.game for hand in hands], only=0, **settings).moves
    plays = zip(moves["hand"], moves["play"], strict=True)
    return moves.assign(planted=[hands[hand].costs.get(play, 0.0) for hand, play in plays])


def played_hand(rules: cy.Rules, seed: int, bots: Sequence[cy.Bot]) -> cy.Game:
    """The first bot has seat 0, and the last all the others."""
    game = cy.Game(rules, seed=seed)
    while not game.hand_over:
        game.play(bots[-1 if game.turn else 0].choose(game.view()))
    return game


def slips(players: int) -> dict[str, float]:
    rules = cy.Rules(players=players)
    moves = judged_choices([flawed_hand(rules, seed, LONG_RUN, LEAST_COST) for seed in range(PLANTED_HANDS)])
    planted, sound = moves[moves["planted"] > 0], moves[moves["planted"] == 0]
    return {
        "slips planted": len(planted),
        "named": planted["is_slip"].sum(),
        "their cost, long run": 100 * planted["planted"].mean(),
        "their cost, review": 100 * planted["cost_mean"].mean(),
        "best moves": len(sound),
        "called slips": sound["is_slip"].sum(),
        "their cost": 100 * sound["cost_mean"].mean(),
    }


def luck(rules: cy.Rules, objective: str) -> dict[str, str]:
    bots = [cy.bot(name) for name in STRONG_AMONG_WEAK]
    games = [played_hand(rules, seed, bots) for seed in range(LUCK_HANDS)]
    hands = cy.review(games, only=0, objective=objective, **CHEAP).hands
    figures = {"result less par": hands["result"] - hands["par"]}
    figures |= {part: hands[f"{part}_mean"] for part in ("luck", "own_tiles", "hidden_tiles", "draws")}
    means = {name: _mean(part, objective) for name, part in figures.items()}
    unexplained = (hands["result"] - hands["luck_mean"]).var() / hands["result"].var()
    return {**means, "variance explained": f"{1 - unexplained:.0%}"}


def luck_of_deals(rules: cy.Rules, objective: str) -> str:
    """Hands that are only dealt are quick to review, so there can be more of them."""
    games = (cy.Game(rules, seed=seed) for seed in range(DEALS))
    hands = cy.review(games, only=0, objective=objective, **CHEAP).hands
    return _mean(hands["luck_mean"], objective)


def _mean(values: "pd.Series[float]", objective: str) -> str:
    scaled = values * (100 if objective == "wins" else 1)
    return f"{scaled.mean():+z.1f} ± {1.96 * scaled.std() / len(scaled) ** 0.5:.1f}"


def main() -> None:
    parts = sys.argv[1:] or ["slips", "luck", "deals"]
    if "slips" in parts:
        print(f"Seat 0 in {PLANTED_HANDS} hands, against {LONG_RUN:,} samples; costs in percentage points")
        print(pd.DataFrame({f"{count} players": slips(count) for count in (4, 6)}).round(2).to_string())
    if "luck" in parts:
        print(f"Seat 0's means over {LUCK_HANDS:,} hands, with 95% intervals; wins in percentage points")
        rows = {f"{rules}; {objective}": luck(rules, objective) for rules, objective in LUCK_TABLES}
        print(pd.DataFrame(rows).T.to_string())
    if "deals" in parts:
        print(f"Seat 0's mean luck over {DEALS:,} deals")
        for rules, objective in LUCK_TABLES[2:]:
            print(f"{rules}; {objective}: {luck_of_deals(rules, objective)}")


if __name__ == "__main__":
    main()
