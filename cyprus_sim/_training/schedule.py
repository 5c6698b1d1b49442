"""How a budget is shared between practice, the curve and the held-out deals."""

from pydantic import BaseModel

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import InputError
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._training.course import FIRST_DEAL, MOST_GAMES
from cyprus_sim._training.practice import typical_points

POINTS_OF_CURVE = 10

_TESTING_SHARE = 7  # one game in so many is for the curve, and one is held out
_FEWEST_BATCHES, _MOST_BATCHES = 8, 32  # in a generation
_USUAL_GENERATIONS = 250
_FIRST_CURVE_DEAL = FIRST_DEAL // 2


class Schedule(BaseModel, frozen=True):
    """Each yardstick, a field that the network is measured against, has deals of its own."""

    generations: int
    batches: int  # in a generation
    batch_games: int
    yardsticks: int
    curve: int  # deals for each yardstick, the same at every point
    held_out: int  # deals for each yardstick

    @property
    def points(self) -> list[int]:
        """After how many generations the curve has a point."""
        return [self.generations * (point + 1) // POINTS_OF_CURVE for point in range(POINTS_OF_CURVE)]

    def curve_deals(self, yardstick: int) -> range:
        start = _FIRST_CURVE_DEAL + yardstick * self.curve
        return range(start, start + self.curve)

    def held_out_deals(self, yardstick: int) -> range:
        return range(yardstick * self.held_out, (yardstick + 1) * self.held_out)

    def games_until(self, generation: int, sides: int) -> int:
        points = sum(point <= generation for point in self.points)
        return generation * self.batches * self.batch_games + points * self.curve * self.yardsticks * sides

    def games(self, sides: int) -> int:
        """Of the whole run. The start and the result both play the held-out deals."""
        return self.games_until(self.generations, sides) + 2 * self.held_out * self.yardsticks * sides


def share_out(budget: int, unit: str, rules: Rules, yardsticks: int, lessons: int) -> Schedule:
    per_deal = yardsticks * sides(rules)
    least = max(_TESTING_SHARE * POINTS_OF_CURVE * per_deal, 1000)
    if budget < least:
        raise InputError(f"{unit} must be at least {least:,} to train, not {budget:,}")
    testing = budget // _TESTING_SHARE
    practice = budget - 2 * testing
    most_games = MOST_GAMES if unit == "hands" else divide_up(2 * MOST_GAMES, _hands_in_a_match(rules))
    batches = practice // (_USUAL_GENERATIONS * most_games)
    batches = max(min(batches, _MOST_BATCHES), _FEWEST_BATCHES, lessons)
    generations = max(divide_up(practice, batches * most_games), POINTS_OF_CURVE)
    return Schedule(
        generations=generations,
        batches=batches,
        batch_games=practice // (generations * batches),
        yardsticks=yardsticks,
        curve=testing // (POINTS_OF_CURVE * per_deal),
        held_out=testing // (2 * per_deal),
    )


def _hands_in_a_match(rules: Rules) -> int:
    """Roughly, and at least two."""
    return max(rules.rounds or round((rules.target or 0) * sides(rules) / typical_points(rules)), 2)
