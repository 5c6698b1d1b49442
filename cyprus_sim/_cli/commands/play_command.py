"""`cyprus play`."""

import sys
from typing import Annotated

from typer import Argument, Context, Option

from cyprus_sim._cli import options

_Bots = Annotated[list[str] | None, Argument(metavar="BOT", hidden=True)]
_Seat = Annotated[str, Option("--seat", metavar="N", help="Your seat, counted from 0.")]
_Seed = Annotated[
    str | None, Option("--seed", metavar="S", help="Fixes every deal. Default: a new one, shown at the end.")
]
_Samples = Annotated[
    str | None,
    Option(
        "--samples",
        metavar="N",
        help="Deals of the hidden tiles to try for a hint, and for each move reviewed.",
    ),
]
_Out = Annotated[
    str | None,
    Option("--out", metavar="DIR", help="Save each hand's record, in a new folder inside this one."),
]


def play(
    context: Context,
    bots: _Bots = None,
    rules: options.Preset = None,
    players: options.Players = None,
    settings: options.Settings = None,
    seat: _Seat = "0",
    seed: _Seed = None,
    samples: _Samples = None,
    out: _Out = None,
) -> str:
    """Play a match against bots, with hints and reviews.

    The BOTs take the seats after yours in turn, until the table is full. Default: tuned.

    \b
    Examples:
      cyprus play
      cyprus play search --rules team+scoring --out games
      cyprus play heavy-first mine.py:echo --players 6 --set rounds=3
    """
    chosen = options.chosen_rules(rules, players, settings)

    from cyprus_sim._playing.coach import Coach
    from cyprus_sim._playing.match import Match
    from cyprus_sim._playing.screen import Screen
    from cyprus_sim._playing.seating import Seating

    seating = Seating(chosen, seat, bots or ["tuned"])
    screen = Screen(sys.stdin, context.meta["stdout"])
    return Match(chosen, seating, Coach(samples), screen, seed, out).play()
