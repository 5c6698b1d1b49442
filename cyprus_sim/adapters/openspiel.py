"""One hand of Cyprus as an OpenSpiel game. Importing this module registers it as "python_cyprus"."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.extras import from_extra
from cyprus_sim._base.words import whole_number
from cyprus_sim._bots.actions import actions_for
from cyprus_sim._game.presets import CHOICES, OPTIONS, as_word
from cyprus_sim._game.rules import Rules, set_options, sides
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._hand.game import Game
from cyprus_sim._stats.objective import POINTS, read_objective
from cyprus_sim.adapters._chance_deal import Dealer
from cyprus_sim.adapters._observers import Observer
from cyprus_sim.adapters._playing import legal_actions, move_of, play_action, win_shares

with from_extra("openspiel"):
    import pyspiel

__all__ = ["load_game"]

_NAME = "python_cyprus"
# A parameter has one type and needs a default, so these stand for "as the rules have it".
_UNSET = {option: "preset" if option in CHOICES else -1 for option in OPTIONS}
_PARAMETERS = {"rules": "standard", "objective": "wins", **_UNSET}


def load_game(rules: RulesLike = None, *, players: int | None = None, objective: str = "wins") -> Any:
    """The same as `pyspiel.load_game`, for a `Rules` too. `objective` is "wins" or "points"."""
    parameters = _parameters(resolve_rules(rules, players), read_objective(objective).name)
    return pyspiel.load_game(_NAME, parameters)


def _parameters(rules: Rules, objective: str) -> dict[str, Any]:
    """They name no file, so that a serialised game loads anywhere."""
    options = {
        name: as_word(value) if name in CHOICES else int(value) for name, value in set_options(rules).items()
    }
    return {"rules": rules.preset, "objective": objective, **options}


def _game_type(objective: str) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=_NAME,
        long_name="Python Cyprus",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM if objective == "wins" else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=10,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


def _most_points(dealer: Dealer) -> int:
    """A bound: every pip of the set, and the most that fives could bring for every tile."""
    rules = dealer.rules
    fives = {"off": 0, "single-end": 10, "sum-of-ends": 2 * rules.top_pip * rules.arms}[rules.fives]
    return sum(tile.pips for tile in dealer.tiles) + rules.double_blank + fives * dealer.deck_size


class _CyprusGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any]) -> None:
        given = {**_PARAMETERS, **params}
        options = {name: given[name] for name, unset in _UNSET.items() if given[name] != unset}
        rules = resolve_rules(given["rules"], None, options)
        objective = read_objective(given["objective"]).name
        dealer, for_wins = Dealer(rules), objective == "wins"
        bounds = 0.0, 1.0 if for_wins else float(POINTS.under(rules).sign * _most_points(dealer))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(actions_for(rules)),
            max_chance_outcomes=len(dealer.tiles),
            num_players=rules.players,
            min_utility=min(bounds),
            max_utility=max(bounds),
            utility_sum=rules.players / sides(rules) if for_wins else None,
            max_game_length=dealer.deck_size,  # bounds the plays, and the chance nodes too
        )
        super().__init__(_game_type(objective), info, _parameters(rules, objective))
        self._dealer, self._objective = dealer, objective

    def new_initial_state(self) -> "_CyprusState":
        """Before the first tile is dealt."""
        return _CyprusState(self, self._dealer, self._objective)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Of the public facts, one seat's tiles or both, with perfect recall or without."""
        if isinstance(iig_obs_type, Mapping):  # OpenSpiel leaves out a type that it was not given
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InputError("an observer of Cyprus takes no parameters: leave them out")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InputError("an observer of Cyprus shows at most one seat's tiles: read state.game for all")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self._dealer, public=kind.public_info, private=private, recall=kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _CyprusGame, (self.get_parameters(),)


class _CyprusState(pyspiel.State):  # type: ignore[misc]
    """Chance lays out the deck, and a `Game` does the rest. OpenSpiel clones and pickles the attributes."""

    def __init__(self, game: _CyprusGame, dealer: Dealer, objective: str) -> None:
        super().__init__(game)
        self._dealer, self._objective = dealer, objective
        self._deck = b""
        self._game: Game | None = None

    @property
    def game(self) -> Game | None:
        """A copy of the hand as it stands, with every tile in sight; `None` until it is dealt."""
        return None if self._game is None else self._game.copy()

    def current_player(self) -> int:
        """The seat to play, or OpenSpiel's number for chance or for the end."""
        if self._game is None:
            return int(pyspiel.PlayerId.CHANCE)
        turn = self._game.turn
        return int(pyspiel.PlayerId.TERMINAL) if turn is None else turn

    def is_terminal(self) -> bool:
        """Whether the hand is over."""
        return self._game is not None and self._game.hand_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The tiles that may come next in the deal, with their probabilities."""
        return self._dealer.outcomes(self._deck) if self._game is None else []

    def returns(self) -> list[float]:
        """Each seat's share of the win, or its points, once the hand is over. Penalty points are negative."""
        game, rules = self._game, self._dealer.rules
        if game is None or not game.hand_over:
            return [0.0] * rules.players
        if self._objective == "wins":
            return win_shares(rules, game.winners)
        return [float(POINTS.under(rules).sign * points) for points in game.points]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> Any:
        """A random state that this seat cannot tell from the present one, whatever the others really hold."""
        seat = whole_number("player", player_id, 0, self._dealer.rules.players - 1)
        seed = int(probability_sampler() * 2**53)
        state = self.get_game().new_initial_state()
        if self._game is None:
            chance = random.Random(seed)
            for _ in self._deck:
                state.apply_action(chance.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            return state
        deck = self._dealer.resample(self._deck, self._game, seat, seed)
        for action in [*deck, *self.history()[len(deck) :]]:
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return legal_actions(self._game) if self._game is not None and player == self._game.turn else []

    def _apply_action(self, action: int) -> None:
        if self._game is not None:
            play_action(self._game, action)
            return
        if not self._dealer.can_follow(self._deck, action):
            raise IllegalMoveError(f"tile number {action} cannot come next: take one of chance_outcomes()")
        self._deck += bytes([action])
        if len(self._deck) == self._dealer.deck_size:
            self._game = self._dealer.game_of(self._deck)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {self._dealer.tiles[action]}"
        return str(move_of(self._dealer.rules, action))

    def __str__(self) -> str:
        if self._game is None:
            return " ".join(["Dealing:", *(str(self._dealer.tiles[column]) for column in self._deck)])
        return str(self._game).split("\n", 1)[1]  # the heading names a seed, which dealt nothing here


pyspiel.register_game(_game_type("wins"), _CyprusGame)
