"""From what a user hands to `review` to records."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.files import file_name, user_path
from cyprus_sim._base.words import quoted
from cyprus_sim._game.notation import parse_record, read_record
from cyprus_sim._game.record import Record
from cyprus_sim._hand.game import Game
from cyprus_sim._review.played_hand import PlayedHand, follow

_PATTERNS = ("*", "*/*")  # in a folder: `play --out` has a folder for each match


class Given(NamedTuple):
    hands: list[PlayedHand]
    paths: list[str] | None  # as they were given, if every record came from a file


def read_hands(given: Iterable[object]) -> Given:
    """Every record is checked here, before any is reviewed. A file that is named twice counts once."""
    items = list(_limited(_flat(given)))
    if not items:
        raise InputError("there is nothing to review; give a record, a folder of them, or a Game")
    sources = list(_limited(source for item in items for source in _sources_in(item)))
    hands, files = [], set()
    for number, source in enumerate(sources, 1):
        if isinstance(source, Path):
            if os.path.realpath(source) not in files:
                files.add(os.path.realpath(source))
                hands.append(follow(read_record(source)))
        else:
            with mistakes_in(f"record {number}" if len(sources) > 1 else ""):
                hands.append(follow(_record_of(source)))
    are_files = all(isinstance(source, Path) for source in sources)
    return Given(hands, [str(item) for item in items] if are_files else None)


def _record_of(source: str | Game) -> Record:
    return parse_record(source.to_record()) if isinstance(source, Game) else read_record(source)


def _flat(given: Iterable[object]) -> Iterator[str | Path | Game]:
    for item in given:
        if isinstance(item, str | Game):
            yield item
        elif isinstance(item, os.PathLike):
            yield Path(item)
        elif isinstance(item, Iterable) and not isinstance(item, bytes | dict):
            yield from _flat(item)
        else:
            raise InputError(f"review takes records' paths or texts, folders and Games, not {quoted(item)}")


def _sources_in(item: str | Path | Game) -> list[str | Path | Game]:
    """A `str` that is left is a record's text, or else names no file."""
    if isinstance(item, Game) or (isinstance(item, str) and not (item.strip() and _exists(item))):
        return [item]
    path = user_path(item)
    return list(_records_in(path)) if os.path.isdir(path) else [path]  # noqa: PTH112 (never raises)


def _exists(name: str) -> bool:
    return "\n" not in name and os.path.exists(user_path(name))  # noqa: PTH110 (never raises)


def _records_in(folder: Path) -> list[Path]:
    """In the order of their names, with "match-2" before "match-10"."""
    files = [
        path
        for pattern in _PATTERNS
        for path in folder.glob(pattern)
        if path.suffix.lower() == ".txt" and path.is_file() and not _is_hidden(path.relative_to(folder))
    ]
    if not files:
        raise InputError(
            f"{file_name(folder)} holds no record, as a .txt file; name a record, or a folder of play --out"
        )
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)))


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _limited(sources: Iterable[str | Path | Game]) -> Iterator[str | Path | Game]:
    for number, source in enumerate(sources):
        if number == limits.RECORDS:
            raise InputError(f"a review takes at most {limits.RECORDS:,} records; give fewer")
        yield source
