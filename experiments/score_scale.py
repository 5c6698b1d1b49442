"""How far apart `tuned` and `expert` score moves, which tells how large a bonus changes their choices.

python -m experiments.score_scale
"""

import numpy as np
import pandas as pd

import cyprus_sim as cy
from cyprus_sim.adapters.batched import BatchEnv

BOTS = ("tuned", "expert")
TABLES, TURNS = 2000, 40


def leads(name: str, players: int) -> np.ndarray:
    """By how much the best move leads the second, at the bot's own choices in play against itself."""
    bot, env = cy.bot(name), BatchEnv(TABLES, players=players, field="self", seed=1)
    env.reset()
    found = []
    for _ in range(TURNS):
        views = env.views
        scores = bot(views)
        ranked = np.sort(np.where(views.legal, scores, -np.inf)[views.legal.sum(axis=1) > 1])
        found.append(ranked[:, -1] - ranked[:, -2])
        env.step(views.best(scores))
    return np.concatenate(found)


def main() -> None:
    rows = []
    for name in BOTS:
        for players in (4, 6, 10):
            lower, median, upper = np.quantile(leads(name, players), [0.25, 0.5, 0.75])
            rows.append({"bot": name, "players": players, "25%": lower, "median": median, "75%": upper})
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.2g}".format))


if __name__ == "__main__":
    main()
