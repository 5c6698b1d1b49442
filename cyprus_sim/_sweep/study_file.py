"""A study file: a tournament's settings in TOML, and those to sweep. Reading one loads no bot."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, ValidationInfo

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.files import FilePath, file_name, read_toml, user_path
from cyprus_sim._base.words import check_bot_count, check_version, one_of, quoted, slug, truth, whole_number
from cyprus_sim._bots.naming import split_call, split_list
from cyprus_sim._game import presets
from cyprus_sim._game.rules_file import names_a_file
from cyprus_sim._sweep import axes

STUDY_FILE_VERSION = 1
_IS_FILE = re.compile(r".+\.(?:toml|py(?::.+)?)", re.IGNORECASE | re.DOTALL)


def _read_by(read: Callable[[str, Any, Path], object]) -> BeforeValidator:
    """`read` gets the setting's name, its value and the study's folder."""

    def validate(value: object, info: ValidationInfo) -> object:
        assert info.context is not None
        return read(str(info.field_name), value, info.context["folder"])

    return BeforeValidator(validate)


def _count(least: int, most: int) -> BeforeValidator:
    return _read_by(lambda name, value, _: whole_number(name, value, least, most))


def _text(name: str, value: object, _folder: Path) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise InputError(f"{name} must be a name in quotes, not {quoted(value)}")
    return value.strip()


def _path(name: str, value: object, folder: Path) -> str:
    """The path stays text, since a bot's parameters may follow."""
    text = _text(name, value, folder)
    is_anchored = user_path(text).is_absolute() or folder == Path()
    return text if is_anchored else f"{folder}{os.sep}{text}"


def _bot(name: str, value: object, folder: Path) -> str | dict[str, Any]:
    """A name, or a table of features' weights."""
    if isinstance(value, dict):
        return value
    text = _text(name, value, folder)
    return _path(name, text, folder) if _IS_FILE.fullmatch(split_call(text)[0]) else text


def _bots(name: str, value: object, folder: Path) -> list[object]:
    given = split_list(value) if isinstance(value, str) else axes.values_of(value)
    check_bot_count(len(given))
    return [_bot(f"each bot of {name}", bot, folder) for bot in given]


def _field(name: str, value: object, folder: Path) -> object:
    """One bot, or a list of them for a mixed field."""
    return axes.Group(_bots(name, value, folder)) if isinstance(value, list) else _bot(name, value, folder)


def _lineup(name: str, value: object, folder: Path) -> axes.Group:
    if isinstance(value, list) and any(isinstance(seat, list) for seat in value):
        raise InputError(
            f"{name} names one bot for each seat; to try several lineups, list them under [sweep]"
        )
    return axes.Group(_bots(name, value, folder))


def _preset(name: str, value: object, folder: Path) -> str:
    """A preset's name, or the path of a rules file."""
    text = _text(name, value, folder)
    if names_a_file(text):
        return _path(name, text, folder)
    presets.preset_names(text)
    return text


_Bot = str | dict[str, Any]
_Switch = Annotated[bool, _read_by(lambda name, value, _: truth(name, value))]


class _Head(BaseModel):
    """The settings above the first table."""

    model_config = ConfigDict(extra="forbid")

    bots: Annotated[list[_Bot] | None, _read_by(_bots)] = None
    field: Annotated[Any, _read_by(_field)] = None
    lineup: Annotated[Any, _read_by(_lineup)] = None
    league: _Switch = False
    hands: Annotated[int | None, _count(1, limits.HANDS)] = None
    matches: Annotated[int | None, _count(1, limits.HANDS)] = None
    seed: Annotated[int | None, _count(0, limits.SEED)] = None
    workers: Annotated[int | None, _count(1, limits.WORKERS)] = None
    scheduler: Annotated[str | None, _read_by(_text)] = None
    out: Annotated[str | None, _read_by(_path)] = None
    keep_hands: _Switch = False


_HEAD = ("version", *_Head.model_fields)
_RULES = ("preset", *presets.OPTIONS)


def read_study(path: FilePath) -> dict[str, Any]:
    """The keywords of `sweep`, with a list for whatever is swept."""
    content = read_toml(path)
    name = file_name(path)
    folder = Path(path).parent
    with mistakes_in(name):
        if not content:
            raise InputError('the study is empty; start it with a line like bots = ["heavy-first", "random"]')
        for key, value in content.items():
            if slug(key) == "version":  # first, as a later version may have other keys
                check_version("study files", value, STUDY_FILE_VERSION)
        top = _by_name("setting", content.items(), (*_HEAD, "rules", "players", "sweep"), _RULES)
        top.pop("version", None)
        rules = top.pop("rules", {})
        swept = top.pop("sweep", {})
        players = [("players", top.pop("players"))] if "players" in top else []
        study = _read_head(top, folder)
    with mistakes_in(name, "[rules]" if rules and isinstance(rules, dict) else ""):
        options = rules.items() if isinstance(rules, dict) else [("preset", rules)]
        study |= _read_rules([*players, *options], folder)
    with mistakes_in(name, "[sweep]"):
        return _with_sweep(study, swept, folder)


def _by_name(
    kind: str, items: Iterable[tuple[str, Any]], known: Iterable[str], elsewhere: Iterable[str]
) -> dict[str, Any]:
    """The keys in their one spelling. Those of `elsewhere` are in the wrong part of the file."""
    given: dict[str, Any] = {}
    for typed, value in items:
        key = one_of(kind, typed, dict.fromkeys([*known, *elsewhere]))
        if key not in known:
            place = "under [rules]" if kind == "setting" else "above the first [table]"
            raise InputError(f"{key} is in the wrong place; move it {place}")
        _add(given, key, value)
    return given


def _add(given: dict[str, Any], key: str, value: object) -> None:
    if key in given:
        raise InputError(f"{key} is given twice; keep one")
    given[key] = value


def _read_head(top: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    try:
        return dict(_Head.model_validate(top, context={"folder": folder}))
    except ValidationError as errors:
        first = errors.errors()[0]
        cause = first.get("ctx", {}).get("error") or f"{first['loc'][0]}: {first['msg'].lower()}"
        raise InputError(str(cause)) from None


def _read_rules(items: Iterable[tuple[str, Any]], folder: Path) -> dict[str, Any]:
    given = _by_name("option", items, _RULES, _HEAD)
    if many := [key for key, value in given.items() if isinstance(value, list)]:
        raise InputError(f"{many[0]} takes one value; to try several, move the list under [sweep]")
    preset = _preset("preset", given.pop("preset"), folder) if "preset" in given else None
    return {"rules": preset, "options": presets.read_options(given), "parameters": {}}


def _with_sweep(study: dict[str, Any], table: object, folder: Path) -> dict[str, Any]:
    """A swept setting replaces its single value."""
    if not isinstance(table, dict):
        raise InputError("sweep must be a table, with lines like players = [4, 6, 8]")
    swept: dict[str, list[Any]] = {}
    for typed, value in _flat(table):
        key = _swept_name(typed)
        _add(swept, key, axes.listed_once(key, axes.values_of(value)))
    if "lineup" in swept:
        swept["lineup"] = axes.values_of(axes.read_lineups(swept["lineup"]))
    axes.check_size(swept.values())
    if "rules" in swept:
        study["rules"] = [_preset("each of the rules", rules, folder) for rules in swept.pop("rules")]
    if "field" in swept:
        study["field"] = [_field("each field", field, folder) for field in swept.pop("field")]
    if "lineup" in swept:
        study["lineup"] = [_swept_lineup(lineup, folder) for lineup in swept.pop("lineup")]
    options = {key: swept.pop(key) for key in list(swept) if key in presets.OPTIONS}
    study["options"] = presets.overridden(study["options"], axes.read_options(None, options))
    for key, values in swept.items():
        _add(study["parameters"], key.removeprefix("parameters."), values)
    return study


def _swept_lineup(lineup: object, folder: Path) -> axes.Group:
    return _lineup("each lineup", list(lineup) if isinstance(lineup, axes.Group) else lineup, folder)


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `echo.weight = ...` as a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _swept_name(typed: str) -> str:
    """Any name that is not the rules', the field's or the lineup's is that of a bot's parameter."""
    name = slug(typed).replace("-", "_")
    if name.removeprefix("rules.") in _RULES:
        name = name.removeprefix("rules.")
    if name in ("rules", "preset"):
        return "rules"
    if name in ("field", "lineup", *presets.OPTIONS):
        return name
    if name in _HEAD:
        raise InputError(
            f"{name} cannot be swept; give it above the first [table], or write parameters.{name} for a bot's"
        )
    return typed
