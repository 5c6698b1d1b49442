"""`cyprus report`."""

import cyprus_sim
from cyprus_sim._base.terminal import printable
from cyprus_sim._cli import streams
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def report(
    items: list[str] = argument("DIR"),
    out: Text = flag("--out FILE", "A .html or .md file. Default: report.html in the first DIR."),
    title: Text = flag("--title TEXT", "The page's title."),
    tables: bool = flag("--tables", "Also write every table as CSV and LaTeX, beside the page."),
    brief: bool = flag("--brief", "Only findings, a plot, the bots and the rules, in plain words."),
    sections: Texts = flag("--sections A,B", "Of findings, plots, tables, bots, rules, method, commands."),
) -> str:
    """Write up stored runs: findings, plots, tables and method.

    Each DIR is a folder that --out wrote, or a folder of several. Put your own text and figures among them,
    in the order that you want: a .md or .txt file, a sentence in quotes, or an image. No bot's code runs, and
    no file is replaced but an earlier report.

    \b
    Examples:
      cyprus report runs/first
      cyprus report intro.md fit duel sketch.png --title "Echo" --out echo.html
      cyprus report runs --out results/README.md --tables
      cyprus report runs --brief --out club.html
    """
    from cyprus_sim._report.report import tables_folder

    path = cyprus_sim.report(items, out, title=title, tables=tables, brief=brief, sections=sections or None)
    if tables:
        streams.tell(f"The tables are in {tables_folder(path)}")
    return printable(str(path))
