"""`cyprus compare`."""

from typer import Context

import cyprus_sim
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def compare(
    context: Context,
    a: str = argument("A"),
    b: str = argument("B"),
    field: Texts = flag(
        "--field BOT", "The bot in all other seats. If repeated, each seat draws one. Default: B."
    ),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    hands: Text = flag("--hands N", "Give up after this many hands. Default: 100M."),
    matches: Text = flag("--matches N", "Play matches instead, and give up after this many."),
    objective: str = flag("--objective wins|points", "What to compare.", "wins"),
    margin: Text = flag(
        "--margin X",
        "The gap that counts as equal. Default: 0.1 percentage points of win rate, or 0.05 points per hand.",
    ),
    precision: Text = flag(
        "--precision P", "Play on until the interval's half-width is at most P, in the margin's unit."
    ),
    why: bool = flag("--why", "Also find where A and B disagree, and what that is worth."),
    why_hands: Text = flag(
        "--why-hands N", "How many hands --why examines. Default: by the comparison's length."
    ),
    seed: Text = flags.SEED,
    workers: Text = flags.WORKERS,
    scheduler: Text = flags.SCHEDULER,
    out: Text = flags.OUT,
    json: bool = flags.JSON,
) -> str:
    """Play two bots until it is settled which is better.

    A and B each take one seat against the field, on the same deals. Play stops as soon as one is better,
    or they are equal within the margin. The interval allows for stopping early. To learn the size of the
    gap as well, give --precision.

    \b
    Examples:
      cyprus compare mine.py:echo heavy-first --players 6
      cyprus compare tuned textbook --field random --objective points
      cyprus compare tuned textbook --precision 0.2 --why
      cyprus compare fit/bot.toml tuned --margin 0.5 --hands 10M --out duel
    """
    return timed_answer(cyprus_sim.compare(**flags.keywords(context)), json)
