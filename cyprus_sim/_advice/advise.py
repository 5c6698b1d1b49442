"""`advise`: every legal move of a position, played out."""

import os
from typing import NamedTuple

from cyprus_sim._advice.chapter import Request
from cyprus_sim._advice.positions import view_to_advise
from cyprus_sim._advice.result import Advice
from cyprus_sim._advice.samples import count_lacks, play_all
from cyprus_sim._advice.standing.histories import Histories
from cyprus_sim._advice.standing.samples import play_histories, proven_lacks
from cyprus_sim._advice.summary import grouped_lack_rows, lack_rows, move_rows
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.words import quoted, seed_or_fresh, whole_number
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.finding import BotLike, bot
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._engine.view.python_views import rules_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.notation.records import lines_of, record_of
from cyprus_sim._game.notation.standing_headings import is_standing
from cyprus_sim._game.notation.standing_tables import standing_table_of
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.game import Game
from cyprus_sim._search.rollouts import MOST_READING, MOST_SAMPLES, Rollouts
from cyprus_sim._stats.objective import WINS, read_objective

FEWEST_SAMPLES = 100  # for an interval that holds
_ROLLOUTS = 50_000  # by default, shared among the moves
_USUAL_SAMPLES = 10_000  # by default, the most for one move
_USUAL_READING = 8


class _Position(NamedTuple):
    view: View
    rules: Rules
    names: tuple[str, ...] = ()
    histories: Histories | None = None  # of a table as it stands; the view is then that of one of them


def advise(
    position: FilePath | Game | View,
    *,
    samples: int | str | None = None,
    rollout: BotLike = "expert",
    opponents: BotLike = "expert",
    reading: int | str | None = None,
    objective: str = "wins",
    seed: int | str | None = 0,
) -> Advice:
    """Values each legal move of the seat to play, from what that seat knows.

    `position` is a record's path or text, a `Game` or a `View`. Each move is played out in the same `samples`
    deals of the hidden tiles: by `rollout` for this seat and its partner, and by `opponents` for the others.
    The moves are ranked by `objective`, "wins" or "points". The same arguments give the same advice.

    With `reading` above 1, so many deals are tried for each sample, and those that explain the others' plays
    are kept more often, as `master` does it. By default it is 8 if `opponents` is a network, and otherwise 1.

    In place of a record, the text may be a table as it stands: your tiles, the ends and the others' counts,
    with whatever else is known. The rest is sampled, and `reading` is 1.
    """
    ranked_by = read_objective(objective)
    seed = seed_or_fresh(seed)
    if samples is not None:
        samples = whole_number("samples", samples, FEWEST_SAMPLES, MOST_SAMPLES)
    if reading is not None:
        reading = whole_number("reading", reading, 1, MOST_READING)
    view, rules, names, histories = _read_position(position, seed)
    typed = [given if isinstance(given, str) else None for given in (rollout, opponents)]
    request = Request(_path_of(position), typed[0], typed[1], samples)
    samples = samples or _usual_samples(view)
    rollout, opponents = bot(rollout), bot(opponents)
    rollouts = Rollouts(rollout, opponents)
    if histories is None:
        reading = reading or usual_reading(opponents)
        totals, sampled = play_all(view, rollouts, samples, reading, seed), None
        lacks = lack_rows(view, count_lacks(view, rollouts, samples, reading, seed), samples)
    elif reading in (None, 1):
        totals, shares, sampled = play_histories(histories, rollouts, samples, seed)
        lacks = grouped_lack_rows(view.seat, shares, proven_lacks(histories.table), totals[WINS].rollouts)
    else:
        raise InputError(
            "reading weighs the others' plays, which a table as it stands does not have; "
            "leave it out, or give a record of the steps"
        )
    rows = move_rows(view, totals, ranked_by)
    best = next(iter(rows))
    summary = {
        "rules": rules.to_dict(),
        "seat": view.seat,
        "partner": view.partner if rules.teams else None,
        "names": list(names),
        "samples": totals[WINS].rollouts,
        "rollout": rollout.name,
        "opponents": opponents.name,
        "reading": reading or 1,
        "objective": ranked_by.name,
        "seed": seed,
        "best": rows[best]["move"],
        "moves": list(rows.values()),
        "lacks": lacks,
        "sampled": sampled,
    }
    abouts = [describe(rollout, rules), describe(opponents, rules)]
    return Advice(best, summary, request._replace(bots=abouts))


def usual_reading(opponents: Bot) -> int:
    return _USUAL_READING if isinstance(opponents, NetworkBot) else 1


def _usual_samples(view: View) -> int:
    """Samples are fewer where each takes longer: with many moves, or with hands of over seven tiles."""
    work = len(view.moves) * max(view.rules.hand_size / 7, 1) ** 2
    return min(max(int(_ROLLOUTS / work) // 100 * 100, FEWEST_SAMPLES), _USUAL_SAMPLES)


def _path_of(position: object) -> str | None:
    is_a_file = isinstance(position, str | os.PathLike) and os.path.isfile(position)  # noqa: PTH113 (never raises)
    return str(position) if is_a_file else None


def _read_position(position: FilePath | Game | View, seed: int) -> _Position:
    if isinstance(position, View):
        if not position.moves:
            raise InputError(
                f"seat {position.seat} has no move to make: it is another seat's turn, or the hand is over; "
                "use the view of the seat to play"
            )
        return _Position(position, rules_of(position.rules))
    if isinstance(position, Game):
        if position.hand_over:
            raise InputError("the hand is over, so there is no move to advise; use an earlier position")
        return _Position(position.view(), position.rules)
    if not isinstance(position, str | os.PathLike):
        raise InputError(f"a position is a record's path or text, a Game or a View, not {quoted(position)}")
    lines, name, folder = lines_of(position)
    if is_standing(lines):
        table = standing_table_of(lines, name, folder)
        histories = Histories(table, seed)
        return _Position(histories.view, table.rules, table.names, histories)
    record = record_of(lines, name, folder)
    return _Position(view_to_advise(record), record.rules, record.names)
