"""A tournament's figures as plain data: the object that `--json` prints."""

from typing import Any

from cyprus_sim._document.figures import Summary
from cyprus_sim._stats import standings
from cyprus_sim._stats.certainties import fixed_by_rules, fixed_by_seating
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.estimates import estimate
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import BOT_FIGURES, GAME_FIGURES


def summarize(design: Design, sums: Sums, seconds: float, workers: int) -> dict[str, Any]:
    game = [name for name in GAME_FIGURES if design.in_matches or name != "hands_per_match"]
    fixed = fixed_by_rules(design.rules)
    bots = [
        {"name": name, **_bot(sums, bot, fixed | fixed_by_seating(design, bot))}
        for bot, name in enumerate(design.names)
    ]
    differences = standings.differences(design, sums)
    return {
        "rules": design.rules.to_dict(),
        "seed": design.seed,
        **who_plays(design),
        "par": design.par,
        "deals": sums.deals,
        "hands": sums.hands,
        "matches": sums.games if design.in_matches else None,
        "seconds": seconds,
        "hands_per_second": sums.hands / seconds if seconds else 0.0,
        "workers": workers,
        "game": {name: estimate(sums, GAME_FIGURES[name], name in fixed) for name in game},
        "bots": bots,
        "ratings": standings.ratings(design, {bot["name"]: bot["win_rate"] for bot in bots}, differences),
        "differences": differences,
        "league": standings.league(design, sums) if design.league else [],
    }


def who_plays(design: Design) -> dict[str, Any]:
    return {
        "format": design.format,
        "field": design.field,
        **({"mixed_field": list(design.mixed_field)} if design.mixed_field else {}),
        "lineup": [design.names[bot] for bot in design.lineup] if design.lineup else None,
    }


def field_text(summary: Summary) -> str:
    """Such as "a table of tuned"."""
    return f"a {'mixed table' if 'mixed_field' in summary else 'table'} of {summary['field']}"


def has_penalties(summary: Summary) -> bool:
    return bool(summary["rules"].get("tally") == "penalty")


def points_word(summary: Summary) -> str:
    return "penalty points" if has_penalties(summary) else "points"


def _bot(sums: Sums, bot: int, fixed: set[str]) -> dict[str, Any]:
    layout = sums.layout
    by_distance = [estimate(sums, layout.win_rate_at(bot, distance)) for distance in range(layout.players)]
    figures = {name: estimate(sums, layout.figure(bot, name), name in fixed) for name in BOT_FIGURES}
    return {**figures, "win_rate_by_distance": by_distance}


def best_first(summary: Summary) -> list[Summary]:
    """The bots, by their win rates."""
    return sorted(summary["bots"], key=lambda bot: -(bot["win_rate"]["mean"] or 0))
