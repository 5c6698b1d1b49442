"""Taking back a hand's steps: passes, a play, and the draws before it.

Each step multiplies the particle's weight by its chance in forward play, over the chance that it was tried.
With the hands' sizes given, every deal of the tiles off the table is taken as equally likely. Those chances
cancel from step to step, and leave only the ones below.
"""

from typing import Any

from cyprus_sim._advice.standing.layout_kernels import joinings
from cyprus_sim._advice.standing.particles import (
    UNKNOWN,
    Particle,
    Setup,
    drawable,
    draws_left,
    extra_turns,
    nth_tile,
    open_suits,
    random_below,
    seat_before,
    weighted_pick,
    with_suits,
)
from cyprus_sim._advice.standing.prospects_kernels import IF_SHOWN, WAS_DRAWN, seat_odds, size_odds
from cyprus_sim._engine.beliefs import chance_to_miss
from cyprus_sim._engine.masks import (
    SUITS,
    change_of_ends,
    covers_of,
    ends_showing,
    exposes_of,
    has_bit,
    tile_of,
)
from cyprus_sim._native.jit import inline, separate
from cyprus_sim._native.machine import count_bits, low_bit, wide

MOST_OPTIONS = SUITS * SUITS  # the length of `odds`, which is working space
_USUALLY_FITS, _DRAWS_AGAIN = 0.8, 0.65  # rough chances, which only steer


@separate
def take_back_passes(guess: Particle, setup: Setup, odds: Any) -> None:
    """Those since the last play, each with any draws before it."""
    suits = open_suits(guess, setup)
    while guess.weight > 0:
        seat = seat_before(setup, guess.turn)
        if guess.named[seat] & with_suits(suits):
            return
        # Before a pass a seat draws all that it may, unless the boneyard runs out.
        most = _most_draws(guess, setup, seat)
        may_pass = False
        for draws in range(most + 1):
            could_stop = draws == setup.most_draws or not drawable(guess, setup)
            odds[draws] = _odds_before_draws(guess, setup, seat, suits, draws) if could_stop else 0.0
            may_pass |= odds[draws] > 0
        if not may_pass:
            return
        odds[most + 1] = seat_odds(guess, setup, seat, wide(0))
        odds[most + 1] *= _odds_before_play(guess, setup, wide(0)) + _odds_before_play(guess, setup, wide(1))
        draws, chance = weighted_pick(setup, odds, most + 2)
        guess.weight /= chance
        if draws > most:
            return
        _knock(guess, seat, suits)
        take_back_draws(guess, setup, seat, draws)
        guess.turn = seat


@separate
def take_back_play(guess: Particle, setup: Setup, odds: Any) -> None:
    """The last one, which is not the lead."""
    by_next_seat = by_same_seat = 1.0
    if extra_turns(guess, setup):
        by_next_seat, by_same_seat = (
            _odds_before_play(guess, setup, wide(0)),
            _odds_before_play(guess, setup, wide(1)),
        )
    suits = setup.top_pip + 1
    for exposes in range(suits):
        for covers in range(suits):
            move = covers << 4 | exposes
            is_loose = ends_showing(guess.ends, exposes) and tile_of(move) & guess.table & ~setup.lead
            found = _odds_of_move(guess, setup, move) if is_loose else 0.0
            odds[exposes * suits + covers] = found * (by_same_seat if covers == exposes else by_next_seat)
    chosen, chance = weighted_pick(setup, odds, suits * suits)
    if not chance:
        guess.weight = 0.0
        return
    move = chosen % suits << 4 | chosen // suits
    tile, seat = tile_of(move), _player_of(guess, setup, move)
    guess.table ^= tile
    guess.ends -= change_of_ends(move)
    guess.moves[count_bits(guess.table)] = move
    guess.named[seat] |= tile
    guess.size[seat] += 1
    guess.turn = seat
    if covers_of(move) == exposes_of(move):
        guess.crosswise &= ~(1 << covers_of(move))
    fits_twice = covers_of(move) != exposes_of(move) and has_bit(open_suits(guess, setup), exposes_of(move))
    guess.weight /= chance * (2 if fits_twice else 1)
    # A seat that holds a fit is taken to lay any fitting tile that is off the table with the same chance.
    off_table = setup.whole_set & ~guess.table
    fitting = count_bits(off_table & with_suits(open_suits(guess, setup)))
    has_fit = 1 - chance_to_miss(count_bits(off_table), fitting, wide(guess.size[seat]))
    take_back_finding(guess, setup, tile, has_fit / fitting, 1 / count_bits(off_table), odds)


@separate
def take_back_finding(
    guess: Particle, setup: Setup, tile: int, if_held: float, if_drawn: float, odds: Any
) -> None:
    """The seat to play either held this fitting tile, or drew until it came. Each case has its own weight."""
    seat, suits = guess.turn, open_suits(guess, setup)
    has_another = guess.named[seat] & ~tile & with_suits(suits)
    most = 0 if has_another else _most_draws(guess, setup, seat)
    if not most:
        guess.weight *= if_held
        return
    odds[0] = if_held * _odds_before_draws(guess, setup, seat, wide(0), wide(0))
    guess.named[seat] ^= tile
    for draws in range(1, most + 1):
        odds[draws] = if_drawn * _odds_before_draws(guess, setup, seat, suits, draws)
    guess.named[seat] ^= tile
    draws, chance = weighted_pick(setup, odds, most + 1)
    guess.weight = guess.weight * (if_drawn if draws else if_held) / chance if chance else 0.0
    if draws and chance:
        put_back(guess, seat, low_bit(tile))
        _knock(guess, seat, suits)
        take_back_draws(guess, setup, seat, draws - 1)


@separate
def take_back_draws(guess: Particle, setup: Setup, seat: int, draws: int) -> None:
    """Any of the seat's tiles is as likely as another to have come last."""
    for _ in range(draws):
        place = random_below(setup, wide(guess.size[seat])) - guess.nameless[seat]
        put_back(guess, seat, nth_tile(guess.named[seat], place) if place >= 0 else UNKNOWN)


@separate
def put_back(guess: Particle, seat: int, tile: int) -> None:
    """From a hand to the top of the boneyard."""
    if tile == UNKNOWN:
        guess.nameless[seat] -= 1
        allowed, others = guess.hidden & ~with_suits(guess.barred[seat]), guess.nameless[seat]
        guess.drawn_odds *= max(count_bits(allowed) - others, 0) / (count_bits(guess.hidden) - others)
        guess.drawn_reach |= allowed
        guess.deck_barred[guess.boneyard] = guess.barred[seat]
    else:
        guess.named[seat] ^= 1 << tile
    guess.deck[guess.boneyard] = tile
    guess.boneyard += 1
    guess.size[seat] -= 1
    guess.draws_due[seat] -= 1


@inline
def _knock(guess: Particle, seat: int, suits: int) -> None:
    guess.barred[seat] |= suits
    guess.suits_due[seat] &= ~suits
    guess.knocks_due[seat] = 0


@inline
def _most_draws(guess: Particle, setup: Setup, seat: int) -> int:
    """How many tiles the seat can have drawn in this turn, having held at least one before."""
    return int(min(setup.most_draws, draws_left(guess, setup), guess.size[seat] - 1))


@inline
def _player_of(guess: Particle, setup: Setup, move: int) -> int:
    plays_again = setup.double_again and covers_of(move) == exposes_of(move)
    return int(guess.turn if plays_again else seat_before(setup, guess.turn))


@separate
def _odds_of_move(guess: Particle, setup: Setup, move: int) -> float:
    """How the layout's prospects change if this was the last move; and its player's, roughly."""
    covers, exposes, spinner = covers_of(move), exposes_of(move), guess.spinner
    pinned = (
        setup.idle_arms if exposes == spinner else has_bit(guess.crosswise, exposes) and covers != exposes
    )
    if ends_showing(guess.ends, exposes) <= pinned or covers == exposes == spinner:
        return 0.0
    table, ends = guess.table ^ tile_of(move), guess.ends - change_of_ends(move)
    if count_bits(table) <= setup.first_tiles and covers != spinner:
        return 0.0
    odds = joinings(setup, spinner, table, ends, covers) / joinings(
        setup, spinner, guess.table, guess.ends, covers
    )
    if covers != exposes:
        odds *= joinings(setup, spinner, table, ends, exposes)
        odds /= joinings(setup, spinner, guess.table, guess.ends, exposes)
        for seat in range(setup.players):
            due = guess.suits_due[seat]
            odds *= IF_SHOWN if has_bit(due, covers) and not ends_showing(guess.ends, covers) else 1.0
            odds /= IF_SHOWN if has_bit(due, exposes) and not ends_showing(ends, exposes) else 1.0
    if tile_of(move) & with_suits(guess.suits_due[_player_of(guess, setup, move)]):
        odds *= WAS_DRAWN if draws_left(guess, setup) else 0.0
    return odds


@separate
def _odds_before_draws(guess: Particle, setup: Setup, seat: int, suits: int, draws: int) -> float:
    """The prospects at the start of the seat's turn, if it had none of these suits and drew so many."""
    odds = seat_odds(guess, setup, seat, suits)
    if odds > 0:
        due = guess.suits_due[seat]
        guess.suits_due[seat] &= ~suits
        odds *= _size_odds_before(
            guess, setup, seat, draws, count_bits(guess.table), extra_turns(guess, setup)
        )
        guess.suits_due[seat] = due
    return odds


@separate
def _odds_before_play(guess: Particle, setup: Setup, earned_turn: int) -> float:
    """The prospects of the sizes before the last play, which either earned another turn or did not."""
    plays = count_bits(guess.table) - 1
    extra = extra_turns(guess, setup) - earned_turn if plays else -earned_turn
    if extra < 0:
        return 0.0
    seat = guess.turn if earned_turn else seat_before(setup, guess.turn)
    guess.size[seat] += 1
    most = _most_draws(guess, setup, seat) if plays else 0
    odds, chance, due = 0.0, _USUALLY_FITS, guess.suits_due[seat]
    for draws in range(most + 1):
        guess.suits_due[seat] = 0 if draws else due
        odds += chance * _size_odds_before(guess, setup, seat, draws, plays, min(extra, plays))
        chance = chance * _DRAWS_AGAIN if draws else (1 - _USUALLY_FITS) * (1 - _DRAWS_AGAIN)
    guess.size[seat] -= 1
    guess.suits_due[seat] = due
    return odds


@inline
def _size_odds_before(guess: Particle, setup: Setup, seat: int, draws: int, plays: int, extra: int) -> float:
    guess.size[seat] -= draws
    guess.boneyard += draws
    odds = size_odds(guess, setup, seat, plays, extra, wide(False))
    guess.size[seat] += draws
    guess.boneyard -= draws
    return odds
