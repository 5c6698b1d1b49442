"""The generations of one training, from wherever its folder's state ends, and then the held-out trial."""

import time
from collections.abc import Sequence
from pathlib import Path

from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import listed
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._held_out.arena import Arena
from cyprus_sim._stats.objective import OBJECTIVES, WINS
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._training import folder
from cyprus_sim._training.beginning import feature_entrants, with_network
from cyprus_sim._training.course import Course, Pupil
from cyprus_sim._training.practice import Lesson
from cyprus_sim._training.training_record import Outcome, Point, Record

# Rates of learning. A larger one would undo what a start has learnt from far more hands.
_FROM_NOTHING, _FROM_A_START = 3e-3, 5e-4


class Run:
    """Adds to the record, and saves it in `out` after each generation."""

    def __init__(self, record: Record, first: NetworkBot, fields: Sequence[Bot], out: Path | None) -> None:
        self._began = time.perf_counter() - record.seconds
        self._record = record
        self._first = first
        self._out = out
        self._rules = rules = Rules(**record.settings.rules)
        entrants: list[Entrant] = [first._entrant(rules), *feature_entrants(first, rules)]
        entrants += [field._entrant(rules) for field in fields]
        self._pupil = Pupil(_course(record, rules), first._network, entrants)
        warn_of_slow_bots(entrants)
        self._hands = 0
        if out and (state := folder.read_state(out, self._pupil.learner.arrays)):
            self._pupil.generation, self._hands, self._pupil.learner.arrays = state
        record.points = [point for point in record.points if point.generation <= self._pupil.generation]

    def finish(self, yardsticks: Sequence[Bot], runner: Runner, progress: bool) -> NetworkBot:
        record, pupil = self._record, self._pupil
        schedule, seatings = record.schedule, sides(self._rules)
        so_far = schedule.games_until(pupil.generation, seatings)
        self._save()
        with Progress(schedule.games(seatings), record.settings.unit, progress, so_far) as bar:
            arena = Arena(record.settings, yardsticks, runner, bar)
            while pupil.generation < schedule.generations:
                self._hands += pupil.study(runner, bar.advance)
                if pupil.generation in schedule.points:
                    self._add_point(arena, bar)
                self._save()
                if self._out:
                    state = folder.State(pupil.generation, self._hands, pupil.learner.arrays)
                    folder.save_state(self._out, state)
            bot = self._bot()
            record.outcome = self._outcome(arena, bot)
        self._save()
        if self._out:
            (self._out / folder.STATE).unlink()
        return bot

    def _bot(self) -> NetworkBot:
        settings = self._record.settings
        rivals = [*(["itself"] if settings.self_play else []), *(field.name for field in settings.fields)]
        description = (
            f"A network trained for {settings.objective} against {listed(rivals, 'and')}, "
            f"on a budget of {settings.budget:,} {settings.unit}: {self._rules}."
        )
        return with_network(self._first, self._pupil.network, self._rules, self._record.name, description)

    def _add_point(self, arena: Arena, bar: Progress) -> None:
        record = self._record
        meeting = arena.meet([self._bot()._entrant(self._rules)], record.schedule.curve_deals)
        self._hands += sum(sums.hands for sums in meeting)
        score = arena.score(meeting, 0)
        record.points.append(Point(generation=self._pupil.generation, hands=self._hands, score=score))
        shown = format(score.mean, ".1%" if record.settings.objective == WINS.name else ".2f")
        bar.advance(0, f"{shown} against {listed(record.yardsticks, 'and')}")

    def _outcome(self, arena: Arena, bot: NetworkBot) -> Outcome:
        challengers = [self._first._entrant(self._rules), bot._entrant(self._rules)]
        meeting = arena.meet(challengers, self._record.schedule.held_out_deals)
        hands = sum(sums.hands for sums in meeting)
        return Outcome(
            file=None if self._out is None else folder.save_network(self._out, bot),
            hands=self._hands + hands,
            held_out_hands=hands,
            overall=arena.trial(meeting, False),
            by_field=[arena.trial([sums], False) for sums in meeting],
        )

    def _save(self) -> None:
        self._record.seconds = time.perf_counter() - self._began
        if self._out:
            folder.save(self._out, self._record)


def _course(record: Record, rules: Rules) -> Course:
    settings, schedule = record.settings, record.schedule
    lesson = Lesson(rules, settings.unit == "matches", OBJECTIVES[settings.objective], schedule.batch_games)
    lessons = [lesson] if settings.self_play else []
    lessons += [lesson._replace(field=field) for field in range(len(settings.fields))]
    rate = _FROM_A_START if settings.start else _FROM_NOTHING
    return Course(lessons, schedule.generations, schedule.batches, rate, settings.seed)
