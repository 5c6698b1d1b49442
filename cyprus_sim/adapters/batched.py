"""`BatchEnv`: thousands of tables as one environment for reinforcement learning, on NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import plural, quoted, seed_or_fresh, truth, whole_number
from cyprus_sim._bots.actions import Actions, actions_for
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.finding import bot
from cyprus_sim._bots.observation import Observations, observation_high, observation_layout, observation_size
from cyprus_sim._bots.packing import Packed
from cyprus_sim._bots.views import Views
from cyprus_sim._engine.table import Numbers
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._hand.refusals import why_illegal
from cyprus_sim._stats.objective import read_objective
from cyprus_sim._tournament.planning import Bots, as_list
from cyprus_sim.adapters._episodes import AtEnds, Episodes, Step

__all__ = ["BatchEnv"]

SELF = "self"  # the field in which the learner plays every seat

_MOST_TABLES = 1_000_000  # a few gigabytes
_MOST_TABLES_IN_SELF_PLAY = 250_000  # likewise, as each seat's observation is kept
_WAY_OUT = 'give each table the number of a true column of info["action_mask"]'


class BatchEnv(Packed):
    """Many tables, at each of which the learner plays one side and bots play the others.

    A step is one move of the learner at every table. A table whose episode ends starts its next in the
    same step, with the learner one seat further on. In a team game the learner plays both partners.

    Args:
        tables: How many. About a thousand give the most steps a second.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        field: The bot of the other seats; or several, of which each side draws one for each episode.
            With "self" the learner plays every seat, and rewards have a column for each.
        objective: "wins" rewards the share of the win when an episode ends, "points" each point scored.
        in_matches: Whether an episode is a whole match, rather than one hand.
        seed: Fixes the deals and the bots' chance. By default a fresh one, kept as `seed`.
    """

    def __init__(
        self,
        tables: int,
        *,
        rules: RulesLike = None,
        players: int | None = None,
        field: Bots = "heavy-first",
        objective: str = "wins",
        in_matches: bool = False,
        seed: int | None = None,
    ) -> None:
        bots = _bots_of(field)
        self._count = whole_number("tables", tables, 1, _MOST_TABLES if bots else _MOST_TABLES_IN_SELF_PLAY)
        self._rules, self._seed = resolve_rules(rules, players), seed_or_fresh(seed)
        objective = read_objective(objective).name
        in_matches = truth("in_matches", in_matches)
        entrants = [rival._entrant(self._rules) for rival in bots]
        warn_of_slow_bots(entrants)
        self._episodes = Episodes(self._count, self._rules, entrants, objective, in_matches)
        self._episodes.set_seed(self._seed)
        self._views: Views | None = None
        self._is_in_play = False

    @property
    def num_envs(self) -> int:
        """How many tables there are, under Gymnasium's name."""
        return self._count

    @property
    def rules(self) -> Rules:
        """The rules in play."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed last given, or else the one picked."""
        return self._seed

    @property
    def actions(self) -> Actions:
        """The move that each action stands for, as in `Views.actions`."""
        return actions_for(self._rules)

    @property
    def observation_size(self) -> int:
        """How many columns the observations have."""
        return observation_size(self._rules)

    @property
    def observation_layout(self) -> dict[str, slice]:
        """The columns of each field of the observations."""
        return observation_layout(self._rules)

    @property
    def observation_high(self) -> Observations:
        """The most that each column can hold. The least is 0."""
        return observation_high(self._rules)

    @property
    def views(self) -> Views:
        """The positions that await the learner, as a batch bot gets them. They stay true after a step."""
        self._check_in_play()
        if self._views is None:
            self._views = self._episodes.views()
        return self._views

    def reset(self, seed: int | None = None) -> tuple[Observations, dict[str, Any]]:
        """Starts an episode at every table, and gives the observations and `info`.

        With a seed, all that follows is as in a new environment with that seed. Without, the deals go on.
        """
        if seed is not None:
            self._seed = seed_or_fresh(seed)
            self._episodes.set_seed(self._seed)
        self._views, self._is_in_play = None, False
        observations, *_, info = self._episodes.begin()
        self._is_in_play = True
        return observations, info

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action at each table. Gives observations, rewards, `terminated`, `truncated` and `info`.

        If any action is illegal it raises `IllegalMoveError`, and plays none.
        """
        self._check_in_play()
        return self._play(self._read(actions), np.arange(self._count, dtype=np.uint32))

    def close(self) -> None:
        """Does nothing, as no file or process is held. Training loops written for Gymnasium call it."""

    def __repr__(self) -> str:
        return f"<BatchEnv of {plural(self._count, 'table')}: {self._rules}; seed {self._seed}>"

    def _play(self, chosen: NDArray[np.integer[Any]], moving: Numbers, at_ends: AtEnds | None = None) -> Step:
        if (table := self._episodes.set_moves(moving, chosen.astype(np.int64))) >= 0:
            raise self._refusal(table, int(chosen[table]))
        self._views, self._is_in_play = None, False  # a bot that fails leaves the tables in mid-turn
        step = self._episodes.play_moves(moving, at_ends)
        self._is_in_play = True
        return step

    def _check_in_play(self) -> None:
        if not self._is_in_play:
            raise InputError("no episodes are in play: call reset() first, and again after a bot's failure")

    def _read(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        try:
            chosen = np.asarray(actions)
        except Exception:  # uneven rows, or an array on another device
            raise InputError(f"step() cannot read {quoted(actions)} as a NumPy array: {_WAY_OUT}") from None
        if chosen.shape != (self._count,):
            raise InputError(f"step() takes the shape ({self._count},), not {chosen.shape}: {_WAY_OUT}")
        if chosen.dtype.kind not in "iu":
            raise InputError(f"step() takes integers, not {chosen.dtype.name} values: {_WAY_OUT}")
        return chosen

    def _refusal(self, table: int, action: int) -> IllegalMoveError:
        if not 0 <= action < len(self.actions):
            fault = f"the actions are 0 to {len(self.actions) - 1}"
        else:
            move, view = self.actions[action], self.views[table]
            why = "a lead covers with its higher half" if move in view.moves else why_illegal(view, move)
            fault = f"it is {move}, and {why}"
        return IllegalMoveError(f"cannot play action {action} at table {table}: {fault}; {_WAY_OUT}")


def _bots_of(field: Bots) -> list[Bot]:
    """Self-play has none."""
    if not (names := as_list(field)):
        raise InputError('the field is empty: name a bot for the other seats, such as "heavy-first"')
    if not any(isinstance(name, str) and name == SELF for name in names):
        return [bot(name) for name in names]
    if len(names) > 1:
        raise InputError(
            f'"{SELF}" takes every seat, so it cannot share the field: give it alone, or only bots'
        )
    return []
