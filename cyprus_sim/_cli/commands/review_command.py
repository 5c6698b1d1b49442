"""`cyprus review`."""

from pathlib import Path

from typer import Context

import cyprus_sim
from cyprus_sim._base.errors import InputError
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import answer
from cyprus_sim._cli.commands import advise_command
from cyprus_sim._cli.flags import Text, Texts, argument, flag

REFUSED_FLAGS = {
    name: refusal.replace("advise", "review") for name, refusal in advise_command.REFUSED_FLAGS.items()
}


def review(
    context: Context,
    records: list[str] = argument("RECORD"),
    only: Texts = flag("--only PLAYER", "Review only this name or seat; may be repeated."),
    samples: Text = flag("--samples N", "Deals to try for each figure. Default: a few thousand."),
    rollout: str = flag("--rollout BOT", "Plays a player's later moves, and judges luck.", "expert"),
    opponents: str = flag("--opponents BOT", "How the others are taken to play.", "expert"),
    reading: Text = flags.READING,
    objective: str = flag("--objective wins|points", "What costs and luck are measured in.", "wins"),
    seed: str = flag("--seed S", "Fixes the samples.", "0"),
    json: bool = flags.JSON,
) -> str:
    """Find what each move cost, and how much was luck.

    Each RECORD is a hand's file, a folder of them such as "play --out" saves, or - for standard input.
    Hands are added up by their players' names, or else by seat.

    \b
    Examples:
      cyprus review hand.txt
      cyprus review games --only Ann --objective points
    """
    if records.count("-") > 1:
        raise InputError("standard input holds one record; give - once")
    given = [advise_command._standard_input() if name == "-" else Path(name) for name in records]
    return answer(cyprus_sim.review(given, **flags.keywords(context, "records")), json)
