"""`cyprus play`."""

import sys

from typer import Context

from cyprus_sim._cli import flags
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def play(
    context: Context,
    bots: Texts = argument("BOT", None),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    seat: str = flag("--seat N", "Your seat, counted from 0.", "0"),
    names: Texts = flag("--name NAME", "Your name; repeat it to name the seats after yours."),
    seed: Text = flag("--seed S", "Fixes every deal. Default: a new one, shown at the end."),
    samples: Text = flag(
        "--samples N", "Deals of the hidden tiles to try for a hint, and for each move reviewed."
    ),
    out: Text = flag("--out DIR", "Save each hand's record, in a new folder inside this one."),
) -> str:
    """Play a match against bots, with hints and reviews.

    The BOTs take the seats after yours in turn, until the table is full. Default: tuned.

    \b
    Examples:
      cyprus play
      cyprus play search --rules team+scoring --name Ann --out games
      cyprus play heavy-first mine.py:echo --players 6 --set rounds=3
    """
    chosen = flags.chosen_rules(rules, players, settings)

    from cyprus_sim._playing.coach import Coach
    from cyprus_sim._playing.match import Match
    from cyprus_sim._playing.screen import Screen
    from cyprus_sim._playing.seating import Seating

    seating = Seating(chosen, seat, bots or ["tuned"], names or [])
    screen = Screen(sys.stdin, context.meta["stdout"])
    return Match(chosen, seating, Coach(samples), screen, seed, out).play()
