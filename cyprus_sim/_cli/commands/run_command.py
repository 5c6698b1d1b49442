"""`cyprus run`."""

from typing import Annotated, Any

from typer import Argument

from cyprus_sim._cli import options
from cyprus_sim._cli.answers import timed_answer

_Study = Annotated[str, Argument(metavar="STUDY", hidden=True)]


def run(
    study: _Study,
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
    import cyprus_sim

    result: Any = cyprus_sim.run(
        study,
        options=options.changed_options(players, settings),
        hands=hands,
        matches=matches,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
        keep_hands=keep_hands or None,
    )
    return timed_answer(result, result._summary, json)
