"""Seating new games at free tables, and counting finished hands into their deals' rows."""

from typing import Any

from cyprus_sim._engine import chance
from cyprus_sim._engine.scoring import best_score
from cyprus_sim._engine.table import WHOLE_WIN, Numbers, Table, Tables, partner_of, turns_from
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import at, ix, low_bit, pick, wide
from cyprus_sim._stats import columns_kernels as col


@kernel
def seat_games(
    tables: Tables,
    numbers: Numbers,
    game: int,  # the first one's number in the run, which is `deal * seatings + seating`
    labels: Any,  # this and the next three are those of `Seatings`
    entrants: Any,
    shuffled: bool,
    field_draws: Any,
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
            table.score[seat] = 0
        if len(field_draws) > 1:
            _draw_field(table, entrants[len(entrants) - 1], field_draws)
        is_last = seating + 1 == len(labels)
        deal, seating = deal + is_last, pick(is_last, 0, seating + 1)


@kernel
def draw_fields(tables: Tables, count: int, first: int, field_draws: Any) -> None:
    for number in range(count):
        _draw_field(tables[number], first, field_draws)


@inline
def _draw_field(table: Table, first: int, field_draws: Any) -> None:
    """Each side of the entrant `first` draws its bot, by the seed, the deal and the side alone."""
    key = chance.stream_key(table.seed, chance.SEATING, table.deal, wide(0))
    for side in range(table.sides):
        if at(table.entrant, side) == first:
            drawn, _ = chance.digit(chance.random_digits(key, side), len(field_draws))
            table.entrant[side] = table.entrant[ix(partner_of(table, side))] = first + field_draws[ix(drawn)]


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
        _count_hand(table, in_matches, bots, row, histograms)
        table.hand += 1
        numbers[ix(going_on)] = free[ix(ended)] = number
        going_on += table.match_over == 0
        ended += table.match_over != 0
    for place in range(ended):
        numbers[going_on + place] = free[place]
    return going_on


@kernel
def complete_rows(rows: Any, bots: int, players: int, in_matches: bool) -> None:
    """Fills the columns that follow from others, which is quicker for a block of deals than seat by seat."""
    for block in range(len(rows)):
        for bot in range(bots):
            counts = rows[block, col.bot_columns(bot, players) :]
            games, hands = counts[col.SEAT_GAMES], counts[col.SEAT_HANDS]
            won, lost = counts[col.WON], counts[col.LOST]
            for distance in range(players):
                at_distance = counts[col.BY_DISTANCE + 2 * distance]
                for deal in range(col.BLOCK):
                    hands[ix(deal)] += at_distance[ix(deal)]
            for deal in range(col.BLOCK):
                lost[ix(deal)] = hands[ix(deal)] - won[ix(deal)]
                if not in_matches:  # each hand is a game
                    games[ix(deal)] = hands[ix(deal)]


@inline
def _count_hand(table: Table, in_matches: bool, bots: int, row: Any, histograms: Any) -> None:
    """Leaves out the columns that `complete_rows` fills."""
    ends_game, opener = table.match_over, table.opener
    all_draws = all_passes = gainers = 0
    for seat in range(table.players):
        draws, passes, label = at(table.draws, seat), at(table.passes, seat), at(table.label, seat)
        all_draws, all_passes = all_draws + draws, all_passes + passes
        gainers |= wide(at(table.wins, seat) | at(table.points, seat) != 0) << seat
        if label < bots:  # counted as a seat that lost and scored nothing, as most do
            start = col.bot_columns(label, table.players)
            col.add(row, start + col.PIPS_LOST, at(table.pips_left, seat))
            col.add(row, start + col.DRAWS, draws)
            col.add(row, start + col.PASSES, passes)
            col.add(row, start + _by_distance(table, opener, seat), wide(1))
    # A match's winner is alone on the best score; a single hand's wins are the game's.
    winning_score = -1
    if in_matches and ends_game:
        winning_score = best_score(table)
        gainers |= _seats_on(table, winning_score)
        _count_match(table, bots, row)
    all_points = 0
    while gainers:
        seat = low_bit(gainers)
        gainers &= gainers - 1
        all_points += at(table.points, seat) * (seat < table.sides)
        if at(table.label, seat) < bots:
            _count_gains(table, seat, winning_score, row, histograms)
    col.add(row, col.GAMES, ends_game)
    col.add(row, col.HANDS, wide(1))
    col.add(row, col.TILES_PLAYED, table.tiles_played)
    col.add(row, col.ALL_DRAWS, all_draws)
    col.add(row, col.ALL_PASSES, all_passes)
    col.add(row, col.ALL_POINTS, all_points)
    col.add(row, col.BLOCKED, wide(table.out < 0))
    col.add(row, col.OPENER_OUT, wide(table.out == opener))
    histograms[col.TILES_HISTOGRAM, ix(table.tiles_played)] += 1
    histograms[col.MATCH_HISTOGRAM, ix(min(table.hand + 1, col.BINS - 1))] += ends_game


@inline
def _seats_on(table: Table, score: int) -> int:
    """As a seat mask."""
    seats = 0
    for seat in range(table.players):
        seats |= wide(at(table.score, seat) == score) << seat
    return seats


@inline
def _count_match(table: Table, bots: int, row: Any) -> None:
    for seat in range(table.players):
        label = at(table.label, seat)
        if label < bots:
            col.add(row, col.bot_columns(label, table.players) + col.SEAT_GAMES, wide(1))


@inline
def _by_distance(table: Table, opener: int, seat: int) -> int:
    return col.BY_DISTANCE + 2 * turns_from(table, opener, seat)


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
    col.add(row, start + col.PIPS_LOST, -won * at(table.pips_left, seat))
    col.add(row, start + col.FIVES, at(table.fives_scored, seat))
    col.add(row, start + _by_distance(table, table.opener, seat) + 1, wins)
    histograms[ix(col.FIRST_BOT_HISTOGRAM + bot), ix(min(points, col.BINS - 1))] += points > 0
