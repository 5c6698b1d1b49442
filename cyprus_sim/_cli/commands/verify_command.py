"""`cyprus verify`."""

from typer import Context

import cyprus_sim
from cyprus_sim._base.errors import CyprusError
from cyprus_sim._base.files import file_name
from cyprus_sim._cli import flags
from cyprus_sim._cli.answers import answer
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def verify(
    context: Context,
    folder: str = argument("DIR"),
    trust: bool = flags.TRUST,
    bots: Texts = flags.STAND_INS,
    full: bool = flag("--full", "Replay every deal, not a sample."),
    workers: Text = flags.WORKERS,
    json: bool = flags.JSON,
) -> str:
    """Check a stored run, and replay a sample of it.

    DIR is a folder that --out wrote. Its tables are checked against its sums, and a few seconds' worth of
    its jobs are played again. The exit status is 1 if anything differs. A user's bot is someone's code, and
    runs only with --trust: read it first, in the folder's manifest.json.

    \b
    Examples:
      cyprus verify runs/first
      cyprus verify runs/echo --trust --full
    """
    found = cyprus_sim.verify(**flags.keywords(context))

    def fail() -> None:
        raise CyprusError(f"{file_name(folder)} does not verify: {found.differences[0]}")

    if not found.passed:
        context.call_on_close(fail)  # after the text has been shown
    return answer(found, json)
