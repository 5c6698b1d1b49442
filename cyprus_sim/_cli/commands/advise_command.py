"""`cyprus advise`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import decode_text
from cyprus_sim._cli import options, streams

_File = Annotated[str, Argument(metavar="FILE", hidden=True)]
_Samples = Annotated[
    str | None,
    Option("--samples", metavar="N", help="Deals of the hidden tiles to try. Default: up to 10,000."),
]
_Rollout = Annotated[str, Option("--rollout", metavar="BOT", help="Plays your later moves, and a partner's.")]
_Opponents = Annotated[str, Option("--opponents", metavar="BOT", help="How the others are taken to play.")]
_Objective = Annotated[str, Option("--objective", metavar="wins|points", help="What ranks the moves.")]
_Seed = Annotated[str, Option("--seed", metavar="S", help="Fixes the samples.")]

_RECORD_LINES = {"--players": "players 6", "--rules": "rules team+scoring", "--set": "target 200"}
REFUSED_FLAGS: dict[str, str] = {
    flag: f'advise takes the rules from the record, not from {flag}; put a line such as "{line}" in the file'
    for flag, line in _RECORD_LINES.items()
}


def advise(
    file: _File,
    samples: _Samples = None,
    rollout: _Rollout = "tuned",
    opponents: _Opponents = "tuned",
    objective: _Objective = "wins",
    seed: _Seed = "0",
    json: options.Json = False,
) -> str:
    """Value each legal move in a hand that you have typed in.

    FILE, or - for standard input, has your tiles as dealt and the steps so far. Seats count from 0.

    \b
      players 6
      seat 2 holds 9-4 9-1 7-7 6-3 5-2 4-4 1-0
      seat 5 plays 9-9
      9-3
      draws 2, plays 9-6

    \b
    Examples:
      cyprus advise hand.txt
      cyprus advise hand.txt --opponents heavy-first --objective points
    """
    import cyprus_sim

    advice = cyprus_sim.advise(
        _standard_input() if file == "-" else Path(file),
        samples=samples,
        rollout=rollout,
        opponents=opponents,
        objective=objective,
        seed=seed,
    )
    return streams.as_json(advice.to_dict()) if json else repr(advice)


def _standard_input() -> str:
    """Its text, ending in a newline so that it is never taken for a path."""
    if sys.stdin is not None and sys.stdin.isatty():
        streams.tell("Type the record, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    content = b"" if sys.stdin is None else sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise InputError(
            f"standard input is over the limit of {limits.FILE_BYTES // 10**6} MB; give one hand"
        )
    text = decode_text(content, "standard input")
    return text if "\n" in text else text + "\n"
