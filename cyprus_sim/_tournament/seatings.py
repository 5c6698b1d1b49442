"""Duplicate play: the seatings in which every deal is played."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.counting import divide_up
from cyprus_sim._engine.table import Tables
from cyprus_sim._game.rules import sides
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sums_layout import meetings
from cyprus_sim._tournament.games_kernels import draw_fields


class Seatings(NamedTuple):
    """A label is a reported bot's place in `Design.names`, or in a league a place in `meetings`.

    The labels after those are fields.
    """

    labels: NDArray[np.int64]  # (seatings, players)
    entrants: NDArray[np.int64]  # by label: who plays for it
    shuffled: bool  # whether each deal shuffles the sides, and relabels the bots, before all its seatings
    field_draws: NDArray[np.int64] = np.zeros(0, np.int64)  # as in `Design`; the field has the last label


def seatings(design: Design) -> Seatings:
    bots = len(design.names)
    side_count = sides(design.rules)
    side_of_seat = np.arange(design.rules.players) % side_count
    if design.lineup:
        turned = (design.lineup[by:] + design.lineup[:by] for by in range(len(design.lineup)))
        return Seatings(np.array(list(dict.fromkeys(turned)), np.int64), np.arange(bots), False)
    is_challenger = side_of_seat == np.arange(side_count)[:, None]  # (seatings, players)
    if design.league:
        pairs = meetings(bots)
        field_labels = [len(pairs) + field for _, field in pairs]
        labels = [np.where(is_challenger, label, field) for label, field in enumerate(field_labels)]
        entrants = [*(challenger for challenger, _ in pairs), *range(bots)]
        return Seatings(np.vstack(labels), np.array(entrants, np.int64), False)
    if design.field is not None:
        labels = [
            np.full(len(side_of_seat), bot)
            if design.own_table_once and design.is_the_field(bot)
            else np.where(is_challenger, bot, bots)
            for bot in range(bots)
        ]
        return Seatings(np.vstack(labels), np.arange(bots + 1), False, np.array(design.field_draws, np.int64))
    shifts = [(side_of_seat + shift) % bots for shift in range(bots)]
    return Seatings(np.array(shifts, np.int64), np.arange(bots), bots > 1)


def draw_field(tables: Tables, design: Design, first: int) -> None:
    """At tables that know their deal, gives the seats of the entrant `first` to the field's bots.

    Those are the entrants from `first` on. They sit as in the same deal of a tournament.
    """
    if design.mixed_field:
        draw_fields(tables, len(tables), first, np.array(design.field_draws, np.int64))


def in_whole_deals(design: Design, games: int) -> int:
    """The number of games, rounded up so that every deal has all its seatings."""
    games_per_deal = len(seatings(design).labels)
    return divide_up(games, games_per_deal) * games_per_deal
