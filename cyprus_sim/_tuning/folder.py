"""A tuning's folder: its record, its curve and its bot."""

import hashlib
import json
import pprint
import sys
from collections.abc import Iterator
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._bots.user_code import COPIES
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import bot_files
from cyprus_sim._store.fingerprints import fingerprint_of_data
from cyprus_sim._store.manifest import checksum_of
from cyprus_sim._tuning.tuning_record import FORMAT, Named, Record, Settings

RECORD, CURVE = "tuning.json", "curve.csv"


def named(bot: Bot) -> Named:
    try:
        text, data = export(bot)[1], None
    except InputError:
        text, data = bot.name, f"{sys.implementation.cache_tag} {fingerprint_of_data(bot)}"
    return Named(name=bot.name, fingerprint=_hashed(text), data=data, files=bot_files.files_of(bot))


def read_record(folder: Path) -> Record | None:
    path = folder / RECORD
    try:
        content = json.loads(path.read_bytes())
        if content["kind"] == "tuning" and content["format"] > FORMAT:
            raise InputError(f"{file_name(path)} is from a newer cyprus-sim; upgrade to read it")
        record = Record.model_validate(content)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"cannot read {file_name(path)}: {error.strerror or error}") from None
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{file_name(path)} is damaged, or is no tuning; choose another folder") from None
    if record.outcome and record.checksum not in (None, checksum_of(content["outcome"])):
        raise InputError(f"{file_name(path)} has been changed since it was written; restore it from a copy")
    return record


def save(folder: Path, record: Record) -> None:
    from cyprus_sim._tournament.frames import tidy

    record.checksum = checksum_of(json.loads(record.outcome.model_dump_json())) if record.outcome else None
    write_atomically(folder / RECORD, record.model_dump_json(indent=1) + "\n")
    write_atomically(folder / CURVE, csv_text(tidy(record.curve())))


def save_bot(folder: Path, bot: Bot) -> str:
    """Returns the file's name. A run killed just after this finds the same file when it resumes."""
    suffix, text = export(bot)
    if files := bot_files.files_of(bot):
        copies = [(file.path, file.copy_path, file.sha256, file.size, file.module) for file in files]
        text += f"\n{COPIES} = {pprint.pformat(copies)}\n"
    path = folder / f"bot{suffix}"
    if not (path.is_file() and path.read_bytes() == text.encode(errors="backslashreplace")):
        check_free(folder, path.name)
        write_atomically(path, text)
    return path.name


def check_free(folder: Path, *names: str) -> None:
    for name in names:
        if (folder / name).exists():
            raise InputError(
                f"{file_name(folder / name)} would be overwritten; move it, or choose another folder"
            )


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
        elif _has_changed(old, new) and not (starts and old is stored.bot):
            yield f"another version of the bot {old.name}"


def _has_changed(old: Named, new: Named) -> bool:
    has_this_pythons_data = (old.data or "").startswith(f"{sys.implementation.cache_tag} ")
    has_other_text = old.fingerprint not in (new.fingerprint, _hashed(old.name))
    return has_other_text or (has_this_pythons_data and old.data != new.data)


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def _facts(settings: Settings) -> dict[str, object]:
    return {
        "the bot": settings.bot.name,
        "the field": ", ".join(each.name for each in settings.fields),
        **{key: value for key, value in Rules(**settings.rules).to_dict().items() if key != "preset"},
        "the objective": settings.objective,
        "the budget": f"{settings.budget:,} {settings.unit}",
        "the parameters": ", ".join(settings.parameters),
        "the seed": settings.seed,
    }
