"""A second implementation of docs/reference/rules.md, slow and obvious, to compare the engine with.

It was written from the rules alone and shares no code with the engine. Keep it so: import nothing from
`cyprus_sim` here, and settle a disagreement by reading the rules, not by copying the engine.
"""

from .hand import Hand
from .match import Match
from .opening import needs_redeal
from .presets import resolve
from .scoring import score_hand

__all__ = ["Hand", "Match", "needs_redeal", "resolve", "score_hand"]
