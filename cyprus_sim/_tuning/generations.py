"""The generations of one tuning, from wherever its record ends, and then the held-out trial."""

import functools
import time
from collections.abc import Sequence
from pathlib import Path

from cyprus_sim._base.errors import BotError, InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.user_code import TUNED
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._held_out.arena import Arena
from cyprus_sim._held_out.saving import save_bot
from cyprus_sim._stats.objective import OBJECTIVES, WINS
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tuning import folder
from cyprus_sim._tuning.choice import Parameter
from cyprus_sim._tuning.cma_search import Search, Values
from cyprus_sim._tuning.tuning_record import Generation, Outcome, Record, Settings, how_tuned


def with_values(bot: Bot, values: Values, settings: Settings) -> Bot:
    tuned = bot(**values)._renamed(bot._name.removesuffix(TUNED) + TUNED)
    if tuned._weights is not None:
        tuned.__doc__ = f"The weights of {bot._name}, {how_tuned(settings)}."
    return tuned


class Run:
    """Adds to the record, and saves it in `out` after each step."""

    def __init__(self, record: Record, bot: Bot, parameters: Sequence[Parameter], out: Path | None) -> None:
        self._record = record
        self._bot = bot
        self._out = out
        self._search = Search(
            parameters,
            record.units,
            _is_direction(bot, parameters),
            record.schedule.population,
            record.settings.seed,
            record.samples_by_root,
        )
        self._rules = Rules(**record.settings.rules)
        self._sign = OBJECTIVES[record.settings.objective].under(self._rules).sign
        self._start = bot._entrant(self._rules)
        self._models = {_types(bot): self._start}  # code is compiled for the types of the parameters
        self._began = time.perf_counter() - record.seconds

    def finish(self, fields: Sequence[Bot], runner: Runner, progress: bool) -> None:
        record = self._record
        schedule = record.schedule
        score_format = ".1%" if record.settings.objective == WINS.name else ".2f"
        self._replay()
        seatings = sides(self._rules)
        so_far = schedule.model_copy(update={"generations": len(record.generations), "held_out": 0})
        games = schedule.games(seatings)
        with Progress(games, record.settings.unit, progress, so_far.games(seatings)) as bar:
            arena = Arena(record.settings, fields, runner, bar)
            for number in range(len(record.generations), schedule.generations):
                record.generations.append(self._generation(arena, number))
                self._save()
                score = format(record.generations[-1].score.mean, score_format)
                bar.advance(0, f"generation {number + 1}/{schedule.generations}: {score}")
            self._save()  # an earlier run may have saved its last generation, but not the curve
            record.outcome = self._outcome(arena)
            self._save()

    def _replay(self) -> None:
        for generation in self._record.generations:
            centre, candidates = self._search.ask()
            if centre != generation.centre or len(candidates) != len(generation.scores):
                raise InputError(
                    f"the search in {file_name(self._out or '')} takes another course here, as it may with "
                    "other versions of cmaes or NumPy; resume it where it began, or choose another folder"
                )
            self._tell(generation.scores)

    def _tell(self, scores: Sequence[float]) -> None:
        """The search goes for more."""
        self._search.tell([self._sign * score for score in scores])

    def _entrants(self, challengers: Sequence[Bot]) -> list[Entrant]:
        entrants = []
        for challenger in challengers:
            if (types := _types(challenger)) not in self._models:
                self._models[types] = challenger._entrant(self._rules)
            entrants.append(challenger._entrant_like(self._models[types], self._rules))
            entrants[-1].warning = self._start.warning  # so that one is given for all
        return entrants

    def _generation(self, arena: Arena, number: int) -> Generation:
        centre, candidates = self._search.ask()
        challengers = [self._bot(**values) for values in [centre, *candidates]]
        deals = functools.partial(self._record.schedule.training_deals, number)
        try:
            meeting = arena.meet(self._entrants(challengers), deals)
        except BotError as error:
            if error._bot_name not in [challenger.name for challenger in challengers]:
                raise
            name = next(iter(self._record.settings.start))
            way_out = f"if a tried value is the cause, give parameters a range, as in {name}=1..5"
            raise BotError(f"{error}; {way_out}") from error.__cause__
        scores = [arena.score(meeting, place).mean for place in range(1, len(challengers))]
        self._tell(scores)
        hands = sum(sums.hands for sums in meeting)
        return Generation(hands=hands, centre=centre, score=arena.score(meeting, 0), scores=scores)

    def _outcome(self, arena: Arena) -> Outcome:
        values = self._search.result()
        result = with_values(self._bot, values, self._record.settings)
        is_start = values == self._record.settings.start
        meeting = arena.meet(self._entrants([self._bot, result]), self._record.schedule.held_out_deals)
        return Outcome.model_validate(
            {
                "parameters": values,
                "file": None if self._out is None else save_bot(self._out, result),
                "hands": sum(sums.hands for sums in meeting),
                "overall": arena.trial(meeting, is_start),
                "by_field": [arena.trial([sums], is_start) for sums in meeting],
            }
        )

    def _save(self) -> None:
        self._record.seconds = time.perf_counter() - self._began
        if self._out is not None:
            folder.save(self._out, self._record)


def _types(bot: Bot) -> tuple[type, ...]:
    return tuple(map(type, bot.parameters.values()))


def _is_direction(bot: Bot, parameters: Sequence[Parameter]) -> bool:
    """Whether these are all of a bot's weights, and free to be multiplied by any factor."""
    free = {parameter.name for parameter in parameters if not parameter.has_range}
    return bot._weights is not None and all(name in free for name, weight in bot._weights.items() if weight)
