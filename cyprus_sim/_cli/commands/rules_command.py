"""`cyprus rules`."""

from typing import Annotated, Any

from typer import Argument, Option

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed
from cyprus_sim._cli import options, streams
from cyprus_sim._game import presets
from cyprus_sim._game.plain_words import describe

_Preset = Annotated[str | None, Argument(metavar="PRESET|FILE", hidden=True)]
_List = Annotated[bool, Option("--list", help="List the presets, and the options that --set takes.")]


def rules(
    preset: _Preset = None,
    players: options.Players = None,
    settings: options.Settings = None,
    list_all: _List = False,
    json: options.Json = False,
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
        return streams.as_json(_catalogue()) if json else _catalogue_text()
    chosen = options.chosen_rules(preset, players, settings)
    if json:
        return streams.as_json(chosen.to_dict())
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
