"""`cyprus tune`."""

from pathlib import Path

from typer import Context

import cyprus_sim
from cyprus_sim._cli import flags, streams
from cyprus_sim._cli.answers import answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def tune(
    context: Context,
    bot: str = argument("BOT"),
    field: Texts = flag("--field BOT", "The bot in all other seats; may be repeated. Default: heavy-first."),
    rules: Text = flags.RULES,
    players: Text = flags.PLAYERS,
    settings: Texts = flags.SETTINGS,
    hands: Text = flag("--hands N", "The whole budget, held-out deals included. Default: 10M."),
    matches: Text = flags.MATCHES,
    objective: str = flag("--objective wins|points", "What to make largest.", "wins"),
    parameters: Texts = flag(
        "--parameters A,B=1..5", "Which to tune, with any ranges; may be repeated. Default: all numbers."
    ),
    seed: Text = flags.SEED,
    workers: Text = flags.WORKERS,
    scheduler: Text = flags.SCHEDULER,
    out: Text = flag("--out DIR", "Keep the tuned bot and the curve here; the same command resumes."),
    json: bool = flags.JSON,
) -> str:
    """Search a bot's weights or parameters for those that win most.

    BOT is a weights file, or any bot with numeric parameters. The search is CMA-ES. At the end, the start
    and the result play deals that it never trained on. With several fields, their mean counts.

    \b
    Examples:
      cyprus tune textbook --field heavy-first --players 6 --hands 20M --out fit
      cyprus tune mine.py:echo --field random --field textbook --objective points
      cyprus tournament fit/bot.toml --field heavy-first --players 6
    """
    from cyprus_sim._bots.naming import split_list

    given = flags.keywords(context)
    if field:
        given["field"] = [name for names in field for name in split_list(names)]
    if parameters:
        given["parameters"] = ",".join(parameters)
    tuning = cyprus_sim.tune(**given)
    if not json:
        unkept = "Give --out DIR to keep the tuned bot as a file."
        streams.tell(unkept if out is None else f"The tuned bot is {Path(out) / tuning.to_dict()['file']}")
    return answer(tuning, json)
