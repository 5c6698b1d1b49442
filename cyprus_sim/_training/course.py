"""The generations of a training. In each the network practises, and then learns from its trials."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.network.network import Network
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.job import Plan
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._training.describing import describe
from cyprus_sim._training.practice import Lesson, Practice, Trials
from cyprus_sim._training.real_layers import rounded, unrounded

MOST_GAMES = 2048  # in a batch
FIRST_DEAL = limits.HANDS // 2  # far beyond any tournament's reach

_STEPS = 100  # in a generation, unless that would make them smaller than the next
_FEWEST_AT_ONCE = 1024  # trials in a step


class Course(NamedTuple):
    """The lessons take turns, a batch of games each."""

    lessons: Sequence[Lesson]
    generations: int
    batches: int  # in a generation
    rate: float  # of learning, at first; it falls evenly to nothing
    seed: int


class Pupil:
    """A network on a course. The number of workers changes nothing that it learns.

    `entrants` are the network's own, that of each of its extra inputs, and then the fields.
    """

    def __init__(self, course: Course, start: Network, entrants: Sequence[Entrant]) -> None:
        from cyprus_sim._training.learner import Learner  # workers import this file, and need no JAX

        self.course = course
        self.generation = 0  # how many are done
        self._start = start
        design = Design(course.lessons[0].rules, course.seed, (entrants[0].name,))
        self._plan = Plan(design, tuple(entrants))
        one_of_each = range(len(course.lessons))
        pilot = Trials.joined(self._job(start)(self._plan, one_of_each))
        self._centres = (pilot.best.sum(axis=0) / max(len(pilot.best), 1)).round().astype(np.float32)
        self.learner = Learner(unrounded(start.layers, self._centres), self._centres)
        self._at_once = _step_size(len(pilot.gains) * course.batches // len(one_of_each))

    @property
    def network(self) -> Network:
        return replace(self._start, layers=rounded(self.learner.layers, self._centres))

    def study(self, runner: Runner, on_games: Callable[[int], object]) -> int:
        """Takes the next generation, and gives the number of hands that it dealt."""
        course = self.course
        batches = range(self.generation * course.batches, (self.generation + 1) * course.batches)
        by_job = {}
        for numbers, parts in runner.run(self._job(self.network), self._plan, [batches]):
            by_job[numbers.start] = parts
            on_games(sum(_lesson(course, number).games for number in numbers))
        trials = Trials.joined([part for start in sorted(by_job) for part in by_job.pop(start)])
        rate = course.rate * (1 - self.generation / course.generations)
        self.learner.learn(trials, rate, self._at_once, np.random.default_rng([course.seed, self.generation]))
        self.generation += 1
        return trials.hands

    def _job(self, network: Network) -> Callable[[Plan, range], list[Trials]]:
        return functools.partial(_practise, self.course, network)


def _step_size(trials: int) -> int:
    """For a generation of about so many."""
    return _FEWEST_AT_ONCE * max(trials // (_STEPS * _FEWEST_AT_ONCE), 1)


def _lesson(course: Course, batch: int) -> Lesson:
    return course.lessons[batch % len(course.lessons)]


def _practise(course: Course, network: Network, plan: Plan, batches: range) -> list[Trials]:
    """A job. What the runner takes for deals are whole batches of them."""
    entrants: Sequence[Any] = plan.entrants
    learner, *others = entrants
    features, fields = others[: len(network.extra_inputs)], others[len(network.extra_inputs) :]
    learner.load_array("words", network.words)
    inputs_of = functools.partial(describe, network.extra_inputs, features)
    trials = []
    for batch in batches:
        lesson = _lesson(course, batch)
        field = None if lesson.field is None else fields[lesson.field]
        first_deal = FIRST_DEAL + batch * MOST_GAMES
        trials.append(Practice(lesson, learner, field, inputs_of, course.seed, first_deal).play())
    return trials
