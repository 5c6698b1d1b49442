"""The deals that some positions are played out in, a few at a time."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base import limits
from cyprus_sim._engine import chance, lockstep
from cyprus_sim._engine.table import Tables
from cyprus_sim._search.reading import Reader, likeliest
from cyprus_sim._search.sampler import Sampler

CHAIN = 512  # a sampler gives this many decks at a time, so this number is part of what a seed gives

_READ_AT_ONCE = 4 * lockstep.IN_STEP  # decks


class Part(NamedTuple):
    """Some of a position's samples."""

    sampler: Sampler  # whose `number` is the position's
    done: int  # how many come before these
    decks: NDArray[np.int8]


def uniform_parts(positions: Tables, seeds: dict[int, int], samples: int) -> Iterator[Part]:
    """Every deal that fits is as likely as any other. `seeds` has a seed for each position wanted."""
    for row, seed in seeds.items():
        sampler = Sampler.at_table(positions, row, seed)
        for done in range(0, samples, CHAIN):
            yield Part(sampler, done, sampler.decks(min(CHAIN, samples - done)))


def read_parts(
    positions: Tables, seeds: dict[int, int], samples: int, reader: Reader, reading: int
) -> Iterator[Part]:
    """Of `reading` deals that fit, one is kept, and those that explain the others' plays more often."""
    candidates = _candidates(positions, seeds, samples, reading)
    at_once = max(_READ_AT_ONCE // (min(samples, CHAIN) * reading), 1)
    while group := list(itertools.islice(candidates, at_once)):
        yield from _kept(positions, group, reader, reading)


def _candidates(positions: Tables, seeds: dict[int, int], samples: int, reading: int) -> Iterator[Part]:
    """Each part has a chain of its own, so that it does not matter which parts are read together."""
    for row, seed in seeds.items():
        for done in range(0, samples, CHAIN):
            sampler = Sampler.at_table(positions, row, part_seed(seed, done))
            yield Part(sampler, done, sampler.decks(min(CHAIN, samples - done) * reading))


def _kept(positions: Tables, parts: Sequence[Part], reader: Reader, reading: int) -> Iterable[Part]:
    sizes = [len(part.decks) for part in parts]
    rows = np.repeat([part.sampler.number for part in parts], sizes)
    decks = np.concatenate([part.decks for part in parts])
    likelihoods = np.split(reader.likelihoods(positions, rows, decks), np.cumsum(sizes)[:-1])
    for part, own in zip(parts, likelihoods, strict=True):
        kept = likeliest(own, len(own) // reading, part.sampler.next_key())
        yield part._replace(decks=part.decks[kept])


def part_seed(seed: int, done: int) -> int:
    return chance.stream_key(seed, chance.SAMPLING, done, 0) & limits.SEED
