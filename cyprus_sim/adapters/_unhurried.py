"""A `BatchEnv` that steps as Gymnasium expects, where a table need not move at every step."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._bots.observation import Observations
from cyprus_sim._engine.table import Numbers
from cyprus_sim.adapters._episodes import Step
from cyprus_sim.adapters.batched import SELF, BatchEnv

WARN_AFTER = 100  # illegal actions in all; the checkers of Gymnasium and Stable-Baselines3 try far fewer
MOST_IN_A_ROW = 10_000  # at one table; actions drawn at random find a legal one far sooner

_WAY_OUT = "choose among the true entries of action_masks()"


class UnhurriedEnv(BatchEnv):
    """A table stays as it is after an illegal action. It shows an episode's end, and restarts a step later.

    Underneath, the next episode is dealt at once, so the episodes are those of a `BatchEnv`.
    """

    def __init__(self, tables: int, **settings: Any) -> None:
        super().__init__(tables, **settings)
        if self._episodes.is_self_play:
            raise InputError(
                f'Gymnasium has one reward a step, so the field cannot be "{SELF}": name a bot, '
                "or use BatchEnv or the PettingZoo adapter"
            )
        self._illegal_in_all = 0

    @property
    def shows_an_end(self) -> bool:
        """Whether an episode ended at any table in the last step."""
        return self._is_in_play and bool(self._has_ended.any())

    def reset(self, seed: int | None = None) -> tuple[Observations, dict[str, Any]]:
        observations, info = super().reset(seed)
        self._has_ended = np.zeros(self._count, bool)  # and so restarts at the next step
        self._illegal_in_a_row = np.zeros(self._count, np.int64)
        self._keep(info)
        return observations, info | {"illegal": np.zeros(self._count, bool)}

    def step(self, actions: ArrayLike) -> Step:
        chosen = self._within_range(actions)
        is_illegal = ~self._mask[np.arange(self._count), chosen]
        self._count_illegal(is_illegal)
        moving = np.flatnonzero(~is_illegal & ~self._has_ended).astype(np.uint32)
        last_seen: list[tuple[Numbers, Observations]] = []

        def look_at_ends(ended: Numbers) -> None:
            last_seen.append((ended, self._episodes.observe(ended, self._seats[ended])))

        observations, rewards, terminated, truncated, info = self._play(chosen, moving, look_at_ends)
        for ended, rows in last_seen:
            observations[ended] = rows
            info["seat"][ended], info["deal"][ended] = self._seats[ended], self._deals[ended]
            info["action_mask"][ended] = True  # the next action is ignored, and a policy needs one to pick
        self._has_ended = terminated.copy()
        self._keep(info)
        return observations, rewards, terminated, truncated, info | {"illegal": is_illegal}

    def action_masks(self) -> NDArray[np.bool_]:
        self._check_in_play()
        return self._mask.copy()

    def _keep(self, info: dict[str, Any]) -> None:
        """As copies, since the caller may change what it is given."""
        self._mask: NDArray[np.bool_] = info["action_mask"].copy()
        self._seats, self._deals = info["seat"].copy(), info["deal"].copy()

    def _within_range(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        self._check_in_play()
        chosen = self._read(actions)
        if len(outside := np.flatnonzero((chosen < 0) | (chosen >= len(self.actions)))):
            raise self._refusal(int(outside[0]), int(chosen[outside[0]]))
        return chosen

    def _count_illegal(self, is_illegal: NDArray[np.bool_]) -> None:
        self._illegal_in_a_row = (self._illegal_in_a_row + 1) * is_illegal
        if self._illegal_in_a_row.max() >= MOST_IN_A_ROW:
            raise IllegalMoveError(
                f"table {self._illegal_in_a_row.argmax()} was given {MOST_IN_A_ROW:,} illegal actions "
                f"in a row, so its episode cannot end: {_WAY_OUT}"
            )
        before = self._illegal_in_all
        self._illegal_in_all += int(is_illegal.sum())
        if before < WARN_AFTER <= self._illegal_in_all:
            warnings.warn(
                f"{self._illegal_in_all:,} actions so far were illegal, and played no tile: {_WAY_OUT}",
                stacklevel=4,
            )
