"""A tuning's folder: its record, its curve and its bot."""

import functools
import pprint
from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._bots.user_code import COPIES
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._document.tidy import tidy
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import bot_files
from cyprus_sim._store.cautions import NoFiguresError
from cyprus_sim._store.folders import check_free
from cyprus_sim._store.versioned import checksum_of
from cyprus_sim._tuning.result import Tuning
from cyprus_sim._tuning.tuning_record import Record, Settings

CURVE = "curve.csv"


def load_tuning(folder: Path) -> Tuning:
    """No code of its bot runs until `Tuning.bot` is asked for."""
    record = Record.read(folder)
    if record.outcome is None or record.outcome.file is None:
        stop = f"it stopped after {len(record.generations)} of {record.schedule.generations} generations"
        raise NoFiguresError.of(
            ["the tuning in ", folder, f" is unfinished: {stop}"], "run it again to finish it"
        )
    bot_file = folder.resolve() / record.outcome.file
    return Tuning(record, functools.partial(finding.bot, bot_file), bot_file)


def save(folder: Path, record: Record) -> None:
    record.checksum = checksum_of(record.outcome.model_dump()) if record.outcome else None
    record.save(folder)
    write_atomically(folder / CURVE, csv_text(tidy(record.curve())))


def save_bot(folder: Path, bot: Bot) -> str:
    """Returns the file's name. A run killed just after this finds the same file when it resumes."""
    suffix, text = export(bot)
    if isinstance(text, str) and (files := bot_files.files_of(bot)):
        copies = [(file.path, file.copy_path, file.sha256, file.size, file.module) for file in files]
        text += f"\n{COPIES} = {pprint.pformat(copies)}\n"
    path = folder / f"bot{suffix}"
    content = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    if not (path.is_file() and path.read_bytes() == content):
        check_free(folder, [path.name])
        write_atomically(path, content)
    return path.name


def check_same(folder: Path, stored: Settings, given: Settings) -> None:
    if differences := list(_differences(stored, given)):
        raise InputError(
            f"{file_name(folder)} holds a tuning with {listed(differences, 'and')}; "
            "give the same settings to resume it, or choose another folder"
        )


def _differences(stored: Settings, given: Settings) -> Iterator[str]:
    before, now = _facts(stored), _facts(given)
    yield from (f"{key} {before[key]} (now {now[key]})" for key in before if before[key] != now[key])
    starts = [name for name, value in stored.start.items() if given.start.get(name, value) != value]
    yield from (f"{name} starting at {stored.start[name]} (now {given.start[name]})" for name in starts[:3])
    for old, new in zip([stored.bot, *stored.fields], [given.bot, *given.fields], strict=False):
        if old.name != new.name:
            continue
        if files := list(bot_files.changes(old.files, new.files)):
            yield from files
        elif old.differs_from(new) and not (starts and old is stored.bot):
            yield f"another version of the bot {old.name}"


def _facts(settings: Settings) -> dict[str, object]:
    return {
        "the bot": settings.bot.name,
        "the field": ", ".join(field.name for field in settings.fields),
        **{key: value for key, value in Rules(**settings.rules).to_dict().items() if key != "preset"},
        "the objective": settings.objective,
        "the budget": f"{settings.budget:,} {settings.unit}",
        "the parameters": ", ".join(settings.parameters),
        "the seed": settings.seed,
    }
