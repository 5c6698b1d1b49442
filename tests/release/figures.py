"""The part of a result that is exact on any processor.

Means are ratios of integers. Intervals go through SciPy, so they are left out. Keys are named one by one,
because a later release may have more.
"""

import hashlib
import json

import numpy as np

GAME_FIGURES = ("tiles_played", "draws", "passes", "points", "blocked", "opener_goes_out")
BOT_FIGURES = (
    "hand_win_rate",
    "opener_win_rate",
    "points_per_hand",
    "points_per_win",
    "pips_left_when_losing",
    "draws_per_hand",
    "passes_per_hand",
    "fives_per_hand",
)


def checksum(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


class Checksums:
    """A running checksum, by name, of arrays' types, shapes and bytes."""

    def __init__(self):
        self._hashes = {}

    def add(self, **arrays):
        for name, array in arrays.items():
            running = self._hashes.setdefault(name, hashlib.sha256())
            running.update(f"{array.dtype.name} {array.shape}".encode())
            running.update(np.ascontiguousarray(array).tobytes())

    def to_dict(self):
        return {name: running.hexdigest()[:16] for name, running in self._hashes.items()}


def columns(rows, *names):
    return [[row[name] for name in names] for row in rows]


def of_tournament(result):
    summary = result.to_dict()
    bots = summary["bots"]
    return {
        "deals": result.deals,
        "hands": result.hands,
        "matches": result.matches,
        "game": {name: summary["game"][name]["mean"] for name in GAME_FIGURES},
        "win_rates": {bot["name"]: bot["win_rate"]["mean"] for bot in bots},
        "scoring": checksum([[bot[name]["mean"] for name in BOT_FIGURES] for bot in bots]),
        "by_distance": checksum([columns(bot["win_rate_by_distance"], "mean") for bot in bots]),
        "points": checksum(columns(result.points.to_dict("records"), "bot", "points", "hands")),
        # The error of a difference needs only integers and a square root.
        "differences": checksum(columns(result.differences.to_dict("records"), "a", "b", "mean", "se")),
        "league": checksum(columns(result.league.to_dict("records"), "bot", "field", "mean")),
    }


def of_comparison(comparison):
    found = {
        "verdict": comparison.verdict,
        "checkpoints": columns(comparison.checkpoints.to_dict("records"), "hands", "mean"),
        **of_tournament(comparison.result),
    }
    if comparison.why is not None:
        found["why"] = _of_why(comparison.to_dict()["why"])
    return found


def _of_why(why):
    return {
        **{name: why[name] for name in ("deals", "hands", "decisions", "disagreements")},
        "total": why["total"]["mean"],
        "by_phase": columns(why["by_phase"], "phase", "disagreements", "mean"),
        "by_kind": columns(why["by_kind"], "feature", "higher", "disagreements", "mean"),
        "by_feature": checksum(columns(why["by_feature"], "feature", "higher", "disagreements", "mean")),
        "examples": [
            [each["deal"], each["seat"], each["plays"], each["a"], each["b"], rounded(each["mean"])]
            for each in why["examples"]
        ],
    }


def of_sweep(table):
    names = ("point", "bot", "hands", "mean", "points_per_hand", "tiles_played", "blocked")
    return columns(table.to_dict("records"), *names)


def of_tuning(tuning):
    summary = tuning.to_dict()
    return {
        "parameters": columns(summary["parameters"], "parameter", "start", "result"),
        "curve": [[each["hands"], rounded(each["mean"])] for each in summary["curve"]],
        "held_out": [rounded(summary["held_out"][name]["mean"]) for name in ("start", "result")],
    }


def rounded(number):
    """A sum of floats may be added up in another order on another processor."""
    return round(float(number), 10)
