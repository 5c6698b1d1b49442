"""`cyprus report`."""

from typing import Annotated

from typer import Argument, Option

from cyprus_sim._base.terminal import printable
from cyprus_sim._cli import streams

_Items = Annotated[list[str], Argument(metavar="DIR", hidden=True)]
_Out = Annotated[
    str | None,
    Option("--out", metavar="FILE", help="A .html or .md file. Default: report.html in the first DIR."),
]
_Title = Annotated[str | None, Option("--title", metavar="TEXT", help="The page's title.")]
_Tables = Annotated[
    bool, Option("--tables", help="Also write every table as CSV and LaTeX, beside the page.")
]


def report(items: _Items, out: _Out = None, title: _Title = None, tables: _Tables = False) -> str:
    """Write up stored runs: findings, plots, tables and method.

    Each DIR is a folder that --out wrote, or a folder of several. Put your own text and figures among them,
    in the order that you want: a .md or .txt file, a sentence in quotes, or an image. No bot's code runs, and
    no file is replaced but an earlier report.

    \b
    Examples:
      cyprus report runs/first
      cyprus report intro.md fit duel sketch.png --title "Echo" --out echo.html
      cyprus report runs --out results/README.md --tables
    """
    from cyprus_sim._report.report import report as write
    from cyprus_sim._report.report import tables_folder

    path = write(items, out, title=title, tables=tables)
    if tables:
        streams.tell(f"The tables are in {tables_folder(path)}")
    return printable(str(path))
