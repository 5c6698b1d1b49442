"""From particles to tables of the engine, which plays each hand forward to get its beliefs."""

from collections import Counter

import numpy as np

from cyprus_sim._advice.standing.bounds import opening_of
from cyprus_sim._advice.standing.layout_kernels import halves_of
from cyprus_sim._advice.standing.search import Particles
from cyprus_sim._bots.driver import Driver
from cyprus_sim._engine import lockstep, masks
from cyprus_sim._engine.table import EVERYTHING, Tables, all_of, new_tables
from cyprus_sim._game.rules import set_size
from cyprus_sim._game.standing_table import StandingTable


def played_forward(table: StandingTable, found: Particles) -> Tables:
    """A table for each particle, as it stands. The viewer is to play."""
    rules = table.rules
    tables = new_tables(rules, len(found), EVERYTHING)
    decks = found["deck"][:, : set_size(rules.top_pip)]
    tables["deck"][:, : decks.shape[1]] = decks
    dealt = 1 << decks[:, ::-1][:, : rules.players * rules.hand_size].astype(np.int64)
    tables["held"][:, : rules.players] = dealt.reshape(len(found), rules.players, -1).sum(axis=2)
    tables["score"][:, : rules.players] = table.scores
    tables["hand"] = _hands(table, found)
    tables["winner"] = found["first_seat"]
    numbers, driver = all_of(tables), Driver([None], tables)
    lockstep.deal_hands(tables, numbers, False)
    waiting = driver.play(numbers)
    while len(waiting := waiting[tables["tiles_played"][waiting] < found["plays"][waiting]]):
        tables["move"][waiting] = found["moves"][waiting, tables["tiles_played"][waiting]]
        waiting = driver.play(waiting, have_moved=True)
    assert (tables["turn"] == table.seat).all()
    assert (tables["size"][:, : rules.players] == table.sizes).all()
    assert (tables["held"][:, table.seat] == masks.mask_of(table.held)).all()
    return tables


def _hands(table: StandingTable, found: Particles) -> Particles | int:
    """A number for the hand that gives each particle its first seat."""
    if table.rules.opening == "last-winner":
        return table.hand or int(opening_of(table) == "first-double")
    if table.hand is None and table.rules.opening in ("first-double", "any-tile", "draw-for-double"):
        return found["first_seat"]
    return table.hand or 0


def unstarted_arms(table: StandingTable, tables: Tables) -> int:
    """An end of the spinner's suit is a started arm, unless most of these layouts have too few tiles."""
    arms, counts = table.rules.arms, Counter[int]()
    for spinner, played in zip(tables["spinner"].tolist(), tables["played"].tolist(), strict=True):
        if table.rules.arms_first:
            counts[max(arms + 1 - played.bit_count(), 0)] += 1
        elif spinner >= 0:
            showing = table.ends.count(spinner) + table.idle_arms
            counts[max(table.idle_arms, (arms + showing - halves_of(played, spinner)) // 2)] += 1
        else:
            counts[0] += 1
    return counts.most_common(1)[0][0]


def lay_ends_as_told(table: StandingTable, tables: Tables, unstarted: int) -> None:
    """Under sum-of-ends it matters on which end of a suit each tile went, which no particle says."""
    if table.rules.fives != "sum-of-ends" or unstarted == table.rules.arms:
        return
    spinners = np.maximum(tables["spinner"], 0)
    tables["crosswise"] = sum(1 << suit for suit in table.crosswise)
    tables["unstarted"] = unstarted
    tables["end_sum"] = sum(table.ends) + sum(table.crosswise) - (unstarted - table.idle_arms) * spinners
