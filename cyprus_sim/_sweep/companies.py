"""Who plays at a sweep's points: each of its lineups, or each of its fields."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import bot
from cyprus_sim._sweep.axes import values_of
from cyprus_sim._sweep.point_labels import Cell
from cyprus_sim._tournament import planning

Seated = list[Bot] | None


@dataclass(frozen=True)
class Company:
    """One lineup, or one field; or neither, where the bots share a table or play a league."""

    labels: dict[str, Cell]  # its cell in the sweep's table, if it is one of many
    seats: tuple[int, ...] = ()  # of a lineup, as places among the sweep's bots
    field: tuple[Bot, ...] = ()  # its distinct bots
    draws: tuple[int, ...] = ()  # what a side draws from, as places in `field`

    def seated(self, bots: Sequence[Bot], field: Sequence[Bot]) -> tuple[Seated, Seated, Seated]:
        """A tournament's `bots`, `field` and `lineup`, from those bots with a point's parameters."""
        if self.seats:
            return None, None, [bots[place] for place in self.seats]
        return list(bots), [field[place] for place in self.draws] or None, None


def read_companies(bots: Any, lineup: Any, field: Any) -> tuple[list[Bot], list[Company]]:
    """The bots that are reported, loaded once for all points, and their companies. A list is swept."""
    if lineup is not None:
        return _lineups(lineup, has_others=bots is not None or field is not None)
    found = [bot(name) for name in planning.as_list(planning.DEFAULT_BOTS if bots is None else bots)]
    return found, [Company({})] if field is None else _fields(field)


def _lineups(setting: Any, has_others: bool) -> tuple[list[Bot], list[Company]]:
    """A bot that is in several lineups is one bot."""
    lineups = [planning.lineup_seats(lineup, has_others) for lineup in values_of(setting)]
    given, places = planning.distinct_bots([name for seats in lineups for name in seats])
    found = [bot(name) for name in given]
    names = planning.distinct_names(reported.name for reported in found)
    in_turn = iter(places)
    companies = []
    for lineup in lineups:
        seats = tuple(next(in_turn) for _ in lineup)
        title = ",".join(names[place] for place in seats)
        companies.append(Company({"lineup": title} if isinstance(setting, list) else {}, seats))
    return found, companies


def _fields(setting: Any) -> list[Company]:
    companies, titles = [], []
    for field in values_of(setting):
        if field is None:
            raise InputError("the list for field has an empty place: name a bot for each")
        given, draws = planning.read_field(field)
        members = tuple(bot(name) for name in given)
        names = planning.distinct_names(member.name for member in members)
        titles.append(planning.field_title(names[place] for place in draws))
        companies.append(Company({}, field=members, draws=draws))
    if not isinstance(setting, list):
        return companies
    named = zip(companies, planning.distinct_names(titles), strict=True)
    return [replace(company, labels={"field": title}) for company, title in named]
