"""`cyprus compare`."""

from typing import Annotated

from typer import Argument, Option

from cyprus_sim._cli import options
from cyprus_sim._cli.answers import timed_answer

_A = Annotated[str, Argument(metavar="A", hidden=True)]
_B = Annotated[str, Argument(metavar="B", hidden=True)]
_Field = Annotated[
    str | None, Option("--field", metavar="BOT", help="The bot in all other seats. Default: B.")
]
_Hands = Annotated[
    str | None, Option("--hands", metavar="N", help="Give up after this many hands. Default: 100M.")
]
_Matches = Annotated[
    str | None, Option("--matches", metavar="N", help="Play matches instead, and give up after this many.")
]
_Objective = Annotated[str, Option("--objective", metavar="wins|points", help="What to compare.")]
_Margin = Annotated[
    str | None,
    Option(
        "--margin",
        metavar="X",
        help="The gap that counts as equal. Default: 0.1 percentage points of win rate, "
        "or 0.05 points per hand.",
    ),
]
_Why = Annotated[bool, Option("--why", help="Also find where A and B disagree, and what that is worth.")]
_WhyHands = Annotated[
    str | None,
    Option(
        "--why-hands", metavar="N", help="How many hands --why examines. Default: by the comparison's length."
    ),
]


def compare(
    a: _A,
    b: _B,
    field: _Field = None,
    rules: options.Preset = None,
    players: options.Players = None,
    settings: options.Settings = None,
    hands: _Hands = None,
    matches: _Matches = None,
    objective: _Objective = "wins",
    margin: _Margin = None,
    why: _Why = False,
    why_hands: _WhyHands = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    json: options.Json = False,
) -> str:
    """Play two bots until it is settled which is better.

    A and B each take one seat against the field, on the same deals. Play stops as soon as one is better,
    or they are equal within the margin. The interval allows for stopping early.

    \b
    Examples:
      cyprus compare mine.py:echo heavy-first --players 6
      cyprus compare tuned textbook --field random --objective points
      cyprus compare tuned textbook --why
      cyprus compare fit/bot.toml tuned --margin 0.5 --hands 10M --out duel
    """
    import cyprus_sim

    result = cyprus_sim.compare(
        a,
        b,
        field=field,
        rules=options.chosen_rules(rules, players, settings),
        hands=hands,
        matches=matches,
        objective=objective,
        margin=margin,
        why=why,
        why_hands=why_hands,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
    )
    return timed_answer(result, result.to_dict(), json)
