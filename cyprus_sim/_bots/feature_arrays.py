"""Named features of every legal move at many tables, compiled from the functions that other bots use."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim import features
from cyprus_sim._base.words import one_of
from cyprus_sim._bots.actions import Actions, actions_for
from cyprus_sim._bots.sights import Sights
from cyprus_sim._bots.views_kernels import measure_moves, measuring_raises
from cyprus_sim._engine.table import TABLE
from cyprus_sim._game.rules import Rules
from cyprus_sim._native.outline import outline
from cyprus_sim._native.translation import Obstacle, compile_loop


def measure(sights: Sights, actions: Actions, names: tuple[str, ...]) -> NDArray[np.float64]:
    """(tables, actions, names). With no names, every feature."""
    address, count = _compiled(names)
    values = np.zeros((len(sights.held), len(actions), count))
    if measuring_raises(address, sights.as_tables(), actions._by_code, values):
        raise AssertionError(f"one of the features {names} failed")
    return values


@functools.lru_cache(maxsize=256)
def _compiled(typed: tuple[str, ...]) -> tuple[int, int]:
    names = [one_of("feature", name, features.__all__) for name in typed] or features.__all__
    scope: dict[str, Any] = {"__name__": __name__} | {name: getattr(features, name) for name in names}
    body = "; ".join(f"values[{place}] = {name}(view, move)" for place, name in enumerate(names))
    exec(compile(f"def ask(view, move, values): {body}", "<bot>", "exec"), scope)
    examples = (np.zeros(0, TABLE), actions_for(Rules())._by_code, np.zeros((0, 0, 0)))
    address = compile_loop(measure_moves, scope["ask"], outline(scope["ask"]), examples)
    assert not isinstance(address, Obstacle), address
    return address, len(names)
