"""`cyprus verify`."""

from typing import Annotated

from typer import Argument, Context, Option

from cyprus_sim._base.errors import CyprusError
from cyprus_sim._base.files import file_name
from cyprus_sim._cli import options, streams

_Folder = Annotated[str, Argument(metavar="DIR", hidden=True)]
_Trust = Annotated[bool, Option("--trust", help="Run users' code that is stored in the folder.")]
_Bots = Annotated[
    list[str] | None,
    Option("--bot", metavar="BOT", help="Plays in place of each stored bot of its name; may be repeated."),
]
_Full = Annotated[bool, Option("--full", help="Replay every deal, not a sample.")]


def verify(
    context: Context,
    folder: _Folder,
    trust: _Trust = False,
    bots: _Bots = None,
    full: _Full = False,
    workers: options.Workers = None,
    json: options.Json = False,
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
    import cyprus_sim

    found = cyprus_sim.verify(folder, trust=trust, bots=bots, full=full, workers=workers)

    def fail() -> None:
        raise CyprusError(f"{file_name(folder)} does not verify: {found.differences[0]}")

    if not found.passed:
        context.call_on_close(fail)  # after the text has been shown
    return streams.as_json(found.to_dict()) if json else str(found)
