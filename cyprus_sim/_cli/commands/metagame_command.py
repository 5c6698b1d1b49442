"""`cyprus metagame`."""

from typer import Context

import cyprus_sim
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def metagame(
    context: Context,
    bots: Texts = argument("BOT", None),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    hands: Text = flag("--hands N", "How many single hands to play, over all mixes. Default: 2M."),
    matches: Text = flags.MATCHES,
    objective: str = flag("--objective wins|points", "What counts as the payoff.", "wins"),
    seed: Text = flags.SEED,
    workers: Text = flags.WORKERS,
    scheduler: Text = flags.SCHEDULER,
    out: Text = flags.OUT,
    json: bool = flags.JSON,
) -> str:
    """Play every mix of some bots, and find equilibria and cycles.

    Name two to eight BOTs. A mix gives each a number of seats, or of pairs in a team game, and there may be
    300 mixes. From each bot's payoff in each mix follow the symmetric equilibria, the replicator dynamics,
    and which bot invades a table of which. For the plot, give --out and then use cyprus report.

    \b
    Examples:
      cyprus metagame heavy-first end-tracking draw-counting --players 6
      cyprus metagame mine.py:echo tuned textbook --objective points --hands 20M --out meta
    """
    return timed_answer(cyprus_sim.metagame(**{"bots": [], **flags.keywords(context)}), json)
