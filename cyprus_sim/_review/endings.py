"""How a hand ended, as far as its record tells."""

import numpy as np

from cyprus_sim._engine import lockstep
from cyprus_sim._engine.public_copies import copy_public
from cyprus_sim._engine.table import all_of, new_tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._review.played_hand import PlayedHand
from cyprus_sim._review.tally import results_at
from cyprus_sim._search.sampler import Sampler
from cyprus_sim._stats.objective import Objective

_DEALS_TRIED = 2000


def result_of(hand: PlayedHand, seat: int, objective: Objective) -> float | None:
    """The seat's wins or points. `None` if the hand goes on, or if they depend on unseen tiles."""
    if not hand.is_over:
        return None
    last = hand.last.copy()
    last["fitting"] = 0  # or the sampler would give the next seat a tile to play
    tables = new_tables(hand.record.rules, 1 if hand.record.is_whole else _DEALS_TRIED)
    copy_public(last, np.zeros(len(tables), np.uint32), tables)
    if hand.record.is_whole:
        tables["held"][0] = last["held"][0]
    else:
        sampler = Sampler(view_of(last, 0, seat), seed=0)
        unplayed = (1 << sampler.decks(len(tables)).astype(np.int64)) & ~last["played"][0]
        for holder, places in enumerate(sampler.seat_places[: hand.record.rules.players]):
            is_its_place = ((places >> np.arange(unplayed.shape[1])) & 1) == 1
            tables["held"][: len(tables), holder] = unplayed[:, is_its_place].sum(axis=1)
    lockstep.score_hands(tables, all_of(tables), False)
    results = results_at(tables, len(tables), objective)[:, seat]
    return float(results[0]) if (results == results[0]).all() else None
