"""`cyprus replay`."""

from typing import Annotated

from typer import Argument, Option

from cyprus_sim._base.files import file_name

_Source = Annotated[str, Argument(metavar="DIR|FILE", hidden=True)]
_Game = Annotated[str | None, Argument(metavar="GAME", hidden=True)]
_Hand = Annotated[
    str | None, Option("--hand", metavar="N", help="One hand of a match, from 0. Default: all of them.")
]
_Point = Annotated[str | None, Option("--point", metavar="N", help="The point of a sweep, from 0.")]
_Seat = Annotated[
    str | None, Option("--seat", metavar="N", help="Show only what this seat sees. Default: all hands open.")
]
_Trust = Annotated[bool, Option("--trust", help="Run users' code that is stored in the folder.")]
_Bots = Annotated[
    list[str] | None,
    Option("--bot", metavar="BOT", help="Plays in place of each stored bot of its name; may be repeated."),
]
_Out = Annotated[
    str | None,
    Option("--out", metavar="FILE", help="Write a page (.html), a picture (.svg) or the record (.txt)."),
]


def replay(
    source: _Source,
    game: _Game = None,
    hand: _Hand = None,
    point: _Point = None,
    seat: _Seat = None,
    trust: _Trust = False,
    bots: _Bots = None,
    out: _Out = None,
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
    import cyprus_sim

    shown = cyprus_sim.replay(
        source, game, hand=hand, point=point, seat=seat, trust=trust, bots=bots, out=out
    )
    return repr(shown) if out is None else f"Wrote {file_name(out)}"
