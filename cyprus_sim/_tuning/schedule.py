"""How a budget is shared between the generations and the held-out deals."""

import math

from pydantic import BaseModel

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._stats.estimates import FEWEST_DEALS

# Held-out deals count from 0, as a tournament's do. Training starts far beyond any tournament's reach.
FIRST_TRAINING_DEAL = limits.HANDS // 2
_HELD_OUT_SHARE = 10  # one game in so many
_FEWEST_GENERATIONS, _MOST_GENERATIONS = 5, 200
# A candidate's games in a generation, over the number of generations. Few parameters need few to steer by.
_LENGTH_PER_PARAMETER, _MOST_LENGTH = 20, 200


class Schedule(BaseModel, frozen=True):
    """Each field has deals of its own, so that the fields' errors are independent."""

    fields: int
    population: int
    generations: int
    deals: int  # for each generation and field
    held_out: int  # deals for each field

    def training_deals(self, generation: int, field: int) -> range:
        start = FIRST_TRAINING_DEAL + (generation * self.fields + field) * self.deals
        return range(start, start + self.deals)

    def held_out_deals(self, field: int) -> range:
        return range(field * self.held_out, (field + 1) * self.held_out)

    def games(self, sides: int) -> int:
        """The games of the whole run. A generation's centre plays beside its candidates."""
        training = self.generations * self.deals * (self.population + 1)
        return (training + 2 * self.held_out) * self.fields * sides


def share_out(budget: int, unit: str, parameters: int, fields: int, sides: int) -> Schedule:
    """A schedule within the budget. The population is twice the usual one, as the scores are noisy."""
    population = max(2 * (4 + int(3 * math.log(parameters))), 12)
    per_deal = fields * sides  # games of one challenger
    least = (2 * FEWEST_DEALS + _FEWEST_GENERATIONS * (population + 1)) * per_deal
    if budget < least:
        raise InputError(f"{unit} must be at least {least:,} to tune this bot, not {budget:,}")
    deals = budget // per_deal
    least_held_out = max(deals // (2 * _HELD_OUT_SHARE), FEWEST_DEALS)
    per_candidate = (deals - 2 * least_held_out) // (population + 1)
    length = min(_LENGTH_PER_PARAMETER * parameters, _MOST_LENGTH)
    generations = math.isqrt(per_candidate * per_deal // length)
    generations = min(max(generations, _FEWEST_GENERATIONS), _MOST_GENERATIONS)
    training = per_candidate // generations
    held_out = (deals - generations * training * (population + 1)) // 2
    return Schedule(
        fields=fields, population=population, generations=generations, deals=training, held_out=held_out
    )
