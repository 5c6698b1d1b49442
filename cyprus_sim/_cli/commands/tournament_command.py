"""`cyprus tournament`."""

from typer import Context

import cyprus_sim
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._cli.flags import Text, Texts, argument


def tournament(
    context: Context,
    bots: Texts = argument("BOT", None),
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
    """Play bots against each other, and show who wins.

    A BOT is a built-in bot, file.py:name or module:name, and takes parameters as in 'name(weight=2)'.
    With no bots named, the players are random, heavy-first, end-tracking and draw-counting.

    Each deal is played in several seatings, so that the luck of the deal cancels out. Every figure comes
    with a 95% interval. If a bot fails, --debug shows its traceback.

    \b
    Examples:
      cyprus tournament heavy-first end-tracking --players 6 --hands 1M
      cyprus tournament mine.py:echo --field heavy-first --seed 1
      cyprus tournament mine.py:echo --field tuned --field random
      cyprus tournament --rules team --set target=200 --matches 50k
      cyprus tournament textbook tuned heavy-first --league --hands 100M --out league
    """
    return timed_answer(cyprus_sim.tournament(**flags.keywords(context)), json)
