"""Swapping the tiles that a bot must not see."""

from typing import Any

from cyprus_sim._engine import chance
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._native.jit import kernel
from cyprus_sim._native.machine import at, count_bits, ix, low_bit, wide


@kernel
def swap_hidden(tables: Tables, numbers: Numbers, pool: Any) -> None:
    """Deals the tiles that the seat to play cannot see again, among the other hands and the boneyard."""
    for place in range(len(numbers)):
        table = tables[numbers[place]]
        unseen = table.whole_set & ~(table.played | at(table.held, wide(table.turn)))
        left = count_bits(unseen)
        for spot in range(left):
            pool[spot] = low_bit(unseen)
            unseen &= unseen - 1
        key = chance.stream_key(table.seed, chance.SAMPLING, table.game, wide(table.hand))
        chance.shuffle(pool, left, chance.random_word(key, wide(table.tiles_played)))
        for seat in range(table.players):
            if seat != table.turn:
                table.held[seat] = 0
                for _ in range(table.size[seat]):
                    left -= 1
                    table.held[seat] |= 1 << at(pool, left)
        for spot in range(left):
            table.deck[spot] = pool[ix(spot)]
