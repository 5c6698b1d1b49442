"""Rules as users name them: a `Rules`, a preset, or a TOML file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from cyprus_sim._base.errors import InputError, mistakes_in
from cyprus_sim._base.files import FilePath, file_name, read_toml
from cyprus_sim._base.words import by_name, check_version, quoted, slug
from cyprus_sim._game import presets
from cyprus_sim._game.rules import Rules

RulesLike: TypeAlias = Rules | FilePath | None

RULES_FILE_VERSION = 1


def resolve_rules(
    rules: RulesLike, players: object = None, options: Mapping[str, object] | None = None
) -> Rules:
    """The rules that `rules` names. `players` and `options` override it before anything is checked."""
    changes = presets.read_options(options or {})
    if players is not None:
        changes.update(presets.read_options({"players": players}))
    if isinstance(rules, Rules):
        return rules.replace(**changes) if changes else rules
    if rules is None:
        return Rules(**changes)
    if isinstance(rules, str) and not names_a_file(rules):
        return Rules(rules, **changes)
    if isinstance(rules, str | os.PathLike):
        return _read_rules_file(rules, changes)
    raise InputError(f'rules must be a Rules, a preset such as "team" or a file\'s path, not {quoted(rules)}')


def rules_from_table(table: Mapping[str, object], where: str, changes: Mapping[str, Any] = {}) -> Rules:
    """The rules of a file's table of `preset` and options. `where` begins any error's message."""
    with mistakes_in(where):
        given = by_name("option", table.items(), ("preset", *presets.OPTIONS))
        return Rules(**presets.overridden(given, changes))


def names_a_file(text: str) -> bool:
    """A preset's name always means the preset, whatever files lie about."""
    if all(slug(name) in presets.PRESETS for name in text.split("+")):
        return False
    return Path(text).name != text or "." in text or os.path.isfile(text)  # noqa: PTH113 (never raises)


def _read_rules_file(path: FilePath, changes: Mapping[str, Any]) -> Rules:
    content = read_toml(path)
    name = file_name(path)
    if not content:
        raise InputError(f'{name} is empty; for the standard rules, write preset = "standard"')
    with mistakes_in(name):
        check_version("rules files", content.pop("version", RULES_FILE_VERSION), RULES_FILE_VERSION)
    section = content.pop("rules", None)
    if section is None:
        return rules_from_table(content, name, changes)
    if not isinstance(section, dict):
        raise InputError(f'{name}: "rules" must be a table, [rules]; name a preset as preset = "team"')
    if twice := content.keys() & section.keys():
        raise InputError(f"{name}: {quoted(min(twice))} is given both above and under [rules]; keep one")
    return rules_from_table({**content, **section}, name if content else f"{name}, [rules]", changes)
