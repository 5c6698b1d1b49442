"""How far behind its best a bot takes each move to be, in wins."""

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.move_lists import MoveList
from cyprus_sim._bots.network.bot import NetworkEntrant
from cyprus_sim._engine.table import Tables

USUAL_GAP = 0.03  # for a bot that tells only which move it chooses


def gaps(entrant: Entrant, tables: Tables, moves: MoveList, starts: NDArray[np.int64]) -> NDArray[np.float64]:
    """For the moves of `list_choices`. The bot's own choice has 0."""
    counts = np.diff(starts, append=len(moves.codes))
    if not len(starts):
        return np.zeros(0)
    if isinstance(entrant, NetworkEntrant) and entrant.scores_in_lanes:
        scores = entrant.score_moves(tables, moves)
        return np.asarray(np.repeat(np.maximum.reduceat(scores, starts), counts) - scores)
    chosen = entrant.checked_moves(tables, moves.numbers[starts])
    return np.where(moves.codes == np.repeat(chosen, counts), 0.0, USUAL_GAP)
