"""`manifest.json`: what a folder holds, and all that its figures depend on."""

import dataclasses
import hashlib
import importlib.metadata
import json
import platform
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import quoted
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots.contract import Bot
from cyprus_sim._engine.chance import DEALING_VERSION
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.sequential import Question
from cyprus_sim._store import stored_bot as stored_bots
from cyprus_sim._store.bot_files import StoredFile
from cyprus_sim._store.stored_bot import StoredBot

MANIFEST = "manifest.json"
FORMAT = 1
RUN_KINDS = ("tournament", "comparison")

_TUNING_RECORD = "tuning.json"
_DEPENDENCIES = ("numba", "llvmlite", "numpy", "scipy", "pandas", "pyarrow")
_FIXED = ("rules", "seed", "design", "settings", "keep_hands", "bots")  # once the first deal is stored


class Finish(BaseModel, frozen=True):
    """What the summary and the tables were made from."""

    deals: int
    seconds: float
    workers: int


class Manifest(BaseModel):
    kind: str
    format: int = FORMAT
    versions: dict[str, str | int]
    resumed_with: list[dict[str, str | int]] = []  # any other versions that played deals
    rules: dict[str, Any]
    seed: int
    design: dict[str, Any]
    settings: dict[str, Any]
    keep_hands: bool
    bots: list[StoredBot]  # the entrants: those reported, then any field
    checksums: dict[str, str] = {}
    files: list[str] = []  # beside this one, that the run may replace
    finish: Finish | None = None  # the latest
    is_finished: bool = False  # nothing has been played since

    @property
    def run(self) -> str:
        """The mark on every Parquet file of the run."""
        return checksum_of(self.checksums)

    @property
    def bot_files(self) -> list[StoredFile]:
        return [file for bot in self.bots for file in bot.files]

    def to_design(self) -> Design:
        facts: dict[str, Any] = {key: _as_tuples(value) for key, value in self.design.items()}
        return Design(rules=Rules(**self.rules), seed=self.seed, **facts)

    def save(self, folder: Path) -> None:
        write_atomically(folder / MANIFEST, json.dumps(self.model_dump(), indent=1) + "\n")


class EditedError(InputError):
    """A manifest no longer fits its checksums."""


def versions() -> dict[str, str | int]:
    libraries = {name: importlib.metadata.version(name) for name in _DEPENDENCIES}
    return {
        "cyprus-sim": VERSION,
        "dealing": DEALING_VERSION,
        "python": platform.python_version(),
        **libraries,
    }


def new_manifest(
    kind: str, design: Design, bots: Sequence[Bot], settings: Mapping[str, Any], keep_hands: bool
) -> Manifest:
    manifest = Manifest(
        kind=kind,
        versions=versions(),
        rules=design.rules.to_dict(),
        seed=design.seed,
        design=_design_facts(design),
        settings=json.loads(json.dumps(dict(settings))),
        keep_hands=keep_hands,
        bots=[stored_bots.record(bot, design.rules) for bot in bots],
    )
    content = manifest.model_dump()
    manifest.checksums = {key: checksum_of(content[key]) for key in _FIXED}
    return manifest


def kind_of(folder: Path) -> str | None:
    """Such as "tournament", "sweep" or "tuning"; `None` for a folder that holds no run."""
    if (content := _content(folder)) is not None:
        return str(content["kind"])
    return "tuning" if (folder / _TUNING_RECORD).is_file() else None


def read_manifest(folder: Path) -> Manifest:
    """That of a tournament or a comparison."""
    content, name = _content(folder) or {}, file_name(folder / MANIFEST)
    if content.get("format", 0) > FORMAT or content.get("kind") not in RUN_KINDS:
        raise InputError(
            f"{name} is a {quoted(content.get('kind'))} of format {content.get('format')}, from a newer "
            "cyprus-sim; upgrade to read it"
        )
    try:
        manifest = Manifest.model_validate(content)
        if edited := [key for key in _FIXED if checksum_of(content[key]) != manifest.checksums[key]]:
            raise EditedError(f"{name} has been edited, in {', '.join(edited)}; restore it from a copy")
        manifest.to_design()
    except EditedError:
        raise
    except (ValueError, KeyError, TypeError):
        raise _unreadable(folder) from None
    return manifest


def differences(stored: Manifest, given: Manifest) -> Iterator[str]:
    """Each to follow "a run with"."""
    before, now = _facts(stored), _facts(given)
    changed = [key for key in before | now if before.get(key) != now.get(key)]
    yield from (f"{key} {_shown(before.get(key))} (now {_shown(now.get(key))})" for key in changed)
    pairs = [(old, new) for old, new in zip(stored.bots, given.bots, strict=False) if old.name == new.name]
    yield from dict.fromkeys(change for old, new in pairs for change in stored_bots.changes(old, new))


def _facts(manifest: Manifest) -> dict[str, object]:
    """An option or a setting that is newer than the manifest has its default here."""
    whole = manifest.to_design()
    design, rules = _design_facts(whole), whole.rules.to_dict()
    names, lineup = design.pop("names"), design.pop("lineup")
    del design["twins"]  # they follow from how the bots were named; the stored ones hold
    del rules["preset"]
    settings = manifest.settings
    if manifest.kind == "comparison":
        settings = dataclasses.asdict(Question(settings["objective"], settings["margin"])) | settings
    return {
        "the bots": names,
        "the lineup": lineup and [names[place] for place in lineup],
        "a count of": "matches" if design.pop("in_matches") else "hands",
        **{f"the {key}": value for key, value in design.items()},
        **rules,
        "the seed": manifest.seed,
        **settings,
        "keep_hands": manifest.keep_hands,
        "the dealing of version": manifest.versions.get("dealing"),
    }


def _design_facts(design: Design) -> dict[str, Any]:
    """All but its rules and its seed, as JSON holds them."""
    facts = {each.name: getattr(design, each.name) for each in dataclasses.fields(design)}
    del facts["rules"], facts["seed"]
    return dict(json.loads(json.dumps(facts)))


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return str(value).lower() if isinstance(value, bool | None) else quoted(value)


def _content(folder: Path) -> dict[str, Any] | None:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"cannot read {file_name(folder / MANIFEST)}: {error.strerror or error}") from None
    except (ValueError, RecursionError):
        raise _unreadable(folder) from None
    if not (isinstance(content, dict) and "kind" in content and isinstance(content.get("format"), int)):
        raise _unreadable(folder)
    return content


def _unreadable(folder: Path) -> InputError:
    return InputError(
        f"{file_name(folder / MANIFEST)} is damaged, or is not from cyprus-sim; choose another folder"
    )


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def checksum_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]
