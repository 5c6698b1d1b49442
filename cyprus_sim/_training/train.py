"""`train`: a neural network that learns to play, against itself or against a field."""

import contextlib
import importlib
from collections.abc import Iterable
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.extras import from_extra
from cyprus_sim._base.files import FilePath, anchored
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._base.writing import locked
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.export import export
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._document.plain_text import file_stem
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._held_out.records import BotVersion
from cyprus_sim._held_out.saving import keep_bots
from cyprus_sim._stats.objective import read_objective
from cyprus_sim._store.bot_files import save_copies
from cyprus_sim._store.folders import as_folder, is_resumed
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.cluster import Scheduler
from cyprus_sim._tournament.planning import Bots, Count
from cyprus_sim._tournament.runner import Runner
from cyprus_sim._training import beginning, folder
from cyprus_sim._training.generations import Run
from cyprus_sim._training.result import Training
from cyprus_sim._training.schedule import share_out
from cyprus_sim._training.training_record import Record, Settings

DEFAULT_HANDS = 2_000_000

_SELF = "self"
_YARDSTICK = "tuned"  # for self-play, in which every network is at par
_UNNAMED = "trained"


def train(
    *,
    field: Bots = "self",
    rules: RulesLike = None,
    players: int | str | None = None,
    hands: Count | None = None,
    matches: Count | None = None,
    objective: str = "wins",
    start: BotLike | None = None,
    features: Bots | None = None,
    hidden: Iterable[int] | int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: Scheduler | None = None,
    out: FilePath | None = None,
    progress: bool = True,
) -> Training:
    """Trains a small network by playing, and tries it on fresh deals. It needs the extra `train`.

    Args:
        field: The bot in all the other seats, or "self". With a list, it meets each in turn.
        rules: A `Rules`, a preset such as "team+scoring", or a rules file.
        players: The table size.
        hands: The whole budget of hands dealt, the curve and held-out deals included. Two million by default.
        matches: In place of `hands`, a budget of matches. Wins are then of matches.
        objective: "wins", or "points" for points per hand.
        start: A network to go on from, such as "expert" or a `bot.npz`. By default a random one.
        features: Further inputs: functions `f(view, move)`, or their names as for bots or in `cy.features`.
        hidden: The units in each hidden layer of a new network. By default `(64, 32)`.
        seed: Gives the same network for any number of workers. By default a fresh one, or that in `out`.
        workers: How many processes play. By default all cores, if the run is long enough to gain from them.
        scheduler: A Dask client, or a scheduler's address, whose workers play instead.
        out: A folder for `bot.npz` and the learning curve, which names the bot. The same call resumes.
        progress: Whether to show a progress bar.
    """
    budget, in_matches = planning.read_length(hands, matches, DEFAULT_HANDS)
    unit = "matches" if in_matches else "hands"
    objective = read_objective(objective).name
    resolved = resolve_rules(rules, players)
    drawn_seed = seed_or_fresh(seed)
    planning.check_length(budget, in_matches, resolved)
    self_play, given_fields = _read_field(field, resolved)
    given_start = beginning.read_start(start, resolved)
    sizes = beginning.read_hidden(hidden, given_start)
    given_features = beginning.read_features(planning.as_list(features), given_start)
    schedule = share_out(budget, unit, resolved, max(len(given_fields), 1), self_play + len(given_fields))
    path = None if out is None else anchored(as_folder(out))
    for feature in given_features if path else ():
        export(feature)  # refuses now one that could not be saved at the end
    _import_learner()

    with (
        Runner(workers, scheduler) as runner,
        locked(path) if path else contextlib.nullcontext(),
        snapshot([*given_fields, *given_features, *filter(None, [given_start])]) as copies,
    ):
        fields, extras = copies[: len(given_fields)], copies[len(given_fields) :][: len(given_features)]
        origin = copies[-1] if given_start else None
        assert isinstance(origin, NetworkBot | None)
        yardsticks = fields or [finding.bot(_YARDSTICK)]
        record = Record.read(path) if path and is_resumed(path, "training", folder.FILES) else None
        settings = Settings.model_validate(
            {
                "self_play": self_play,
                "fields": [BotVersion.of(rival) for rival in fields],
                "start": origin and BotVersion.of(origin),
                "features": [BotVersion.of(feature) for feature in extras],
                "hidden": sizes,
                "rules": resolved.to_dict(),
                "objective": objective,
                "unit": unit,
                "budget": budget,
                "seed": record.settings.seed if record and seed is None else drawn_seed,
            }
        )
        if path and record:
            record.settings.check_same(settings, path, "a training")
            if record.outcome:
                return folder.load_training(path)
        record = record or Record(
            version=VERSION,
            name=_name(path),
            settings=settings,
            schedule=schedule,
            yardsticks=[yardstick.name for yardstick in yardsticks],
            bots=keep_bots(path, copies, resolved) if path else [],
        )
        run = Run(record, beginning.first_bot(origin, sizes, extras, resolved, settings.seed), fields, path)
        if path:
            save_copies(path, record.settings.files, settings.files)
        trained = run.finish(yardsticks, runner, progress)
    known = KnownBots(record.settings, [describe(given, resolved) for given in copies])
    return Training(record, lambda: trained, known)


def check_can_train(budget: int, in_matches: bool, rules: Rules) -> None:
    """Refuses what `train` would, against one field, for a caller that has not yet made a folder."""
    planning.check_length(budget, in_matches, rules)
    share_out(budget, "matches" if in_matches else "hands", rules, 1, 1)
    _import_learner()


def _import_learner() -> None:
    with from_extra("train", "training"):
        importlib.import_module("cyprus_sim._training.learner")


def _read_field(field: Bots, rules: Rules) -> tuple[bool, list[Bot]]:
    """Whether it plays against itself, and the other fields."""
    names = planning.as_list(field)
    if not names:
        raise InputError(f'the list of fields is empty: name "{_SELF}", or a bot such as "tuned"')
    others = [name for name in names if not (isinstance(name, str) and name == _SELF)]
    return len(others) < len(names), [finding.bot(name)._for_rules(rules) for name in others]


def _name(out: Path | None) -> str:
    return file_stem(out.resolve().name, _UNNAMED) if out else _UNNAMED
