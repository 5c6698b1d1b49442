"""A tuning's folder: its record, its curve and its bot."""

import functools
from pathlib import Path

from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots import finding
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._document.tidy import tidy
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._store.cautions import NoFiguresError
from cyprus_sim._store.versioned import checksum_of
from cyprus_sim._tuning.result import Tuning
from cyprus_sim._tuning.tuning_record import Record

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
    known = KnownBots(record.settings, stored=record.bots, folder=folder)
    return Tuning(record, functools.partial(finding.bot, bot_file), known, bot_file)


def save(folder: Path, record: Record) -> None:
    record.checksum = checksum_of(record.outcome.model_dump()) if record.outcome else None
    record.save(folder)
    write_atomically(folder / CURVE, csv_text(tidy(record.curve())))
