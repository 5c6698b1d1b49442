"""The flags that several commands share. Values stay text: the library reads and checks them."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted

if TYPE_CHECKING:
    from cyprus_sim._game.rules import Rules

Preset = Annotated[
    str | None,
    Option("--rules", metavar="PRESET|FILE", help="A preset such as team+scoring, or a rules file."),
]
Players = Annotated[
    str | None,
    Option("--players", metavar="N", help="The table size, 4 to 10. Default: the smallest that fits."),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change an option of the rules; may be repeated."),
]
Field = Annotated[
    str | None, Option("--field", metavar="BOT", help="Each bot takes one seat against a table of this one.")
]
Hands = Annotated[
    str | None, Option("--hands", metavar="N", help="How many single hands to play, such as 250000 or 1M.")
]
Matches = Annotated[str | None, Option("--matches", metavar="N", help="Play this many matches instead.")]
Seed = Annotated[
    str | None, Option("--seed", metavar="S", help="Fixes every deal. Default: a new one, which is printed.")
]
Workers = Annotated[
    str | None, Option("--workers", metavar="N", help="How many processes play. Default: one for each core.")
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler instead."),
]
Out = Annotated[
    str | None, Option("--out", metavar="DIR", help="Keep the run in this folder; the same command resumes.")
]
KeepHands = Annotated[
    bool, Option("--keep-hands", help="With --out, also keep a row for each seat and hand.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]


def chosen_rules(preset: str | None, players: str | None, settings: list[str] | None) -> "Rules":
    """The rules that `--rules`, `--players` and `--set` name together."""
    from cyprus_sim._game.rules_file import resolve_rules

    return resolve_rules(preset, options=changed_options(players, settings))


def changed_options(players: str | None, settings: list[str] | None) -> dict[str, str]:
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
