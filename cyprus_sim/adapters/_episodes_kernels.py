"""The learner's side of many tables: its moves, its rewards, and a new episode wherever one ends.

Rewards are (tables, seats paid), from the seat `side` on: one seat against bots, and all in self-play.
"""

from typing import Any

import numpy as np

from cyprus_sim._engine import chance
from cyprus_sim._engine.masks import covers_of, exposes_of, has_bit
from cyprus_sim._engine.moves import is_legal
from cyprus_sim._engine.scoring import best_score
from cyprus_sim._engine.table import (
    PENALTY,
    SEATS,
    WHOLE_WIN,
    Numbers,
    Table,
    Tables,
    partner_of,
    public_part,
)
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, pick, wide

LEARNER = 0  # its number as an entrant; the field's bots follow
WINS_OF_HANDS, WINS_OF_MATCHES, POINTS = range(3)  # what is rewarded

# What is kept beside each table.
NOTE = np.dtype(
    [
        ("episodes", "i8"),  # how many the table has begun under this seed
        ("paid", "i4", (SEATS,)),  # by column of the rewards: this episode's points that are already in them
        ("asked_in_hand", "i2"),  # seat mask: those for which the learner has been shown a position
        ("asked_in_match", "i2"),
        ("side", "i1"),  # the learner's; 0 in self-play
        ("is_waiting", "?"),  # scratch for `finished_among`
        ("new_hand", "?"),
        ("new_match", "?"),
    ],
    align=True,
)


@kernel
def begin_episodes(tables: Tables, notes: Any, numbers: Numbers, bots: int) -> None:
    """Readies those tables for a deal: the next of their match, if that goes on. Self-play has no `bots`."""
    for place in range(len(numbers)):
        number = wide(numbers[place])
        table, note = tables[number], notes[number]
        note.asked_in_hand = 0
        if not table.match_over:
            table.hand += 1
            continue
        table.deal = table.game = note.episodes * len(tables) + number
        note.side = (note.episodes + number) % table.sides if bots else 0
        note.episodes += 1
        table.hand = note.asked_in_match = 0
        for seat in range(SEATS):
            table.score[seat] = note.paid[seat] = 0
        _seat_bots(table, wide(note.side), bots)


@inline
def _seat_bots(table: Table, learners_side: int, bots: int) -> None:
    key = chance.stream_key(table.seed, chance.SEATING, table.deal, wide(0)) if bots > 1 else 0
    for side in range(table.sides):
        drawn = chance.digit(chance.random_digits(key, side), bots)[0] if bots > 1 else 0
        entrant = pick(side == learners_side or bots == 0, LEARNER, LEARNER + 1 + drawn)
        table.entrant[side] = table.entrant[ix(partner_of(table, side))] = entrant


@kernel
def set_moves(tables: Tables, numbers: Numbers, actions: Any, codes: Any) -> int:
    """Gives the first of those tables whose action is not in its mask, or -1. No move is played yet."""
    for place in range(len(numbers)):
        number = wide(numbers[place])
        table, action = tables[number], actions[number]
        if not 0 <= action < len(codes):
            return number
        move = table.move = at(codes, action)
        is_turned_lead = table.tiles_played == 0 and covers_of(move) < exposes_of(move)
        if is_turned_lead or not is_legal(public_part(table), at(table.held, wide(table.turn)), move):
            return number
    return -1


@kernel
def finished_among(numbers: Numbers, waiting: Numbers, notes: Any, finished: Numbers) -> int:
    """Lists those of `numbers` that are not `waiting`, and returns how many they are."""
    for place in range(len(waiting)):
        notes[waiting[place]].is_waiting = True
    count = 0
    for place in range(len(numbers)):
        note = notes[numbers[place]]
        finished[ix(count)] = numbers[place]
        count += not note.is_waiting
        note.is_waiting = False
    return count


@kernel
def pay_episodes(
    tables: Tables,
    notes: Any,
    numbers: Numbers,  # of tables whose hands were just scored
    objective: int,
    rewards: Any,
    terminated: Any,
    skipped: Any,
    skipped_reward: Any,
) -> None:
    for place in range(len(numbers)):
        number = numbers[place]
        table, note = tables[number], notes[number]
        if not table.match_over:
            continue
        if note.asked_in_match:
            terminated[number] = True
        else:
            skipped[number] += 1
        for column in range(rewards.shape[1]):
            reward = _last_reward(table, note.side + column, note.paid[column], objective)
            if note.asked_in_match:
                rewards[number, column] = reward
            else:
                skipped_reward[number, column] += reward


@inline
def _last_reward(table: Table, seat: int, paid: int, objective: int) -> float:
    score = at(table.score, seat)
    if objective == POINTS:
        return float(_worth(table, score - paid))
    if objective == WINS_OF_MATCHES:
        return 1.0 if score == best_score(table) else 0.0
    return at(table.wins, seat) / WHOLE_WIN


@inline
def _worth(table: Table, points: int) -> int:
    return -points if table.tally == PENALTY else points


@kernel
def ask_learner(tables: Tables, notes: Any, numbers: Numbers, objective: int, rewards: Any) -> None:
    """Those tables newly await the learner. Points from before an episode's first move wait for that move."""
    for place in range(len(numbers)):
        number = numbers[place]
        table, note = tables[number], notes[number]
        seat = wide(table.turn)
        if objective == POINTS and note.asked_in_match:
            for column in range(rewards.shape[1]):
                score = at(table.score, note.side + column)
                rewards[number, column], note.paid[column] = _worth(table, score - note.paid[column]), score
        note.new_hand = not has_bit(wide(note.asked_in_hand), seat)
        note.new_match = not has_bit(wide(note.asked_in_match), seat)
        note.asked_in_hand |= 1 << seat
        note.asked_in_match |= 1 << seat
