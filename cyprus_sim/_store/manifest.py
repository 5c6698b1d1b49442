"""The manifest of a run of deals, such as a tournament: all that its figures depend on."""

import dataclasses
import importlib.metadata
import json
import platform
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.contract import Bot
from cyprus_sim._engine.chance import DEALING_VERSION
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._store import stored_bot as stored_bots
from cyprus_sim._store.bot_files import StoredFile
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.stored_bot import StoredBot
from cyprus_sim._store.versioned import Versioned, checksum_of

_DEPENDENCIES = ("numba", "llvmlite", "numpy", "scipy", "pandas", "pyarrow")
_FIXED = ("rules", "seed", "design", "settings", "keep_hands", "bots")  # once the first deal is stored


class Finish(BaseModel, frozen=True):
    """What the summary and the tables were made from."""

    deals: int
    seconds: float
    workers: int
    precision: float | None = None  # that a comparison was to reach


class Manifest(Versioned):
    """It is written in format 1 wherever that can hold it, so that earlier releases still read it."""

    format: int = 2
    kind: str
    versions: dict[str, str | int]
    resumed_with: list[dict[str, str | int]] = []  # any other versions that played deals
    rules: dict[str, Any]
    seed: int
    design: dict[str, Any]
    settings: dict[str, Any]
    keep_hands: bool
    bots: list[StoredBot]  # the entrants: those reported, then those of any field
    checksums: dict[str, str] = {}
    files: list[str] = []  # beside this one, that the run may replace
    finish: Finish | None = None  # the latest
    is_finished: bool = False  # nothing has been played since
    precision: float | None = None  # that the latest call asked for; like the length, it may change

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

    def text(self) -> str:
        content = self.model_dump()
        parts = [content, content["finish"] or {}]
        for part in parts:
            if part.get("precision") is None:
                part.pop("precision", None)
        is_second = "mixed_field" in self.design or any("precision" in part for part in parts)
        content["format"] = 2 if is_second else 1
        return json.dumps(content, indent=1) + "\n"

    def check(self, path: Path, content: dict[str, Any]) -> None:
        if edited := [key for key in _FIXED if checksum_of(content[key]) != self.checksums[key]]:
            raise EditedError.of(
                [path, f" has been edited, in {', '.join(edited)}"], "restore it from a copy"
            )
        self.to_design()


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


def differences(stored: Manifest, given: Manifest, usual_settings: Mapping[str, Any]) -> Iterator[str]:
    """How a stored run differs from a new one, in phrases that follow "a run with"."""
    before, now = _facts(stored, usual_settings), _facts(given, usual_settings)
    changed = [key for key in before | now if before.get(key) != now.get(key)]
    yield from (f"{key} {_shown(before.get(key))} (now {_shown(now.get(key))})" for key in changed)
    pairs = [(old, new) for old, new in zip(stored.bots, given.bots, strict=False) if old.name == new.name]
    yield from dict.fromkeys(change for old, new in pairs for change in stored_bots.changes(old, new))


def _facts(manifest: Manifest, usual_settings: Mapping[str, Any]) -> dict[str, object]:
    """An option or a setting that is newer than the manifest has its default here."""
    whole = manifest.to_design()
    design, rules = _design_facts(whole), whole.rules.to_dict()
    names, lineup = design.pop("names"), design.pop("lineup")
    del design["twins"]  # they follow from how the bots were named; the stored ones hold
    design.pop("mixed_field", None)  # the field's name tells it
    del rules["preset"]
    return {
        "the bots": names,
        "the lineup": lineup and [names[place] for place in lineup],
        "a count of": "matches" if design.pop("in_matches") else "hands",
        **{f"the {key}": value for key, value in design.items()},
        **rules,
        "the seed": manifest.seed,
        **usual_settings,
        **manifest.settings,
        "keep_hands": manifest.keep_hands,
        "the dealing of version": manifest.versions.get("dealing"),
    }


def _design_facts(design: Design) -> dict[str, Any]:
    """The design without its rules and its seed, as JSON holds it."""
    facts = {field.name: getattr(design, field.name) for field in dataclasses.fields(design)}
    del facts["rules"], facts["seed"]
    if not design.mixed_field:
        del facts["mixed_field"]
    return dict(json.loads(json.dumps(facts)))


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return str(value).lower() if isinstance(value, bool | None) else quoted(value)


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
