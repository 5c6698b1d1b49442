"""The rows of the hands that a batch of tables is playing."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from cyprus_sim import features as all_features
from cyprus_sim._bots.actions import actions_for
from cyprus_sim._bots.feature_arrays import measure
from cyprus_sim._bots.move_lists import list_choices
from cyprus_sim._decisions.choices_kernels import PHASES
from cyprus_sim._decisions.request import CHOSEN, Request
from cyprus_sim._decisions.walk import Choices, plays_at
from cyprus_sim._engine.table import WHOLE_WIN, Tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._keys.key_entrant import KeyEntrant
from cyprus_sim._store.tile_columns import openings_column, tiles_column

Columns = dict[str, Any]


class HandRows:
    """It notes each turn as it comes, and adds what is only known once the hands are scored."""

    def __init__(self, rules: Rules, request: Request, keys: Mapping[str, KeyEntrant], bots: int) -> None:
        self._request, self._keys, self._bots = request, keys, bots
        self._actions = actions_for(rules)
        self._moves = [str(move) for move in self._actions]
        sources = zip(request.features, request.ready_made, strict=True)
        self._places = {
            name: all_features.__all__.index(source or "") for name, source in sources if name not in keys
        }
        self._noted: defaultdict[object, list[Any]] = defaultdict(list)

    def note(self, tables: Tables, choices: Choices) -> None:
        if self._request.moves == CHOSEN:
            numbers, codes, counts = (
                choices.numbers,
                choices.moves[0],
                np.ones(len(choices.numbers), np.int64),
            )
        else:
            (numbers, codes), starts = list_choices(tables, choices.numbers, fewest=1)
            counts = np.diff(starts, append=len(codes))
        seats = tables["turn"][numbers]
        noted: dict[object, Any] = {
            "number": numbers,
            "seat": seats,
            "played": tables["tiles_played"][numbers],
            "phase": choices.phases.repeat(counts).astype(np.int8),
            "action": self._actions._by_code[codes].astype(np.int16),
            "chosen": codes[:, None] == choices.moves.T.repeat(counts, axis=0),
        }
        if self._request.outcomes:
            noted |= {name: tables[name][numbers, seats] for name in ("held", "score")}
        if self._places:
            noted["features"] = measure(tables, numbers, codes)[:, list(self._places.values())]
        noted |= {key: key.measure(tables, numbers, seats, codes) for key in self._keys.values()}
        for name, values in noted.items():
            self._noted[name].append(values)

    def take(self, tables: Tables) -> tuple[Columns, list[Any]]:
        """The columns of the hands just scored: their own, by name; then the features and the bots."""
        if not self._noted:
            self.note(
                tables,
                Choices(np.zeros(0, np.uint32), np.zeros(0, np.int64), np.zeros((self._bots, 0), np.int64)),
            )
        noted = {name: np.concatenate(pieces) for name, pieces in self._noted.items()}
        self._noted.clear()
        order = np.argsort(tables["game"][noted["number"]], kind="stable")  # a table's turns are in order
        noted = {name: values[order] for name, values in noted.items()}
        return self._own_columns(tables, noted), [*self._features(noted), *noted["chosen"].T]

    def _own_columns(self, tables: Tables, noted: Mapping[object, Any]) -> Columns:
        number, seat, played = (noted[name].astype(np.int64) for name in ("number", "seat", "played"))
        is_first = (np.diff(number, prepend=-1) != 0) | (np.diff(played, prepend=-1) != 0)
        columns = {name: tables[name][number].astype(np.int64) for name in ("seed", "deal", "game", "hand")}
        columns |= {
            "is_first": is_first,
            "seat": seat,
            "plays": openings_column(self._moves, self._actions._by_code[plays_at(tables)], number, played),
            "tiles_played": played,
            "phase": pa.DictionaryArray.from_arrays(noted["phase"], PHASES, ordered=True),
            "move": pa.DictionaryArray.from_arrays(noted["action"], self._moves),
        }
        if self._request.outcomes:
            columns["held"] = tiles_column(noted["held"])
            columns["score"] = noted["score"].astype(np.int64)
            columns["win"] = tables["wins"][number, seat] / WHOLE_WIN
            columns["points"] = tables["points"][number, seat].astype(np.int64)
        return columns

    def _features(self, noted: Mapping[object, Any]) -> list[Any]:
        columns = dict(zip(self._places, noted["features"].T, strict=True)) if self._places else {}
        for name, key in self._keys.items():
            columns[name] = noted[key]
            if not key.kind.is_numeric:
                distinct, places = np.unique(noted[key], return_inverse=True)
                columns[name] = pa.array(key.values_of(distinct), pa.string()).take(places)
        return [columns[name] for name in self._request.features]
