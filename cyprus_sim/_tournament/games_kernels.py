"""Seating new games at free tables, and counting finished hands into their deals' rows."""

from typing import Any

from cyprus_sim._analysis import columns_kernels as col
from cyprus_sim._engine import chance
from cyprus_sim._engine.scoring import top_score
from cyprus_sim._engine.table import SEATS, WHOLE_WIN, Numbers, Table, Tables
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, pick, wide


@kernel
def seat_games(
    tables: Tables,
    numbers: Numbers,
    game: int,  # the first one's number in the run, which is `deal * seatings + seating`
    labels: Any,  # this and the next two are those of `Seatings`
    entrants: Any,
    shuffled: bool,
    orders: Any,  # (2, labels or seats); working space
) -> None:
    """Starts consecutive games at the tables `numbers`."""
    deal, seating = game // len(labels), game % len(labels)
    seat_order, label_order = orders[0], orders[1]
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        if place == 0 or (shuffled and seating == 0):
            _order(table, deal, len(entrants), shuffled, seat_order, label_order)
        table.deal, table.game, table.hand = deal, game + place, 0
        for seat in range(table.players):
            label = table.label[seat] = label_order[ix(labels[ix(seating), ix(seat_order[seat])])]
            table.entrant[seat] = entrants[ix(label)]
        for seat in range(SEATS):
            table.score[seat] = 0
        is_last = seating + 1 == len(labels)
        deal, seating = deal + is_last, pick(is_last, 0, seating + 1)


@inline
def _order(
    table: Table, deal: int, label_count: int, shuffled: bool, seat_order: Any, label_order: Any
) -> None:
    for place in range(len(seat_order)):
        seat_order[place] = label_order[place] = place
    if shuffled:
        key = chance.stream_key(table.seed, chance.SEATING, deal, wide(0))
        chance.shuffle(label_order, label_count, chance.random_word(key, 0))
        chance.shuffle(seat_order, wide(table.sides), chance.random_word(key, 1))
        for seat in range(table.sides, table.players):
            seat_order[seat] = seat_order[seat - table.sides]


@kernel
def count_hands(
    tables: Tables,
    numbers: Numbers,
    in_matches: bool,
    first_deal: int,  # that of the first row
    rows: Any,  # (columns, deals)
    histograms: Any,  # (histograms, bins)
    free: Numbers,
) -> int:
    """Counts scored hands. Returns how many matches go on, and puts their tables first in `numbers`."""
    bots, going_on, ended = len(histograms) - col.FIRST_BOT_HISTOGRAM, 0, 0
    for place in range(len(numbers)):
        number = numbers[place]
        table = tables[number]
        row = rows[:, ix(table.deal - first_deal)]
        _count_table(table, row, histograms)
        # A match's winner is alone on the top score; a single hand's wins are the game's.
        winning_score = top_score(table) if in_matches else -1
        for seat in range(table.players):
            if table.label[seat] < bots:
                _count_seat(table, seat, winning_score, row, histograms)
        table.hand += 1
        numbers[ix(going_on)] = free[ix(ended)] = number
        going_on += table.match_over == 0
        ended += table.match_over != 0
    for place in range(ended):
        numbers[going_on + place] = free[place]
    return going_on


@inline
def _count_table(table: Table, row: Any, histograms: Any) -> None:
    draws, passes, points = 0, 0, 0
    for seat in range(SEATS):
        draws += table.draws[seat]
        passes += table.passes[seat]
    for side in range(table.sides):
        points += table.points[side]
    row[col.GAMES] += table.match_over
    row[col.HANDS] += 1
    row[col.TILES_PLAYED] += table.tiles_played
    row[col.ALL_DRAWS] += draws
    row[col.ALL_PASSES] += passes
    row[col.ALL_POINTS] += points
    row[col.BLOCKED] += table.out < 0
    row[col.OPENER_OUT] += table.out == table.opener
    histograms[col.TILES_HISTOGRAM, ix(table.tiles_played)] += 1
    histograms[col.MATCH_HISTOGRAM, ix(min(table.hand + 1, col.BINS - 1))] += table.match_over


@inline
def _count_seat(table: Table, seat: int, winning_score: int, row: Any, histograms: Any) -> None:
    bot, wins, points = at(table.label, seat), at(table.wins, seat), at(table.points, seat)
    counts = row[ix(col.bot_columns(bot, wide(table.players))) :]
    won, distance = wide(wins > 0), seat - table.opener
    distance = pick(distance < 0, distance + table.players, distance)
    game_wins = pick(winning_score < 0, wins, WHOLE_WIN * (at(table.score, seat) == winning_score))
    counts[col.SEAT_GAMES] += table.match_over
    counts[col.GAME_WINS] += table.match_over * game_wins
    counts[col.SEAT_HANDS] += 1
    counts[col.HAND_WINS] += wins
    counts[col.POINTS] += points
    counts[col.WON] += won
    counts[col.POINTS_WON] += won * points
    counts[col.LOST] += 1 - won
    counts[col.PIPS_LOST] += (1 - won) * at(table.pips_left, seat)
    counts[col.DRAWS] += at(table.draws, seat)
    counts[col.PASSES] += at(table.passes, seat)
    counts[col.FIVES] += at(table.fives_scored, seat)
    counts[ix(col.BY_DISTANCE + 2 * distance)] += 1
    counts[ix(col.BY_DISTANCE + 2 * distance + 1)] += wins
    histograms[ix(col.FIRST_BOT_HISTOGRAM + bot), ix(min(points, col.BINS - 1))] += points > 0
