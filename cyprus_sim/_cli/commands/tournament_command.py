"""`cyprus tournament`."""

from typing import Annotated

from typer import Argument, Option

from cyprus_sim._cli import options
from cyprus_sim._cli.answers import timed_answer

_Bots = Annotated[list[str] | None, Argument(metavar="BOT", hidden=True)]
_Lineup = Annotated[
    str | None, Option("--lineup", metavar="A,B,A,C", help="Exactly this order round the table, rotated.")
]
_League = Annotated[bool, Option("--league", help="Each bot plays against a field of each other bot.")]


def tournament(
    bots: _Bots = None,
    field: options.Field = None,
    lineup: _Lineup = None,
    league: _League = False,
    rules: options.Preset = None,
    players: options.Players = None,
    settings: options.Settings = None,
    hands: options.Hands = None,
    matches: options.Matches = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    keep_hands: options.KeepHands = False,
    json: options.Json = False,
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
      cyprus tournament --rules team --set target=200 --matches 50k
      cyprus tournament textbook tuned heavy-first --league --hands 100M --out league
    """
    import cyprus_sim

    result = cyprus_sim.tournament(
        bots or None,
        field=field,
        lineup=lineup,
        league=league,
        rules=options.chosen_rules(rules, players, settings),
        hands=hands,
        matches=matches,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
        keep_hands=keep_hands,
    )
    return timed_answer(result, result.to_dict(), json)
