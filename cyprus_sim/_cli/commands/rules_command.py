"""`cyprus rules`."""

from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import as_json
from cyprus_sim._cli.flags import Text, Texts, argument, flag
from cyprus_sim._game import presets
from cyprus_sim._game.plain_words import describe


def rules(
    preset: Text = argument("PRESET|FILE", None),
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    list_all: bool = flag("--list", "List the presets, and the options that --set takes."),
    json: bool = flags.JSON,
) -> str:
    """Say in plain words what will be played.

    Name a preset, several joined as in team+scoring, or a rules file. Default: standard.

    \b
    Examples:
      cyprus rules team+scoring --players 8
      cyprus rules --set draw=one --set target=200
      cyprus rules --list
    """
    if list_all:
        if preset or players or settings:
            raise InputError("--list shows every preset and option: give it without other rules")
        return as_json(_catalogue()) if json else _catalogue_text()
    chosen = flags.chosen_rules(preset, players, settings)
    if json:
        return as_json(chosen.to_dict())
    return _entries({"Rules": str(chosen), **describe(chosen.to_dict())}, between="\n\n")


def _catalogue() -> dict[str, Any]:
    known = {option: {"standard": presets.STANDARD[option], **_allowed(option)} for option in presets.OPTIONS}
    return {"presets": presets.PRESETS, "options": known}


def _allowed(option: str) -> dict[str, Any]:
    if count := presets.COUNTS.get(option):
        return {"values": count.only} if count.only else {"least": count.least, "most": count.most}
    return {"values": [True, False] if option in presets.SWITCHES else presets.CHOICES[option]}


def _catalogue_text() -> str:
    changes = {
        name: ", ".join(f"{option}={_word(value)}" for option, value in preset.items()) or "the usual game"
        for name, preset in presets.PRESETS.items()
    }
    values = {name: _values_text(option) for name, option in _catalogue()["options"].items()}
    return (
        f"Presets, which combine as in team+scoring\n\n{_entries(changes)}\n\n"
        f"Options, for --set KEY=VALUE, with the standard value in brackets\n\n{_entries(values)}"
    )


def _values_text(option: dict[str, Any]) -> str:
    if "values" in option:
        allowed = listed(map(_word, option["values"]))
    else:
        allowed = f"{option['least']:,} to {option['most']:,}"
    return allowed if option["standard"] is None else f"{allowed} [{_word(option['standard'])}]"


def _word(value: object) -> str:
    return "by table size" if isinstance(value, dict) else str(value).lower()


def _entries(entries: dict[str, str], between: str = "\n") -> str:
    from cyprus_sim._document.as_text import paragraph

    indent = max(map(len, entries)) + 2
    return between.join(paragraph(text, label, indent) for label, text in entries.items())
