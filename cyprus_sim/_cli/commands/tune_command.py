"""`cyprus tune`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cyprus_sim._cli import options, streams

_Bot = Annotated[str, Argument(metavar="BOT", hidden=True)]
_Fields = Annotated[
    list[str] | None,
    Option(
        "--field", metavar="BOT", help="The bot in all other seats; may be repeated. Default: heavy-first."
    ),
]
_Hands = Annotated[
    str | None,
    Option("--hands", metavar="N", help="The whole budget, held-out deals included. Default: 10M."),
]
_Objective = Annotated[str, Option("--objective", metavar="wins|points", help="What to make largest.")]
_Parameters = Annotated[
    list[str] | None,
    Option(
        "--parameters",
        metavar="A,B=1..5",
        help="Which to tune, with any ranges; may be repeated. Default: all numbers.",
    ),
]
_Out = Annotated[
    str | None,
    Option("--out", metavar="DIR", help="Keep the tuned bot and the curve here; the same command resumes."),
]


def tune(
    bot: _Bot,
    field: _Fields = None,
    rules: options.Preset = None,
    players: options.Players = None,
    settings: options.Settings = None,
    hands: _Hands = None,
    matches: options.Matches = None,
    objective: _Objective = "wins",
    parameters: _Parameters = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    out: _Out = None,
    json: options.Json = False,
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
    import cyprus_sim
    from cyprus_sim._bots.naming import split_list

    result = cyprus_sim.tune(
        bot,
        field=[name for names in field or ["heavy-first"] for name in split_list(names)],
        rules=options.chosen_rules(rules, players, settings),
        hands=hands,
        matches=matches,
        objective=objective,
        parameters=",".join(parameters) if parameters else None,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
    )
    summary = result.to_dict()
    if json:
        return streams.as_json(summary)
    kept = "Give --out DIR to keep the tuned bot as a file."
    streams.tell(kept if out is None else f"The tuned bot is {Path(out) / summary['file']}")
    return repr(result)
