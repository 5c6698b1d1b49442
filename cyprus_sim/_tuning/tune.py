"""`tune`: the parameters with which a bot does best against a field."""

import contextlib
import functools

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, anchored, user_path
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._base.writing import locked
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.export import export
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._held_out.records import BotVersion
from cyprus_sim._held_out.saving import keep_bots, save_bot
from cyprus_sim._stats.objective import read_objective
from cyprus_sim._store.bot_files import save_copies
from cyprus_sim._store.folders import check_free
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._tuning import folder
from cyprus_sim._tuning.choice import Parameters, choose_parameters
from cyprus_sim._tuning.cma_search import needs_root
from cyprus_sim._tuning.generations import Run, with_values
from cyprus_sim._tuning.result import Tuning
from cyprus_sim._tuning.schedule import share_out
from cyprus_sim._tuning.tuning_record import Record, Settings
from cyprus_sim._tuning.units import units

DEFAULT_HANDS = 10_000_000


def tune(
    bot: BotLike,
    *,
    field: Bots = "heavy-first",
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    objective: str = "wins",
    parameters: Parameters | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    progress: bool = True,
) -> Tuning:
    """Searches a bot's weights or numeric parameters with CMA-ES, and tries the result on fresh deals.

    Args:
        bot: A name, file or object. Its present parameters are the start.
        field: The bot in all the other seats. With a list, the objective is the mean over its fields.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: The whole budget, held-out deals included. Ten million by default.
        matches: In place of `hands`, a budget of matches. Wins are then of matches.
        objective: "wins", or "points" for points per hand.
        parameters: Which to tune, with any ranges: `["bonus", "depth=1..5"]` or `{"depth": (1, 5)}`.
            By default all numbers. One whose default is an `int` stays whole, unless annotated `float`.
        seed: Gives the same result for any number of workers. By default a fresh one, or that in `out`.
        workers: How many processes. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder for the tuned bot's file and the learning curve. The same call resumes from it.
        progress: Whether to show a progress bar.
    """
    budget, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    unit = "matches" if in_matches else "hands"
    objective = read_objective(objective).name
    resolved = resolve_rules(rules, players)
    drawn_seed = seed_or_fresh(seed)
    planning.check_length(budget, in_matches, resolved)
    given = finding.bot(bot)._for_rules(resolved)
    given_fields = _fields(field, resolved)
    chosen = choose_parameters(given, parameters)
    schedule = share_out(budget, unit, len(chosen), len(given_fields), sides(resolved))
    path = None if out is None else anchored(user_path(out))
    bot_file = "" if path is None else f"bot{export(given).suffix}"
    with (
        Runner(workers, scheduler) as runner,
        locked(path) if path else contextlib.nullcontext(),
        snapshot([given, *given_fields]) as (start, *fields),
    ):
        record = Record.read(path) if path and (path / Record.FILE).exists() else None
        settings = Settings.model_validate(
            {
                "bot": BotVersion.of(start),
                "fields": [BotVersion.of(rival) for rival in fields],
                "rules": resolved.to_dict(),
                "objective": objective,
                "unit": unit,
                "budget": budget,
                "parameters": [str(parameter) for parameter in chosen],
                "start": {parameter.name: parameter.start for parameter in chosen},
                "seed": record.settings.seed if record and seed is None else drawn_seed,
            }
        )
        if path and record:
            record.settings.check_same(settings, path, "a tuning")
        elif path:
            check_free(path, [folder.CURVE, bot_file])
        if record is None:
            scale = units(start, chosen, resolved, settings.seed)
            record = Record(version=VERSION, settings=settings, schedule=schedule, units=scale)
            record.samples_by_root = needs_root(len(chosen), schedule.population)
            record.bots = keep_bots(path, [start, *fields], resolved) if path else []
        if path:
            save_copies(path, record.settings.files, settings.files)
        if record.outcome is None:
            Run(record, start, chosen, path).finish(fields, runner, progress)
        assert record.outcome is not None
        if path and not (path / bot_file).exists():
            save_bot(path, with_values(start, record.outcome.parameters, record.settings))
    tuned = functools.partial(with_values, start, record.outcome.parameters, record.settings)
    known = KnownBots(record.settings, [describe(given, resolved) for given in (start, *fields)])
    return Tuning(record, tuned, known)


def _fields(field: Bots, rules: Rules) -> list[Bot]:
    names = planning.as_list(field)
    if not names:
        raise InputError('the list of fields is empty: name at least one bot, such as "heavy-first"')
    return [finding.bot(name)._for_rules(rules) for name in names]
