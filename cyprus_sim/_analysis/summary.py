"""A tournament's figures as plain data: the object that `--json` prints."""

from typing import Any

from cyprus_sim._analysis.design import Design
from cyprus_sim._analysis.estimates import estimate
from cyprus_sim._analysis.layout import BOT_FIGURES, GAME_FIGURES
from cyprus_sim._analysis.sums import Sums


def summarise(design: Design, sums: Sums, seconds: float, workers: int) -> dict[str, Any]:
    game = [name for name in GAME_FIGURES if design.in_matches or name != "hands_per_match"]
    return {
        "rules": design.rules.to_dict(),
        "seed": design.seed,
        "format": design.format,
        "field": design.field,
        "lineup": [design.names[bot] for bot in design.lineup] if design.lineup else None,
        "par": design.par,
        "deals": sums.deals,
        "hands": sums.hands,
        "matches": sums.games if design.in_matches else None,
        "seconds": seconds,
        "hands_per_second": sums.hands / seconds if seconds else 0.0,
        "workers": workers,
        "game": {name: estimate(sums, GAME_FIGURES[name]) for name in game},
        "bots": [{"name": name, **_bot(sums, bot)} for bot, name in enumerate(design.names)],
    }


def _bot(sums: Sums, bot: int) -> dict[str, Any]:
    layout = sums.layout
    by_distance = [estimate(sums, layout.win_rate_at(bot, distance)) for distance in range(layout.players)]
    figures = {name: estimate(sums, layout.figure(bot, name)) for name in BOT_FIGURES}
    return {**figures, "win_rate_by_distance": by_distance}
