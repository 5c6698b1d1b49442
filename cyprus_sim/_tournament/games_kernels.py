"""Seating new games at free tables, and counting finished hands into their deals' rows."""

from typing import Any

from cyprus_sim._analysis import columns_kernels as col
from cyprus_sim._engine import chance
from cyprus_sim._engine.scoring import top_score
from cyprus_sim._engine.table import SEATS, WHOLE_WIN, Numbers, Table, Tables
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick, wide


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
    rows: Any,  # (blocks, cells)
    histograms: Any,  # (histograms, bins)
    free: Numbers,
) -> int:
    """Counts scored hands. Returns how many matches go on, and puts their tables first in `numbers`."""
    bots, going_on, ended = len(histograms) - col.FIRST_BOT_HISTOGRAM, 0, 0
    for place in range(len(numbers)):
        number = numbers[place]
        table = tables[number]
        deal = table.deal - first_deal
        row = rows[ix(deal // col.BLOCK)][ix(deal % col.BLOCK) :]
        _count_table(table, row, histograms)
        # A match's winner is alone on the top score; a single hand's wins are the game's.
        winning_score = top_score(table) if in_matches and table.match_over else -1
        gainers = 0
        for seat in range(table.players):
            if table.label[seat] < bots:
                _count_seat(table, seat, row)
                has_gained = (table.wins[seat] | table.points[seat] != 0) | (
                    table.score[seat] == winning_score
                )
                gainers |= wide(has_gained) << seat
        while gainers:
            _count_gains(table, low_bit(gainers), winning_score, row, histograms)
            gainers &= gainers - 1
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
    col.add(row, col.GAMES, wide(table.match_over))
    col.add(row, col.HANDS, wide(1))
    col.add(row, col.TILES_PLAYED, wide(table.tiles_played))
    col.add(row, col.ALL_DRAWS, draws)
    col.add(row, col.ALL_PASSES, passes)
    col.add(row, col.ALL_POINTS, points)
    col.add(row, col.BLOCKED, wide(table.out < 0))
    col.add(row, col.OPENER_OUT, wide(table.out == table.opener))
    histograms[col.TILES_HISTOGRAM, ix(table.tiles_played)] += 1
    histograms[col.MATCH_HISTOGRAM, ix(min(table.hand + 1, col.BINS - 1))] += table.match_over


@inline
def _by_distance(table: Table, seat: int) -> int:
    distance = seat - table.opener
    return col.BY_DISTANCE + 2 * pick(distance < 0, distance + table.players, distance)


@inline
def _count_seat(table: Table, seat: int, row: Any) -> None:
    """Counts every seat as one that lost and scored nothing, as most do."""
    start, by_distance = (
        col.bot_columns(at(table.label, seat), wide(table.players)),
        _by_distance(table, seat),
    )
    col.add(row, start + col.SEAT_GAMES, wide(table.match_over))
    col.add(row, start + col.SEAT_HANDS, wide(1))
    col.add(row, start + col.LOST, wide(1))
    col.add(row, start + col.PIPS_LOST, at(table.pips_left, seat))
    col.add(row, start + col.DRAWS, at(table.draws, seat))
    col.add(row, start + col.PASSES, at(table.passes, seat))
    col.add(row, start + by_distance, wide(1))


@inline
def _count_gains(table: Table, seat: int, winning_score: int, row: Any, histograms: Any) -> None:
    bot, wins, points = at(table.label, seat), at(table.wins, seat), at(table.points, seat)
    start, won = col.bot_columns(bot, wide(table.players)), wide(wins > 0)
    game_wins = pick(winning_score < 0, wins, WHOLE_WIN * (at(table.score, seat) == winning_score))
    col.add(row, start + col.GAME_WINS, table.match_over * game_wins)
    col.add(row, start + col.HAND_WINS, wins)
    col.add(row, start + col.POINTS, points)
    col.add(row, start + col.WON, won)
    col.add(row, start + col.POINTS_WON, won * points)
    col.add(row, start + col.LOST, -won)
    col.add(row, start + col.PIPS_LOST, -won * at(table.pips_left, seat))
    col.add(row, start + col.FIVES, at(table.fives_scored, seat))
    col.add(row, start + _by_distance(table, seat) + 1, wins)
    histograms[ix(col.FIRST_BOT_HISTOGRAM + bot), ix(min(points, col.BINS - 1))] += points > 0
