"""Cyprus as a PettingZoo AEC environment, in which every seat is an agent."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.extras import from_extra
from cyprus_sim._base.words import one_of, seed_or_fresh, truth, unknown
from cyprus_sim._bots.actions import Actions, actions_for
from cyprus_sim._bots.observation import observation_high, observe
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._hand.game import Game
from cyprus_sim._stats.objective import POINTS, read_objective
from cyprus_sim.adapters._playing import legal_actions, play_action, win_shares

with from_extra("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env", "raw_env"]


class raw_env(AECEnv):  # type: ignore[misc]  # noqa: N801 (PettingZoo's name for it)
    """A `Game` whose seats are the agents `player_0`, `player_1`, ... Draws and passes happen by themselves.

    Args:
        rules: A `Rules`, a preset's name or the path of a rules file.
        players: The table size.
        in_matches: Whether an episode is a whole match, not a single hand.
        objective: "wins" rewards a seat's share of the episode's win, and "points" its points as they come.
        render_mode: "ansi" has `render` return the table as text, and "human" prints it at every step.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cyprus_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        players: int | None = None,
        in_matches: bool = False,
        objective: str = "wins",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._rules = resolve_rules(rules, players)
        self._in_matches = truth("in_matches", in_matches)
        self._objective = read_objective(objective).name
        modes = self.metadata["render_modes"]
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, modes)
        self.possible_agents = [f"player_{seat}" for seat in range(self._rules.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._current: Game | None = None

    @property
    def rules(self) -> Rules:
        """The rules in play."""
        return self._rules

    @property
    def actions(self) -> Actions:
        """`actions[number]` is a `Move`, and `actions.index(move)` its number."""
        return actions_for(self._rules)

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, with every tile in sight."""
        return self._game().copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The arrays `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A number for each of `actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts deal 0 of `seed`; without one, the next deal of the seed in use. There are no options."""
        if seed is None and self._current is not None:
            self._current = Game(self._rules, seed=self._current.seed, deal=self._current.deal + 1)
        else:
            self._current = Game(self._rules, seed=seed_or_fresh(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._hand_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The public facts and the agent's own tiles. Its mask is empty unless it is to play."""
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        game, seat = self._game(), self.possible_agents.index(agent)
        mask = np.zeros(len(self.actions), np.int8)
        if seat == game.turn:
            mask[legal_actions(game)] = 1
        return {"observation": observe(game.view(seat)), "action_mask": mask}

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Plays for the selected agent. An illegal action raises `IllegalMoveError`, and changes nothing."""
        game = self._game()
        if game.hand_over:
            self._was_dead_step(action)
            return
        before = game.scores
        play_action(game, action)
        is_over = game.match_over if self._in_matches else game.hand_over
        if self._objective == "points":
            sign = POINTS.under(self._rules).sign
            rewards = [float(sign * (now - then)) for now, then in zip(game.scores, before, strict=True)]
        else:
            rewards = win_shares(self._rules, game.match_winners if self._in_matches else game.winners)
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, is_over)
        if game.hand_over and not is_over:
            self._show()
            game.next_hand()
        self._hand_on()

    def render(self) -> str | None:
        """The table as an onlooker sees it, with every tile in sight."""
        if self.render_mode is None:
            logger.warn('there is nothing to render: make the environment with render_mode="ansi" or "human"')
        self._show()
        return str(self._game()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _game(self) -> Game:
        if self._current is None:
            raise InputError("nothing is dealt yet: call reset() first")
        return self._current

    def _hand_on(self) -> None:
        self.agent_selection: str = self.possible_agents[self._game().turn or 0]
        self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._game(), end="\n\n")

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, observation_high(self._rules), dtype=np.int8)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})


def env(
    rules: RulesLike = None,
    *,
    players: int | None = None,
    in_matches: bool = False,
    objective: str = "wins",
    render_mode: str | None = None,
) -> AECEnv:
    """A `raw_env`, in PettingZoo's wrapper that checks the order of calls."""
    raw = raw_env(rules, players=players, in_matches=in_matches, objective=objective, render_mode=render_mode)
    return OrderEnforcingWrapper(raw)
