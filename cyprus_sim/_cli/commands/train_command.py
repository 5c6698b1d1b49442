"""`cyprus train`."""

from pathlib import Path

from typer import Context

import cyprus_sim
from cyprus_sim._base.errors import InputError
from cyprus_sim._cli import flags, streams
from cyprus_sim._cli.answers import answer
from cyprus_sim._cli.flags import Text, Texts, flag


def train(
    context: Context,
    out: Text = flag("--out DIR", "Keep bot.npz and the curve here; the same command resumes."),
    field: Texts = flag("--field BOT", "The bot in all other seats; may be repeated. Default: self."),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    hands: Text = flag("--hands N", "The whole budget, held-out deals included. Default: 2M."),
    matches: Text = flags.MATCHES,
    objective: str = flag("--objective wins|points", "What to make largest.", "wins"),
    start: Text = flag("--start BOT", "A network to go on from, such as expert. Default: a random one."),
    features: Texts = flag("--feature FILE.py:NAME", "A further input, f(view, move); may be repeated."),
    hidden: Text = flag("--hidden N,N", "The units in each hidden layer. Default: 64,32."),
    seed: Text = flags.SEED,
    workers: Text = flags.WORKERS,
    scheduler: Text = flags.SCHEDULER,
    json: bool = flags.JSON,
) -> str:
    """Train a neural network to play, against itself or a field.

    It needs the extra: pip install ".[train]". The result is a bot, DIR/bot.npz, which needs no extra to
    play. At the end it meets its fields, or tuned after self-play, on deals that it never trained on.

    \b
    Examples:
      cyprus train --players 6 --hands 2M --out net
      cyprus train --start expert --field mine.py:echo --set draw=one --out answer
      cyprus tournament net/bot.npz --field tuned --players 6
    """
    from cyprus_sim._bots.naming import split_list

    if out is None:
        raise InputError("train needs a folder for the network: give --out DIR")
    given = flags.keywords(context)
    for key, lists in (("field", field), ("features", features)):
        if lists:
            given[key] = [name for names in lists for name in split_list(names)]
    training = cyprus_sim.train(**given)
    if not json:
        streams.tell(f"The trained bot is {Path(out) / training.to_dict()['file']}")
    return answer(training, json)
