"""Match equity, as backgammon has it: the chance to win a match from its score, between two hands.

It is estimated by ending the match a few times over with hands drawn from those that were really played.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine import chance
from cyprus_sim._engine.scoring import best_score, ends_match
from cyprus_sim._engine.table import Tables, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import ix, wide

_ENDINGS = 8
_MOST_HANDS = 10_000  # in one ending, since those drawn from may never part two leaders


def match_equity(
    rules: Rules, scores: NDArray[Any], hands: NDArray[Any], keys: NDArray[np.int64], played: NDArray[Any]
) -> NDArray[np.float64]:
    """For side 0, after the hand `hands[i]` has left the sides with `scores[i]`.

    Rows with one key meet the same hands (common random numbers). `played` has their points, by side.
    """
    wins = np.zeros(len(scores))
    _end_matches(new_tables(rules, 1), scores, hands, keys, played, wins)
    return wins / _ENDINGS


@kernel
def _end_matches(tables: Tables, scores: Any, hands: Any, keys: Any, played: Any, wins: Any) -> None:
    table = tables[0]
    for row in range(len(scores)):
        for ending in range(_ENDINGS):
            key = chance.random_word(keys[row], ending)
            table.hand = hands[row]
            for side in range(table.sides):
                table.score[side] = scores[row, side]
            while not ends_match(table) and table.hand < hands[row] + _MOST_HANDS:
                table.hand += 1
                drawn = ix(int(chance.random_fraction(key, wide(table.hand)) * len(played)))
                for side in range(table.sides):
                    table.score[side] += played[drawn, side]
            wins[row] += table.score[0] == best_score(table)
