"""`decisions`: a row for each legal move of each decision, with its features and the bots that choose it."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cyprus_sim import features as all_features
from cyprus_sim._base import limits
from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import one_of, seed_or_fresh, whole_number
from cyprus_sim._bots.actions import Actions, actions_for
from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.feature_arrays import measure
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.seen_tables import legal_actions, seen_at
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._decisions.choices_kernels import PHASES
from cyprus_sim._decisions.walk import WIDTH, Choices, Ints, dealt_tables, plays_at, walk
from cyprus_sim._engine.table import Tables
from cyprus_sim._game.rules import sides
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.planning import Bots, Count

_COLUMNS = ("decision", "seed", "deal", "seat", "plays", "tiles_played", "phase", "move")
_FIRST_BATCH = 32  # hands, from which the size of the whole is first judged
_COPIES = 3  # of the table in memory: its pieces, itself, and room to work with it
_USUAL_MEMORY = 8 * 2**30  # where the system does not say
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def decisions(
    bots: Bots,
    *,
    field: BotLike | None = None,
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count = 1000,
    features: str | Iterable[str] | None = None,
    seed: int | str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """A row for each legal move, wherever the first bot has a choice: its features, and which bots choose it.

    The columns are `decision` (a number that a position's rows share), `seed`, `deal`, `seat`, `plays`,
    `tiles_played`, `phase` and `move`; one for each feature; and a boolean one for each bot. A bot whose name
    is also a column's or a feature's is headed "bot NAME". To get a row's position back:

        game = Game(rules, seed=row.seed, deal=row.deal)
        for move in filter(None, row.plays.split(", ")):
            game.play(move)

    Args:
        bots: One or more. The first plays. The others are asked at each of its turns, in order, so one that
            has a memory sees whole hands, though not always its own moves.
        field: The bot in all other seats, against which the first takes each seat in turn. By default the
            first bot has every seat.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: How many single hands to play. With a field, it is rounded up to whole deals.
        features: The names of those to measure. By default all.
        seed: Fixes the deals, which are those of a tournament. By default a fresh one.
        progress: Whether to show a progress bar.
    """
    hands = whole_number("hands", hands, 1, limits.HANDS)
    names = _feature_names(features)
    given = planning.as_list(bots)
    design, found = planning.design_for(given, field, None, rules, players, seed_or_fresh(seed), False)
    seatings = 1 if field is None else sides(design.rules)
    games = divide_up(hands, seatings) * seatings
    done = bytes_used = 0
    table = _DecisionTable(actions_for(design.rules), names, _headings(design.names))
    pieces: list[pd.DataFrame] = []
    with snapshot(found) as fixed, Progress(games, "hands", progress) as bar:
        entrants = planning.make_plan(design, fixed).entrants
        asked = entrants[: len(design.names)]
        others = None if field is None else entrants[-1]
        while done < games:
            width = min(max(4 * done, _FIRST_BATCH), WIDTH)
            batch = np.arange(done, min(done + width, games))
            tables = dealt_tables(design.rules, design.seed, batch, field is not None)
            pieces.append(table.play(tables, asked, others))
            done += len(batch)
            bytes_used += int(pieces[-1].memory_usage(deep=True).sum())
            _check_size(games, bytes_used / done)
            bar.advance(len(batch))
    warn_of_slow_bots(entrants)
    return pd.concat(pieces, ignore_index=True)


class _DecisionTable:
    def __init__(self, actions: Actions, features: list[str], headings: list[str]) -> None:
        self._actions = actions
        self._features = features
        self._headings = headings
        self._places = [all_features.__all__.index(name) for name in features]
        self._moves = [str(move) for move in actions]
        self._decisions = 0

    def play(self, tables: Tables, asked: Sequence[Entrant], field: Entrant | None) -> pd.DataFrame:
        """The rows of a batch, in the order of hands, plays and legal moves."""
        turns = [self._at_turn(tables, choices) for choices in walk(tables, asked, field)]
        turns = turns or [self._at_turn(tables, _no_choices(len(asked)))]
        number, seat, played, phase, action, values, chosen = map(np.concatenate, zip(*turns, strict=True))
        order = np.lexsort((played, number))
        number, played = number[order], played[order]
        is_first = (np.diff(number, prepend=-1) != 0) | (np.diff(played, prepend=-1) != 0)
        decision = np.cumsum(is_first) - 1
        plays = self._as_text(plays_at(tables)[number[is_first]], played[is_first])
        columns = [
            decision + self._decisions,
            tables["seed"][number],
            tables["deal"][number],
            seat[order],
            plays.take(decision).to_pandas(),
            played,
            pd.Categorical.from_codes(phase[order], pd.Index(PHASES), ordered=True),
            pd.Categorical.from_codes(action[order], pd.Index(self._moves)),
        ]
        parts = [
            pd.DataFrame(dict(zip(_COLUMNS, columns, strict=True))),
            pd.DataFrame(values[order], columns=self._features, copy=False),
            pd.DataFrame(chosen[order], columns=self._headings, copy=False),
        ]
        self._decisions += int(is_first.sum())
        return pd.concat(parts, axis=1)

    def _at_turn(self, tables: Tables, choices: Choices) -> tuple[Any, ...]:
        seen = seen_at(tables, choices.numbers)
        rows, actions = np.nonzero(legal_actions(seen, self._actions))
        codes = self._actions._codes[actions]
        values = np.zeros((len(rows), len(self._places)))
        if values.size:
            values = measure(seen, rows, codes)[:, self._places]
        facts = choices.numbers, seen["turn"], seen["tiles_played"], choices.phases
        chosen = codes[:, None] == choices.moves.T[rows]
        return *(fact[rows].astype(np.int64) for fact in facts), actions, values, chosen

    def _as_text(self, plays: Ints, counts: Ints) -> Any:
        """The first `counts` moves of each row, joined by commas."""
        codes = plays[np.arange(plays.shape[1]) < counts[:, None]]
        words = pa.array(self._moves).take(self._actions._by_code[codes])
        starts = pa.array(np.concatenate([[0], np.cumsum(counts)]), pa.int32())
        return pc.binary_join(pa.ListArray.from_arrays(starts, words), ", ")


def _no_choices(bots: int) -> Choices:
    return Choices(np.zeros(0, np.uint32), np.zeros(0, np.int64), np.zeros((bots, 0), np.int64))


def _feature_names(given: object) -> list[str]:
    if given is None:
        return list(all_features.__all__)
    typed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    names = [getattr(feature, "__name__", feature) for feature in typed]
    return list(dict.fromkeys(one_of("feature", name, all_features.__all__) for name in names))


def _headings(names: Sequence[str]) -> list[str]:
    """Every feature's name is kept free, so that a bot's heading does not depend on those asked for."""
    taken = {*_COLUMNS, *all_features.__all__}
    headings = list(names)
    for place, name in enumerate(names):
        if name in taken:
            while name in taken or name in headings:
                name = f"bot {name}"
            headings[place] = name
    return headings


def _check_size(hands: int, bytes_per_hand: float) -> None:
    memory = _memory()
    if hands * bytes_per_hand * _COPIES > memory:
        fitting = float(f"{0.9 * memory / _COPIES / bytes_per_hand:.2g}")
        raise InputError(
            f"the decisions of {hands:,} hands would take about {hands * bytes_per_hand / 1e9:,.1f} GB, "
            f"over a third of the memory: ask for at most {fitting:,.0f} hands, or for fewer features"
        )


def _memory() -> int:
    sizes = []
    with contextlib.suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    with contextlib.suppress(ValueError, OSError):
        sizes.append(int(_CONTAINER_LIMIT.read_bytes()))
    return min(sizes, default=_USUAL_MEMORY)
