"""The deals that some positions are played out in, a few at a time."""

import itertools
from collections.abc import Iterator

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._engine import chance
from cyprus_sim._engine.table import Tables
from cyprus_sim._search.reading import MOST_POSITIONS, Reader, likeliest
from cyprus_sim._search.sampler import Part, Sampler

CHAIN = 512  # a sampler gives this many decks at a time, so this number is part of what a seed gives

_READ_AT_ONCE = 2**17  # decks


def uniform_parts(positions: Tables, seeds: dict[int, int], samples: int, models: int) -> Iterator[Part]:
    """Every deal that fits is as likely as any other. `seeds` has a seed for each position wanted."""
    for row, seed in seeds.items():
        sampler = Sampler.at_table(positions, row, seed)
        for done in range(0, samples, CHAIN):
            yield drawn_part(sampler, done, min(CHAIN, samples - done), models)


def drawn_part(sampler: Sampler, done: int, count: int, models: int) -> Part:
    """The models take turns."""
    return Part(sampler, done, sampler.decks(count), np.arange(count) % models)


def read_parts(
    positions: Tables, seeds: dict[int, int], samples: int, reader: Reader, reading: int
) -> Iterator[Part]:
    """Of `reading` deals that fit, one is kept: more often one whose model explains the others' plays."""
    candidates = _candidates(positions, seeds, samples, reading, len(reader.models))
    at_once = max(_READ_AT_ONCE // (min(samples, CHAIN) * reading), 1)
    while group := list(itertools.islice(candidates, min(at_once, MOST_POSITIONS))):
        for part, likelihoods in zip(group, reader.likelihoods(group), strict=True):
            kept = likeliest(likelihoods, len(likelihoods) // reading, part.sampler.next_key())
            yield part._replace(decks=part.decks[kept], models=part.models[kept])


def _candidates(
    positions: Tables, seeds: dict[int, int], samples: int, reading: int, models: int
) -> Iterator[Part]:
    """Each part has a chain of its own, so that it does not matter which parts are read together."""
    for row, seed in seeds.items():
        for done in range(0, samples, CHAIN):
            sampler = Sampler.at_table(positions, row, part_seed(seed, done))
            yield drawn_part(sampler, done, min(CHAIN, samples - done) * reading, models)


def part_seed(seed: int, done: int) -> int:
    return chance.stream_key(seed, chance.SAMPLING, done, 0) & limits.SEED
