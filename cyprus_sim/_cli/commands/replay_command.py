"""`cyprus replay`."""

from typer import Context

import cyprus_sim
from cyprus_sim._base.files import file_name
from cyprus_sim._cli import flags
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def replay(
    context: Context,
    source: str = argument("DIR|FILE"),
    game: Text = argument("GAME", None),
    hand: Text = flag("--hand N", "One hand of a match, from 0. Default: all of them."),
    point: Text = flag("--point N", "The point of a sweep, from 0."),
    seat: Text = flag("--seat N", "Show only what this seat sees. Default: all hands open."),
    trust: bool = flags.TRUST,
    bots: Texts = flags.STAND_INS,
    out: Text = flag("--out FILE", "Write a page (.html), a picture (.svg) or the record (.txt)."),
) -> str:
    """Step through any hand of a stored run, as text or a page.

    DIR is a folder that --out wrote, and GAME is the number of one of its hands or matches, from 0. The bots
    play it again, so nothing need have been kept. A user's bot is someone's code, and runs only with --trust.
    FILE is a hand's whole record, such as cyprus play saves.

    \b
    Examples:
      cyprus replay runs/first 1234
      cyprus replay runs/first 1234 --seat 2 --out hand.html
      cyprus replay games/match-1/hand-00.txt --out hand.svg
    """
    shown = cyprus_sim.replay(**flags.keywords(context))
    return str(shown) if out is None else f"Wrote {file_name(out)}"
