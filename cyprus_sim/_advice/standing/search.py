"""`Search`: populations of particles for one table, each independent of the others."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._advice.standing.bounds import first_seat_of, opening_of, possible_plays, possible_spinners
from cyprus_sim._advice.standing.excess import excess_odds
from cyprus_sim._advice.standing.layouts import Floats, Layouts, layouts_round
from cyprus_sim._advice.standing.particles import PARTICLE, SETUP, UNKNOWN
from cyprus_sim._advice.standing.population_kernels import go_back
from cyprus_sim._advice.standing.steps_kernels import MOST_OPTIONS
from cyprus_sim._engine import chance, masks
from cyprus_sim._engine.table import TOP_DOUBLE
from cyprus_sim._game.presets import CHOICES
from cyprus_sim._game.rules import most_draws, set_size, undealt_tiles
from cyprus_sim._game.standing_table import StandingTable

Particles = NDArray[Any]

_EXPLORING = 0.1  # the share of the particles that ignore what was found before


class Search:
    """A *case* is a spinner with a number of tiles on the table. Each particle starts in one."""

    def __init__(self, table: StandingTable, seed: int, ignores_opening: bool = False) -> None:
        self._table = table
        self._setups = _setups(table, chance.stream_key(seed, chance.SAMPLING, 0, 1))
        if ignores_opening and table.rules.opening not in ("any-tile", "draw-for-double"):
            self._setups["opening"] = TOP_DOUBLE  # which asks nothing of the other tiles
        self._chance = np.random.Generator(np.random.PCG64(seed))
        self._blank = _blank_particle(table)
        plays = possible_plays(table)
        spinners = possible_spinners(table)
        every = [layouts_round(table, self._setups, spinner, plays) for spinner in spinners]
        self._cases: list[tuple[Layouts, int]] = [
            (layouts, column)
            for column in reversed(range(len(plays)))
            for layouts in every
            if layouts.odds[:, column].any() and self._leaves_a_fit(layouts.spinner, plays[column])
        ]
        self._shares = np.ones(len(self._cases))

    @property
    def has_layouts(self) -> bool:
        """Whether some set of tiles has the right parities, and starts the arms."""
        return bool(self._cases)

    def population(self, size: int) -> Particles:
        """Of so many particles, those that came back to a deal. Their weights' sum has one expected value."""
        guesses = np.repeat(self._blank, size)
        expected = size * self._shares / self._shares.sum()
        counts = np.bincount(self.picks(expected, size), minlength=len(expected))
        for case in np.flatnonzero(counts):
            start = counts[:case].sum()
            self._set_out(guesses[start : start + counts[case]], *self._cases[case], expected[case])
        spaces = np.empty_like(guesses), np.empty(size), np.empty(MOST_OPTIONS), np.empty(64, np.int64)
        go_back(self._setups, guesses, *spaces)
        return guesses[guesses["weight"] > 0]

    def focus(self, found: Particles) -> Particles:
        """Starts later particles mostly in the cases of these, and gives those whose case is kept.

        Where the ends do not show whether arms wait for their first tile, the likelier reading is kept alone,
        since the two have different moves.
        """
        spinners = np.array([layouts.spinner for layouts, _ in self._cases])
        plays = np.array([layouts.plays[column] for layouts, column in self._cases])
        is_in = (found["spinner"] == spinners[:, None]) & (found["plays"] == plays[:, None])
        weights = is_in @ (found["weight"] / found["weight"].sum())
        open_suit = np.where(plays <= self._setups["first_tiles"][0], spinners, UNKNOWN)
        is_kept = open_suit == np.bincount(open_suit - UNKNOWN, weights).argmax() + UNKNOWN
        self._shares = (weights + _EXPLORING / len(weights)) * is_kept
        return np.compress(is_in[is_kept].any(axis=0), found)

    def picks(self, weights: Floats, count: int) -> NDArray[np.int64]:
        """So many places, in order, by systematic sampling."""
        totals = np.cumsum(weights)
        marks = (self._chance.random() + np.arange(count)) / count * totals[-1]
        places = np.searchsorted(totals, marks, side="right")
        return np.asarray(places.clip(max=np.flatnonzero(weights)[-1]), np.int64)

    def _leaves_a_fit(self, spinner: int, plays: int) -> bool:
        return plays > self._setups["first_tiles"][0] or any(tile.has(spinner) for tile in self._table.held)

    def _set_out(self, guesses: Particles, layouts: Layouts, column: int, expected: float) -> None:
        table, plays = self._table, int(layouts.plays[column])
        tiles, weights = layouts.sample(self._setups, column, self._chance.random(len(guesses)))
        off_table = set_size(table.rules.top_pip) - plays
        guesses["table"] = tiles
        guesses["hidden"] &= ~tiles
        guesses["ends"], guesses["spinner"], guesses["plays"] = layouts.ends, layouts.spinner, plays
        guesses["boneyard"] = guesses["last_boneyard"] = off_table - sum(table.sizes)
        chance_of_held = 1 / math.comb(off_table, len(table.held))
        guesses["weight"] = weights / expected * chance_of_held * _chance_of_naming(table, plays)


def _chance_of_naming(table: StandingTable, plays: int) -> float:
    """That just these of so many are named. Half of those who name any name all; the rest, any few."""
    named, others = len(table.played) - bool(table.lead), plays - bool(table.lead)
    if not named or named == others:
        return 1.0
    return 1 / (others * math.comb(others, named))


def _setups(table: StandingTable, key: int) -> Any:
    """An array of one, which is how a kernel takes it."""
    rules, first_seat = table.rules, first_seat_of(table)
    opener = first_seat if rules.opening == "any-tile" and table.opener is None else table.opener
    setups = np.zeros(1, SETUP)
    for option in ("players", "hand_size", "top_pip", "arms", "reserve", "double_again"):
        setups[option] = getattr(rules, option)
    setups["first_tiles"] = rules.arms if rules.arms_first else 0
    setups["whole_set"] = masks.SET_OF[rules.top_pip]
    setups["opening"] = CHOICES["opening"].index(opening_of(table))
    setups["most_draws"] = most_draws(rules)
    setups["undealt"] = undealt_tiles(rules)
    setups["opener"] = UNKNOWN if opener is None else opener
    setups["first_seat"] = UNKNOWN if first_seat is None else first_seat
    setups["lead"] = masks.mask_of([table.lead] if table.lead else [])
    setups["idle_arms"] = table.idle_arms
    setups["key"] = key
    setups["excess_odds"] = excess_odds(rules)
    return setups


def _blank_particle(table: StandingTable) -> Particles:
    """With all that does not depend on the tiles on the table."""
    blank, own = np.zeros(1, PARTICLE), masks.mask_of(table.held)
    blank["hidden"] = int(masks.SET_OF[table.rules.top_pip]) & ~own
    blank["crosswise"] = sum(1 << suit for suit in table.crosswise)
    blank["turn"], blank["drawn_odds"], blank["deck"] = table.seat, 1, UNKNOWN
    blank["size"][0, : len(table.sizes)] = blank["nameless"][0, : len(table.sizes)] = table.sizes
    blank["named"][0, table.seat], blank["nameless"][0, table.seat] = own, 0
    for knock in table.knocks:
        blank["suits_due"][0, knock.seat] |= sum({1 << suit for suit in knock.suits})
        # Two lines may tell of the same draws, so they are not added up.
        blank["draws_due"][0, knock.seat] = max(blank["draws_due"][0, knock.seat], knock.draws)
        blank["knocks_due"][0, knock.seat] |= bool(knock.suits) or not knock.draws
    return blank
