"""Cyprus against bots, as Gymnasium environments. Importing this module registers them as "Cyprus-v0"."""

import dataclasses
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.extras import from_extra
from cyprus_sim._bots.actions import Actions
from cyprus_sim._bots.observation import Observations
from cyprus_sim._bots.views import Views
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._tournament.planning import Bots
from cyprus_sim.adapters._episodes import Step
from cyprus_sim.adapters._playing import move_of
from cyprus_sim.adapters._unhurried import UnhurriedEnv

with from_extra("gymnasium"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space

__all__ = ["Env", "VectorEnv"]

_ID = "Cyprus-v0"


class _AtTables:
    """What both environments show of their tables."""

    _tables: UnhurriedEnv

    @property
    def rules(self) -> Rules:
        """The rules in play."""
        return self._tables.rules

    @property
    def actions(self) -> Actions:
        """The move that each action stands for, as in `Views.actions`."""
        return self._tables.actions

    @property
    def observation_layout(self) -> dict[str, slice]:
        """The columns of each field of an observation."""
        return self._tables.observation_layout

    @property
    def views(self) -> Views:
        """A row for each table. Where an episode has just ended, it is the next one's first position."""
        return self._tables.views

    def _new_spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Of one table's observations and actions."""
        return spaces.Box(0, self._tables.observation_high, dtype=np.int8), spaces.Discrete(len(self.actions))


class Env(_AtTables, gymnasium.Env[Observations, SupportsIndex]):
    """One table, at which the learner plays one side and bots play the others.

    An action outside `action_masks()` plays no tile: the position stays, and `info["illegal"]` is true.

    Args:
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        field: The bot of the other seats; or several, of which each side draws one for each episode.
        objective: "wins" rewards the share of the win when an episode ends, "points" each point scored.
        in_matches: Whether an episode is a whole match, rather than one hand.
    """

    def __init__(
        self,
        *,
        rules: RulesLike = None,
        players: int | None = None,
        field: Bots = "heavy-first",
        objective: str = "wins",
        in_matches: bool = False,
    ) -> None:
        settings = {"field": field, "objective": objective, "in_matches": in_matches}
        self._tables = UnhurriedEnv(1, rules=rules, players=players, **settings)
        self.metadata = {"render_modes": []}  # its own, as Gymnasium's vector environments write into it
        self.observation_space, self.action_space = self._new_spaces()
        self.spec = dataclasses.replace(gymnasium.spec(_ID), kwargs=settings | {"rules": self.rules})
        super().reset(seed=self._tables.seed)  # so that `np_random_seed` is always that of the deals

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts the first episode of `seed`; without one, the next episode. There are no options."""
        if seed is None and self._tables.shows_an_end:
            observations, *_, info = self._tables.step([0])
        else:
            observations, info = self._tables.reset(seed)
        super().reset(seed=None if seed is None else self._tables.seed)
        return observations[0], _of_only_table(info)

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Plays the action, and the bots' moves up to the learner's next turn."""
        if self._tables.shows_an_end:
            raise InputError("the episode is over: call reset() to start the next")
        move_of(self.rules, action)  # refuses whatever is no action
        observations, rewards, terminated, _, info = self._tables.step([int(action)])
        return observations[0], float(rewards[0]), bool(terminated[0]), False, _of_only_table(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """(actions,): the legal ones, as sb3-contrib's MaskablePPO asks for them."""
        return np.asarray(self._tables.action_masks()[0])


class VectorEnv(_AtTables, gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Many tables in one batch, each like an `Env`, whose other arguments it takes.

    A table whose episode has ended ignores its next action, and restarts: `AutoresetMode.NEXT_STEP`.

    Args:
        num_envs: How many tables. About a thousand give the most steps a second.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        rules: RulesLike = None,
        players: int | None = None,
        field: Bots = "heavy-first",
        objective: str = "wins",
        in_matches: bool = False,
    ) -> None:
        settings = {"field": field, "objective": objective, "in_matches": in_matches}
        self._tables = UnhurriedEnv(num_envs, rules=rules, players=players, **settings)
        self.num_envs = self._tables.num_envs
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space, self.single_action_space = self._new_spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        super().reset(seed=self._tables.seed)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts an episode at every table. One `seed` serves them all; without it, the deals go on."""
        if options and "reset_mask" in options:
            raise InputError("tables restart by themselves, or all together: call reset() without reset_mask")
        observations, info = self._tables.reset(seed)
        super().reset(seed=None if seed is None else self._tables.seed)
        return observations, self._with_presence(info)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action at each table, and the bots' moves up to the learner's next turn."""
        observations, rewards, terminated, truncated, info = self._tables.step(actions)
        return observations, rewards, terminated, truncated, self._with_presence(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """(tables, actions): the legal ones. Where an episode has just ended, any will do."""
        return self._tables.action_masks()

    def _with_presence(self, info: dict[str, Any]) -> dict[str, Any]:
        """Gymnasium's wrappers read from `_key` which tables have `key`."""
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


def _of_only_table(info: dict[str, Any]) -> dict[str, Any]:
    return {key: values[0] if values.ndim > 1 else values.item() for key, values in info.items()}


gymnasium.register(_ID, entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
