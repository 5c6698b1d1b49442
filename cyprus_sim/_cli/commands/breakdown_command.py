"""`cyprus breakdown`."""

from typing import Any

from typer import Context

import cyprus_sim
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import one_of, quoted
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def breakdown(
    context: Context,
    bots: Texts = argument("BOT", None),
    by: Texts = flag("--by KEY", "What to split by; may be repeated. NAME=KEY names its column."),
    bins: Texts = flag("--bins NAME=WIDTH|EDGES", "Group a key's values, as by 0.1 or by 0,20,40."),
    at: Text = flag("--at deal|move", "Ask each seat as dealt (the default), or at every play."),
    field: Texts = flags.FIELD,
    lineup: Text = flags.LINEUP,
    league: bool = flags.LEAGUE,
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    hands: Text = flags.HANDS,
    matches: Text = flags.MATCHES,
    seed: Text = flags.SEED,
    workers: Text = flags.WORKERS,
    scheduler: Text = flags.SCHEDULER,
    out: Text = flags.OUT,
    keep_hands: bool = flags.KEEP_HANDS,
    json: bool = flags.JSON,
) -> str:
    """Split bots' wins and points by what they hold or play.

    A KEY is doubles, highest_double, pips_held, suits, longest_suit, distance, tiles_held, tiles_down,
    choices or own_score; with --at move, also tile, suit_led or any feature, such as follow_chance. It may
    also be file.py:name, a function f(view) or f(view, move) of your own, which is compiled like a bot.

    A split shows what goes with winning, not what causes it. To test a cause, use cyprus compare.

    \b
    Examples:
      cyprus breakdown expert --by doubles --players 6
      cyprus breakdown tuned --by distance --by pips_held --bins pips_held=10
      cyprus breakdown tuned --at move --by follow_chance --bins follow_chance=0.1
      cyprus breakdown tuned --field random --by blanks=mine.py:blanks --out split
    """
    keywords = flags.keywords(context, "by", "bins")
    return timed_answer(cyprus_sim.breakdown(by=_keys(by or [], bins or []), **keywords), json)


def _keys(by: list[str], bins: list[str]) -> dict[str, Any]:
    """The `by` of the library."""
    from cyprus_sim._keys.reading import named_keys

    keys: dict[str, Any] = dict(named_keys(by))
    for text in bins:
        typed, equals, widths = text.rpartition("=")
        if not equals and len(keys) != 1:
            raise InputError(f"--bins takes NAME=WIDTH, such as pips_held=10, not {quoted(text)}")
        name = one_of("key in --bins", typed.strip(), keys) if equals else next(iter(keys))
        if isinstance(keys[name], tuple):
            raise InputError(f"the bins of {quoted(name)} are given twice; keep one")
        keys[name] = keys[name], widths
    return keys
