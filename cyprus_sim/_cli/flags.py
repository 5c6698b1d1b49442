"""Declaring and reading flags, and those that commands share. Values stay text: the library checks them."""

from typing import TYPE_CHECKING, Any, TypeAlias

import typer

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted

if TYPE_CHECKING:
    from cyprus_sim._game.rules import Rules

Text: TypeAlias = str | None
Texts: TypeAlias = list[str] | None  # of an argument or a flag that may be repeated


def argument(metavar: str, default: object = ...) -> Any:
    """The command's docstring says what it is."""
    return typer.Argument(default, metavar=metavar, hidden=True)


def flag(usage: str, help: str, default: str | None = None) -> Any:
    """`usage` is as in "--seed S", or as in "--json" for a switch."""
    name, _, metavar = usage.partition(" ")
    return typer.Option(default if metavar else False, name, metavar=metavar or None, help=help)


RULES = flag("--rules PRESET|FILE", "A preset such as team+scoring, or a rules file.")
PLAYERS = flag("--players N", "The table size, 4 to 10. Default: the smallest that fits.")
SETTINGS = flag("--set KEY=VALUE", "Change an option of the rules; may be repeated.")
FIELD = flag(
    "--field BOT", "Each bot takes one seat against a table of this one. If repeated, each seat draws one."
)
LINEUP = flag("--lineup A,B,A,C", "Exactly this order round the table, rotated.")
LEAGUE = flag("--league", "Each bot plays against a field of each other bot.")
HANDS = flag("--hands N", "How many single hands to play, such as 250000 or 1M.")
MATCHES = flag("--matches N", "Play this many matches instead.")
READING = flag("--reading N", "Deals tried for each one kept. Default: 8 for a network, else 1.")
SEED = flag("--seed S", "Fixes every deal. Default: a new one, which is printed.")
WORKERS = flag("--workers N", "How many processes play. Default: one for each core.")
SCHEDULER = flag("--scheduler ADDRESS", "Play on the workers of this Dask scheduler instead.")
OUT = flag("--out DIR", "Keep the run in this folder; the same command resumes.")
KEEP_HANDS = flag("--keep-hands", "With --out, also keep a row for each seat and hand.")
TRUST = flag("--trust", "Run users' code that is stored in the folder.")
STAND_INS = flag("--bot BOT", "Plays in place of each stored bot of its name; may be repeated.")
JSON = flag("--json", "Print one JSON object instead of text.")


def keywords(context: typer.Context, *left_out: str) -> dict[str, Any]:
    """A command's parameters, as the keywords of the same names that its function in the library takes.

    `--rules`, `--players` and `--set` become one `rules`. `--json` is left out, and so is any flag not given.
    """
    given = {name: value for name, value in context.params.items() if value not in (None, False, (), [])}
    if "rules" in context.params:
        given["rules"] = chosen_rules(given.get("rules"), given.get("players"), given.get("settings"))
    return {name: given[name] for name in given.keys() - {"players", "settings", "json", *left_out}}


def chosen_rules(preset: Text, players: Text, settings: Texts) -> "Rules":
    """The rules that `--rules`, `--players` and `--set` name together."""
    from cyprus_sim._game.rules_file import resolve_rules

    return resolve_rules(preset, options=changed_options(players, settings))


def changed_options(players: Text, settings: Texts) -> dict[str, str]:
    """The options of the rules that `--players` and `--set` give."""
    changes = {} if players is None else {"players": players}
    for setting in settings or ():
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not (key and equals and value):
            raise InputError(f"--set takes KEY=VALUE, such as target=200, not {quoted(setting)}")
        if key in changes:
            raise InputError(f"the option {quoted(key)} is given twice; keep one")
        changes[key] = value
    return changes
