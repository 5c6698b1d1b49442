"""`cyprus advise`."""

import sys
from pathlib import Path

from typer import Context

import cyprus_sim
from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import decode_text
from cyprus_sim._cli import flags, streams
from cyprus_sim._cli.answers import answer
from cyprus_sim._cli.flags import Text, argument, flag

_RECORD_LINES = {"--players": "players 6", "--rules": "rules team+scoring", "--set": "target 200"}
REFUSED_FLAGS: dict[str, str] = {
    flag: f'advise takes the rules from the record, not from {flag}; put a line such as "{line}" in the file'
    for flag, line in _RECORD_LINES.items()
}


def advise(
    context: Context,
    file: str = argument("FILE"),
    samples: Text = flag("--samples N", "Deals of the hidden tiles to try. Default: up to 10,000."),
    rollout: str = flag("--rollout BOT", "Plays your later moves, and a partner's.", "expert"),
    opponents: str = flag("--opponents BOT", "How the others are taken to play.", "expert"),
    reading: Text = flags.READING,
    objective: str = flag("--objective wins|points", "What ranks the moves.", "wins"),
    seed: str = flag("--seed S", "Fixes the samples.", "0"),
    json: bool = flags.JSON,
) -> str:
    """Value each legal move in a hand that you have typed in.

    FILE, or - for standard input, has your tiles as dealt and the steps so far. Seats count from 0.

    \b
      players 6
      seat 2 holds 9-4 9-1 7-7 6-3 5-2 4-4 1-0
      seat 5 plays 9-9
      9-3
      draws 2, plays 9-6

    Or it has the table as it stands, with your tiles now. What you leave out after the ends is sampled.

    \b
      Ann holds 6-5 4-3 3-3 2-1
      Bob has 4 tiles
      Cy has 5 tiles, knocked on 6
      Dee has 4 tiles
      ends 6 3 3 0
      spinner 5-5
      table 5-0 0-0 5-4

    \b
    Examples:
      cyprus advise hand.txt
      cyprus advise hand.txt --opponents heavy-first --objective points
    """
    position = _standard_input() if file == "-" else Path(file)
    return answer(cyprus_sim.advise(position, **flags.keywords(context, "file")), json)


def _standard_input() -> str:
    """Its text, ending in a newline so that it is never taken for a path."""
    if sys.stdin is not None and sys.stdin.isatty():
        streams.tell("Type the record or the table, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    content = b"" if sys.stdin is None else sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise InputError(
            f"standard input is over the limit of {limits.FILE_BYTES // 10**6} MB; give one hand"
        )
    text = decode_text(content, "standard input")
    return text if "\n" in text else text + "\n"
