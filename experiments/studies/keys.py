"""What the study of openings and chances splits wins by."""

from cyprus_sim import Move, View
from experiments.rulebook.amendments import top_scorer
from experiments.rulebook.rules import closest_rival

MANY_TILES = 5
BAND = 25  # points


def opens(view: View) -> bool:
    return view.seat == view.opener


def tiles_kept(view: View, move: Move) -> int:
    return min(len(view.held_after(move)), MANY_TILES)


def fewest_of_a_rival(view: View) -> int:
    return min(view.seats[closest_rival(view)].size, MANY_TILES)


def own_band(view: View) -> int:
    return _band(view.seats[view.seat].score)


def best_rivals_band(view: View) -> int:
    return _band(view.seats[top_scorer(view)].score)


def _band(score: int) -> int:
    """Its lowest score. Leaders who are level play on past 100, and count in the top band."""
    return min(score - score % BAND, 100 - BAND)
