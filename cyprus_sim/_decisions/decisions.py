"""`decisions`: a row for each move of each decision, with its features and the bots that choose it."""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._decisions import folder
from cyprus_sim._decisions.job import DecisionPlan, decision_plan, rows_in_order
from cyprus_sim._decisions.request import read_request
from cyprus_sim._decisions.result import Decisions
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._keys.reading import Keys, own_code
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_HANDS = 1000
_FEWEST_HANDS = 32  # from which the size of the whole is judged
_COPIES = 3  # of the table in memory: its pieces, itself, and room to work with it
_USUAL_MEMORY = 8 * 2**30  # where the system does not say
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@overload
def decisions(bots: Bots, *, out: None = None, **settings: Any) -> "pd.DataFrame": ...
@overload
def decisions(bots: Bots, *, out: FilePath, **settings: Any) -> Decisions: ...
def decisions(  # type: ignore[misc]  # the overloads leave the other settings to this signature
    bots: Bots,
    *,
    field: Bots | None = None,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    features: Keys | None = None,
    moves: str = "legal",
    forced: bool = False,
    outcomes: bool = False,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    progress: bool = True,
) -> "pd.DataFrame | Decisions":
    """A row for each legal move, wherever the first bot has a choice: its features, and which bots choose it.

    The columns are `decision` (a number that a position's rows share), `seed`, `deal`, `seat`, `plays`,
    `tiles_played`, `phase` and `move`; in matches, `game` and `hand`; any outcomes; one for each feature; and
    a boolean one for each bot. A bot whose name is also a column's or a feature's is headed "bot NAME". To
    get back the position of a single hand's row:

        game = Game(rules, seed=row.seed, deal=row.deal)
        for move in filter(None, row.plays.split(", ")):
            game.play(move)

    Args:
        bots: One or more. The first plays. The others are asked at each of its turns, in order, so one that
            has a memory sees whole hands, though not always its own moves.
        field: A bot, or a list to draw from, for all other seats; the first bot then takes each seat in turn.
            By default the first bot has every seat.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: How many single hands to play; a thousand by default. With a field, rounded up to whole deals.
        matches: In place of `hands`, how many matches.
        features: Those to measure: names, functions `f(view, move)` or `f(view)`, or a dict of them by their
            columns' names. Functions are compiled like bots. By default all the named features.
        moves: "legal" for a row for each legal move, or "chosen" for only the one that is played.
        forced: Whether turns with only one legal move get a row too.
        outcomes: Whether to add `game`; the seat's tiles `held` and its `score`, before the move; its share
            of the hand's `win`, and its `points`; and in matches its `match_win`.
        seed: Fixes the deals, which are those of a tournament. By default a fresh one, or that in `out`.
        workers: How many processes. By default one: more help only slow bots, and each takes memory.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder that gets the rows as Parquet while they are played. The result is then a `Decisions`,
            and not a table in memory. The same call resumes it, and more `hands` extend it.
        progress: Whether to show a progress bar.
    """
    games, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    request, keys = read_request(features, moves, forced, outcomes, in_matches)
    given = planning.as_list(bots)
    design, found = planning.design_for(given, field, None, rules, players, seed_or_fresh(seed), in_matches)
    planning.check_length(games, in_matches, design.rules)
    if workers is None and scheduler is None:
        workers = 1
    with Runner(workers, scheduler) as runner, snapshot([*found, *own_code(keys)]) as fixed:
        if out is None:
            return _in_memory(decision_plan(request, design, fixed), games, runner, progress)
        with folder.opened(out, request, design, fixed, seed_is_given=seed is not None) as stored:
            return stored.play(games, runner, progress)


def _in_memory(plan: DecisionPlan, games: int, runner: Runner, progress: bool) -> "pd.DataFrame":
    import pandas as pd

    deals = range(divide_up(games, plan.games_per_deal))
    games, unit = len(deals) * plan.games_per_deal, "matches" if plan.design.in_matches else "hands"
    pieces: list[pd.DataFrame] = []
    hands = bytes_used = 0
    with Progress(games, unit, progress) as bar:
        for job, rows in rows_in_order(runner, plan, deals, first=0):
            pieces.append(rows.table.to_pandas())
            hands += rows.hands
            bytes_used += int(pieces[-1].memory_usage(deep=True).sum())
            if hands >= _FEWEST_HANDS:
                _check_size(games, unit, bytes_used / (job.stop * plan.games_per_deal))
            bar.advance(len(job) * plan.games_per_deal)
    return pd.concat(pieces, ignore_index=True)


def _check_size(games: int, unit: str, bytes_per_game: float) -> None:
    memory = _memory()
    if games * bytes_per_game * _COPIES > memory:
        fitting = float(f"{0.9 * memory / _COPIES / bytes_per_game:.2g}")
        raise InputError(
            f"the decisions of {games:,} {unit} would take about {games * bytes_per_game / 1e9:,.1f} GB, "
            f"over a third of the memory: ask for at most {fitting:,.0f} {unit} or for fewer features, "
            "or write them to a folder with out="
        )


def _memory() -> int:
    sizes = []
    with contextlib.suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    with contextlib.suppress(ValueError, OSError):
        sizes.append(int(_CONTAINER_LIMIT.read_bytes()))
    return min(sizes, default=_USUAL_MEMORY)
