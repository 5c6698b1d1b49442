"""Random numbers as pure functions of where they are used, so that no result depends on order or workers.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), with a stream for each key.
"""

from typing import Any

from cyprus_sim._native.jit import inline
from cyprus_sim._native.machine import ix, shift_down, signed, wide, wrapping_product, wrapping_sum

DEALING_VERSION = 1  # raise it with any change to what a seed deals or seats

# What a stream is for.
DEALING, BOTS, SEATING, SAMPLING = range(1, 5)

_STEP, _MIX_1, _MIX_2 = map(signed, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
_FRACTION_BITS = 57  # leaves room to multiply by up to 64
ROW = 64  # the length of a row in `shuffle_rows`; it holds fewer values


@inline
def random_word(key: int, place: int) -> int:
    """The 64 random bits at one place of a stream. They also serve as the key of a further stream."""
    word = wrapping_sum(key, wrapping_product(place + 1, _STEP))
    word = wrapping_product(word ^ shift_down(word, 30), _MIX_1)
    word = wrapping_product(word ^ shift_down(word, 27), _MIX_2)
    return word ^ shift_down(word, 31)


@inline
def stream_key(seed: int, purpose: int, deal: int, hand: int) -> int:
    return random_word(random_word(random_word(random_word(wide(seed), 0), purpose), deal), hand)


@inline
def random_fraction(key: int, place: int) -> float:
    """Uniform from 0 up to, but not including, 1."""
    return shift_down(random_word(key, place), 11) * 2.0**-53


@inline
def random_digits(key: int, place: int) -> int:
    """A fraction from which `digit` can take four picks."""
    return shift_down(random_word(key, place), 64 - _FRACTION_BITS)


@inline
def digit(fraction: int, count: int) -> tuple[int, int]:
    """A pick below `count`, which is at most 64, and what is left of the fraction."""
    scaled = fraction * count
    return scaled >> _FRACTION_BITS, scaled & (1 << _FRACTION_BITS) - 1


@inline
def shuffle(values: Any, count: int, key: int) -> None:
    """Fisher and Yates's shuffle of the first `count` values, at most 64.

    Each word gives four picks, as digits of a fraction in a mixed base. The bias is below 2**-33.
    """
    left = count
    while left >= 4:
        fraction = random_digits(key, left)
        fraction = _pick_last(values, left, fraction)
        fraction = _pick_last(values, left - 1, fraction)
        fraction = _pick_last(values, left - 2, fraction)
        _pick_last(values, left - 3, fraction)
        left -= 4
    fraction = random_digits(key, left)
    while left > 1:
        fraction = _pick_last(values, left, fraction)
        left -= 1


@inline
def _pick_last(values: Any, count: int, fraction: int) -> int:
    """Swaps a random one of the first `count` values into the last of those places."""
    chosen, fraction = digit(fraction, count)
    values[ix(chosen)], values[ix(count - 1)] = values[ix(count - 1)], values[ix(chosen)]
    return fraction


@inline
def shuffle_rows(values: Any, count: int, keys: Any, fractions: Any, chosen: Any) -> None:
    """`shuffle` for each key's row of `values`, which is flat. `fractions` and `chosen` are working space.

    The rows take each step together: their picks are vectorised, and no swap waits for the one before it.
    """
    for left in range(count, 1, -1):
        if (count - left) % 4 == 0:
            for row in range(len(keys)):
                fractions[ix(row)] = random_digits(keys[ix(row)], left)
        for row in range(len(keys)):
            pick, fractions[ix(row)] = digit(fractions[ix(row)], left & (ROW - 1))
            chosen[ix(row)] = ROW * row + pick
        for row in range(len(keys)):
            one, last = chosen[ix(row)], ix(ROW * row + left - 1)
            values[one], values[last] = values[last], values[one]
