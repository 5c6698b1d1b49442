"""A unit for each parameter: the change that matters about as much as all that the bot already weighs."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.running import running
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.home import playing_at
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.game import Game
from cyprus_sim._tuning.choice import Parameter
from cyprus_sim._tuning.schedule import FIRST_TRAINING_DEAL

Scores: TypeAlias = list[NDArray[np.float64]]  # by position, then by move

_POSITIONS = 150
_MOST_HANDS = 60
_NOISE = 1e-9  # of a score's size: less is rounding


def units(bot: Bot, parameters: Sequence[Parameter], rules: Rules, seed: int) -> list[float]:
    """How far the bot's scores spread between a position's moves, over how far a parameter moves them apart.

    A parameter whose effect cannot be seen so, as in a bot that gives no scores, gets half its range,
    or else half its own size.
    """
    positions = list(itertools.islice(_choices(rules, seed), _POSITIONS))
    start = _scores(bot, positions)
    size = _spread(start, 0) or 1.0
    return [_unit(bot, parameter, positions, start, size) for parameter in parameters]


def _unit(bot: Bot, parameter: Parameter, positions: Sequence[View], start: Scores, size: float) -> float:
    guess = abs(parameter.start) / 2 or 1.0
    step = max(guess, 1) if parameter.is_whole else guess
    neighbours = parameter.value(parameter.start + step), parameter.value(parameter.start - step)
    tried = max(neighbours, key=lambda value: abs(value - parameter.start))
    changes = _changes(bot, parameter, tried, positions, start)
    effect = _spread(changes, _NOISE * size)
    if effect and bot._weights is None and not _is_linear(bot, parameter, tried, positions, start):
        effect = _spread(changes, -1)  # a threshold matters by how often it is crossed
    if math.isfinite(parameter.high - parameter.low):
        guess = (parameter.high - parameter.low) / 2
    unit = abs(tried - parameter.start) * size / effect if effect else guess
    return float(f"{unit:.2g}") if 0 < unit < math.inf else guess


def _choices(rules: Rules, seed: int) -> Iterator[View]:
    """Positions with several moves, from random play of the first training deals."""
    chance = np.random.default_rng(seed)
    for deal in range(_MOST_HANDS):
        game = Game(rules, seed=seed, deal=FIRST_TRAINING_DEAL + deal)
        while not game.hand_over:
            moves = game.legal_moves()
            if len(moves) > 1:
                yield game.view()
            game.play(moves[chance.integers(len(moves))])


def _changes(
    bot: Bot, parameter: Parameter, value: float, positions: Sequence[View], start: Scores
) -> Scores:
    """How the scores change when a parameter takes that value. For a weight, its own feature tells."""
    if bot._weights is not None:
        return _scores(WeightsBot(bot.name, {parameter.name: value - parameter.start}), positions)
    moved = _scores(bot(**{parameter.name: value}), positions) if start else []
    return [after - before for after, before in zip(moved, start, strict=False)]


def _is_linear(
    bot: Bot, parameter: Parameter, value: float, positions: Sequence[View], start: Scores
) -> bool:
    """Whether twice the step to that value changes the scores twice as much."""
    further = parameter.value(2 * value - parameter.start)
    times = (further - parameter.start) / (value - parameter.start)
    near = _changes(bot, parameter, value, positions, start)
    far = _changes(bot, parameter, further, positions, start)
    return bool(far) and np.allclose(times * np.concatenate(near), np.concatenate(far))


def _scores(bot: Bot, positions: Sequence[View]) -> Scores:
    """Empty for a bot that gives no scores, or fails: the run itself will meet that, and say where."""
    if score := bot._scorer():
        with contextlib.suppress(Exception, SystemExit), running(bot.name), playing_at(bot._home):
            fresh = (view._afresh() for view in positions)
            return [np.array([score(view, move) for move in view.moves], float) for view in fresh]
    return []


def _spread(scores: Scores, least: float) -> float:
    """The typical spread where it exceeds `least`. Otherwise a rare feature's unit would drown the others."""
    spreads = [float(of_moves.std()) for of_moves in scores if np.isfinite(of_moves).all()]
    spreads = [spread for spread in spreads if spread > least]
    return math.sqrt(np.mean(np.square(spreads))) if spreads else 0.0
