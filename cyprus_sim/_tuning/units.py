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
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.weights_bot import WeightsBot
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.game import Game
from cyprus_sim._tuning.choice import Parameter
from cyprus_sim._tuning.schedule import FIRST_TRAINING_DEAL

Scores: TypeAlias = list[NDArray[np.float64]]  # by position, then by move

_POSITIONS, _MOST_HANDS = 150, 60
_NOISE = 1e-9  # of a score's size: less is rounding


def units(bot: Bot, parameters: Sequence[Parameter], rules: Rules, seed: int) -> list[float]:
    """How far the bot's scores spread between a position's moves, over how far a parameter moves them apart.

    A parameter whose effect cannot be seen so, as in a bot that gives no scores, gets half its range,
    or else half its own size.
    """
    positions = list(itertools.islice(_choices(rules, seed), _POSITIONS))
    start = _scores(bot, positions)
    size = _spread(start, 0) or 1.0
    found = []
    for each in parameters:
        guess = abs(each.start) / 2 or 1.0
        step = max(guess, 1) if each.is_whole else guess
        tried = max(
            (each.value(each.start + way * step) for way in (1, -1)), key=lambda to: abs(to - each.start)
        )
        changes = _changes(bot, each, tried, positions, start)
        effect = _spread(changes, _NOISE * size)
        if effect and not isinstance(bot, WeightsBot) and not _is_linear(bot, each, tried, positions, start):
            effect = _spread(changes, -1)  # a threshold matters by how often it is crossed
        if math.isfinite(each.high - each.low):
            guess = (each.high - each.low) / 2
        unit = abs(tried - each.start) * size / effect if effect else guess
        found.append(float(f"{unit:.2g}") if 0 < unit < math.inf else guess)
    return found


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
    """In the scores, when a parameter takes that value. A weight's need only its own feature."""
    if isinstance(bot, WeightsBot):
        return _scores(WeightsBot(bot.name, {parameter.name: value - parameter.start}), positions)
    moved = _scores(bot(**{parameter.name: value}), positions) if start else []
    return [after - before for after, before in zip(moved, start, strict=False)]


def _is_linear(
    bot: Bot, parameter: Parameter, value: float, positions: Sequence[View], start: Scores
) -> bool:
    """Whether twice the step to that value changes the scores twice as much."""
    further = parameter.value(2 * value - parameter.start)
    times = (further - parameter.start) / (value - parameter.start)
    near, far = (_changes(bot, parameter, each, positions, start) for each in (value, further))
    return bool(far) and np.allclose(times * np.concatenate(near), np.concatenate(far))


def _scores(bot: Bot, positions: Sequence[View]) -> Scores:
    """None of a bot that fails: the run itself will meet that, and say where."""
    if isinstance(bot, FunctionBot) and bot._scores:
        score = bot._as_function()
        at_home = bot._home.playing() if bot._home else contextlib.nullcontext()
        with contextlib.suppress(Exception, SystemExit), running(bot.name), at_home:
            fresh = (view._afresh() for view in positions)
            return [np.array([score(view, move) for move in view.moves], float) for view in fresh]
    return []


def _spread(scores: Scores, least: float) -> float:
    """Over the positions where it exceeds `least`, or a rare feature's unit would drown the others."""
    spreads = [float(each.std()) for each in scores if np.isfinite(each).all()]
    spreads = [each for each in spreads if each > least]
    return math.sqrt(np.mean(np.square(spreads))) if spreads else 0.0
