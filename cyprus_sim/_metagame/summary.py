"""A metagame's figures as plain data: the object that `--json` prints."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cyprus_sim._document.figures import Summary, side_of
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._metagame import replicator
from cyprus_sim._metagame.columns import Columns
from cyprus_sim._metagame.equilibria import equilibria
from cyprus_sim._metagame.invasions import cycles, invasions
from cyprus_sim._metagame.mixes import changed, mixes
from cyprus_sim._metagame.payoffs import covariance, payoffs
from cyprus_sim._metagame.sampling_error import SamplingError
from cyprus_sim._metagame.symmetric_game import Floats, SymmetricGame
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import Estimate
from cyprus_sim._stats.objective import WINS, Objective, objective_of

_VERDICTS = {1: "invades", -1: "repelled", 0: "unsettled"}


def summarize(
    design: Design, objective: Objective, tally: Tally, seconds: float, workers: int
) -> dict[str, Any]:
    names = design.names
    columns = Columns.of(design, objective)
    estimates = payoffs(design, columns, tally)
    means = np.array([payoff["mean"] for payoff in estimates], float)
    sign = columns.objective.sign
    game = SymmetricGame(sign * means.reshape(columns.bots, -1), columns.sides)
    error = None
    if all(payoff["se"] is not None for payoff in estimates):
        error = SamplingError(game, covariance(columns, tally, estimates), tally.deals, design.seed)
    found = equilibria(game)
    gains = invasions(columns, tally, design.scorers)
    return {
        "rules": design.rules.to_dict(),
        "seed": design.seed,
        "objective": objective.name,
        "bots": list(names),
        "par": design.par if objective == WINS else None,
        "deals": tally.deals,
        "hands": tally.hands,
        "matches": tally.games if design.in_matches else None,
        "seconds": seconds,
        "hands_per_second": tally.hands / seconds if seconds else 0.0,
        "workers": workers,
        "mixes": _mixes(columns, estimates),
        "invasions": [
            {"invader": names[a], "resident": names[b], "gain": gain, "verdict": _VERDICTS[side_of(gain, 0)]}
            for (a, b), gain in gains.items()
        ],
        "cycles": [
            {"bots": [names[bot] for bot in cycle.bots], "is_one_way": cycle.is_one_way}
            for cycle in cycles(columns.bots, gains)
        ],
        "equilibria": [_equilibrium(game, shares, error, sign) for shares in found],
        "dynamics": _dynamics(game, found),
    }


def game_of(summary: Summary) -> SymmetricGame:
    bots, side_count = len(summary["bots"]), sides(Rules(**summary["rules"]))
    by_mix = {tuple(mix["seats"]): mix["payoffs"] for mix in summary["mixes"]}
    rivals = mixes(bots, side_count - 1)
    means = [[by_mix[changed(others, bot, 1)][bot]["mean"] for others in rivals] for bot in range(bots)]
    return SymmetricGame(objective_of(summary).sign * np.array(means), side_count)


def _mixes(columns: Columns, estimates: Sequence[Estimate]) -> list[dict[str, Any]]:
    by_cell = dict(zip(columns.ratios, estimates, strict=True))
    return [
        {"seats": list(mix), "payoffs": [by_cell.get((bot, mix)) for bot in range(columns.bots)]}
        for mix in mixes(columns.bots, columns.sides)
    ]


def _equilibrium(
    game: SymmetricGame, shares: Floats, error: SamplingError | None, sign: int
) -> dict[str, Any]:
    bare = [Estimate(mean=share, se=None, low=None, high=None) for share in shares.tolist()]
    survival = error.survival(shares) if error else None
    return {
        "shares": error.shares(shares) if error else bare,
        "payoff": sign * float(shares @ game.fitness(shares)),
        "stability": replicator.stability(game, shares),
        "regret_bound": error.regret_bound(shares) if error else None,
        "survival": survival.remains if survival else None,
        "stable_survival": survival.is_stable if survival else None,
    }


def _dynamics(game: SymmetricGame, found: Sequence[Floats]) -> list[dict[str, Any]]:
    stable = [shares for shares in found if replicator.growth(game, shares) < 0]
    times, shares = replicator.path(game, np.full(game.bots, 1 / game.bots), stable)
    return [{"time": time, "shares": at} for time, at in zip(times.tolist(), shares.tolist(), strict=True)]
