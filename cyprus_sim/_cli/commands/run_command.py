"""`cyprus run`."""

from typer import Context

import cyprus_sim
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def run(
    context: Context,
    study: str = argument("STUDY"),
    field: Texts = flag("--field BOT", "The bot in all other seats. If repeated, each seat draws one."),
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
    """Run the tournament, or the sweep, in a study file.

    STUDY is a TOML file of a tournament's settings. Each list under [sweep] repeats the tournament, on the
    same deals. A flag overrides the file.

    \b
    Example of a file:
      bots = ["heavy-first", "end-tracking"]
      field = "random"
      hands = 1_000_000
      [sweep]
      players = [4, 6, 8, 10]
    """
    options = flags.changed_options(players, settings)
    return timed_answer(cyprus_sim.run(options=options, **flags.keywords(context)), json)
