"""CMA-ES over a bot's parameters. It is a pure function of the seed and of the scores that it is told."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from cyprus_sim._tuning.choice import Parameter

Values: TypeAlias = dict[str, float]
Point: TypeAlias = NDArray[np.float64]  # each parameter's distance from its start, in its own unit

_FIRST_REACH = 0.7  # of a first candidate from the start, over all parameters together
_LEAST_WHOLE_STEP = 1.0
_DIGITS = 3  # kept of a parameter's unit


def needs_root(parameters: int, population: int) -> bool:
    """Whether a generation leaves a plane of directions untried.

    The covariance then has equal eigenvalues, whose eigenvectors each BLAS chooses in its own way.
    """
    return parameters >= population + 2


class _ByRoot(CMA):  # type: ignore[misc]
    """Samples through the covariance's symmetric square root, which is the same for any eigenvectors."""

    def _sample_solution(self) -> Point:
        axes, lengths = self._eigen_decomposition()
        normal = self._rng.randn(self.dim)
        point: Point = self.mean + self._sigma * (axes @ (lengths * (axes.T @ normal)))
        return point


class Search:
    """With `is_direction`, multiplying all parameters changes no move, so they keep the start's size."""

    def __init__(
        self,
        parameters: Sequence[Parameter],
        units: Sequence[float],
        is_direction: bool,
        population: int,
        seed: int,
        samples_by_root: bool,
    ) -> None:
        sigma = _FIRST_REACH / math.sqrt(len(parameters))
        self._parameters = parameters
        self._is_direction = is_direction
        self._units = np.array([_fitted(*pair, sigma) for pair in zip(parameters, units, strict=True)])
        self._start = np.array([parameter.start for parameter in parameters]) / self._units
        ranges = np.array([_range(parameter) for parameter in parameters])
        optimiser = _ByRoot if samples_by_root else CMA
        self._optimiser = optimiser(
            np.zeros(len(parameters)),
            sigma,
            bounds=ranges / self._units[:, None] - self._start[:, None],
            seed=int(np.random.SeedSequence(seed).generate_state(1)[0]),
            population_size=population,
        )
        self._asked: list[Point] = []
        self._centres: list[Point] = []

    def ask(self) -> tuple[Values, list[Values]]:
        """The next generation's centre, and its candidates."""
        self._asked = [self._optimiser.ask() for _ in range(self._optimiser.population_size)]
        return self._values(self._optimiser.mean), [self._values(point) for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        """Higher is better. Equal scores teach nothing, and would only set the centre wandering."""
        if len(set(scores)) > 1:
            self._optimiser.tell([(point, -score) for point, score in zip(self._asked, scores, strict=True)])
        self._centres.append(self._sized(self._optimiser.mean))

    def result(self) -> Values:
        """The average of the later half of the centres, in which their noise cancels out."""
        later = self._centres[len(self._centres) // 2 :]
        return self._values(np.mean(later, axis=0))

    def _sized(self, point: Point) -> Point:
        if not (self._is_direction and (size := np.linalg.norm(self._start + point))):
            return point.copy()
        sized: Point = (self._start + point) * float((np.linalg.norm(self._start) or 1) / size) - self._start
        return sized

    def _values(self, point: Point) -> Values:
        values = {}
        distances = self._sized(point).tolist()
        for parameter, unit, distance in zip(self._parameters, self._units.tolist(), distances, strict=True):
            places = _DIGITS - math.floor(math.log10(unit))
            number = round(parameter.start + distance * unit, places) if distance else parameter.start
            values[parameter.name] = parameter.value(number)
        return values


def _fitted(parameter: Parameter, unit: float, sigma: float) -> float:
    """A unit at which the first candidates mostly fit the range, and differ in a whole number."""
    unit = min(unit, (parameter.high - parameter.low) / (3 * sigma))
    return max(unit, _LEAST_WHOLE_STEP / sigma) if parameter.is_whole else unit


def _range(parameter: Parameter) -> tuple[float, float]:
    """A whole number at the end of its range gets as much room as any other."""
    room = 0.5 if parameter.is_whole else 0.0
    return parameter.low - room, parameter.high + room
