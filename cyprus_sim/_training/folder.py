"""A training's folder: its record, its curve, its bot, and the learner's state while it is unfinished."""

import functools
import io
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots import finding
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._document.tidy import tidy
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._held_out.saving import save_bot
from cyprus_sim._store.cautions import NoFiguresError
from cyprus_sim._store.versioned import checksum_of
from cyprus_sim._training.result import Training
from cyprus_sim._training.training_record import Record

CURVE, STATE, NETWORK = "curve.csv", "learner.npz", "bot.npz"
FILES = (CURVE, STATE, NETWORK, "bot.py")


class State(NamedTuple):
    """Where a training stood after a generation."""

    generation: int
    hands: int
    arrays: list[NDArray[Any]]  # the learner's


def load_training(folder: Path) -> Training:
    """No code of a user's feature runs until `Training.bot` is asked for."""
    record = Record.read(folder)
    if record.outcome is None or record.outcome.file is None:
        raise NoFiguresError.of(["the training in ", folder, " is unfinished"], "run it again to finish it")
    known = KnownBots(record.settings, stored=record.bots, folder=folder)
    return Training(record, functools.partial(finding.bot, folder.resolve() / record.outcome.file), known)


def save(folder: Path, record: Record) -> None:
    record.checksum = checksum_of(record.outcome.model_dump()) if record.outcome else None
    record.save(folder)
    if record.points:
        write_atomically(folder / CURVE, csv_text(tidy(record.curve())))


def save_network(folder: Path, bot: NetworkBot) -> str:
    """Gives the name of the file that plays: a Python file, if the network reads a user's features."""
    if not bot._is_data:
        write_atomically(folder / NETWORK, bot._content())
    return save_bot(folder, bot)


def save_state(folder: Path, state: State) -> None:
    stream = io.BytesIO()
    np.savez(stream, np.array([state.generation, state.hands]), *state.arrays)
    write_atomically(folder / STATE, stream.getvalue())


def read_state(folder: Path, like: list[NDArray[Any]]) -> State | None:
    """`like` has arrays of the shapes that the learner needs."""
    path = folder / STATE
    if not path.exists():
        return None
    try:
        with np.load(path) as file:
            (generation, hands), *arrays = file.values()
        fits = [(array.shape, array.dtype) for array in arrays] == [(one.shape, one.dtype) for one in like]
    except Exception:  # bad bytes raise many kinds in zipfile and NumPy
        fits = False
    if not fits:
        raise InputError(
            f"{file_name(path)} is damaged, or is from another version of optax; "
            "restore it, or delete it to train from the start"
        )
    return State(int(generation), int(hands), arrays)
