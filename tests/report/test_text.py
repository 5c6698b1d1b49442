"""Users' text stays text, in every format."""

import csv
import html
import random
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

import cyprus_sim as cy
from cyprus_sim._document.markdown_text import as_paragraph, escaped, prose_markdown
from cyprus_sim._document.prose import Reader, read_prose
from cyprus_sim._report.user_tables import of_frame
from tests.report.runs import ODD_NAMES

# Unlike the report's own reader, it lets HTML and any link through.
TRUSTING = MarkdownIt("commonmark", {"xhtmlOut": False}).enable(["table", "strikethrough"])
TRUSTING.validateLink = lambda _: True

PROSE = r"""
## A [link](runs/a_(b).md "say \"so\"") and `a|b` #

*Some* **bold _and_ more**, ~~not~~ snake_case, 2 * 3 < 7 &amp;amp; <https://example.org>, wow\![x](y)
1\. no list\
<b onclick="x()">raw</b> [run](javascript:alert(1)) [file](file:///x) ``a ` b``

- one
  - nested

    ```python
    print("```")
    ```
- two

3) third
4) fourth

> quoted
> # twice

| a | b |
|:-:|--:|
| `x\|y` | <i> \| |

    indented <code>

---
<script>alert(1)</script>
"""


def test_rewritten_markdown_means_what_the_users_did():
    written = prose_markdown(read_prose(PROSE, Path()), None)
    assert TRUSTING.render(written) == Reader().render(PROSE)
    assert not re.search(r'<script|<b |href="(javascript|file)', TRUSTING.render(written))


@pytest.mark.parametrize(
    "text",
    [
        "<<b>bold<</b>",
        "[run](javascript&amp;colon;x)",
        r'[a](b "\\\" <b>bold</b>")',
        "> `a\u2028\u2028<b>bold</b>`",
        "# C \\#",
        '| a |\n|---|\n| [b\\|c](d "e\\|f") |',
    ],
)
def test_no_markup_appears_in_rewritten_markdown(text):
    assert TRUSTING.render(prose_markdown(read_prose(text, Path()), None)) == Reader().render(text)


def test_a_fence_that_is_left_open_is_closed():
    assert prose_markdown(read_prose("```\ncode", Path()), None) == "```\ncode\n```"


def test_a_dollar_starts_no_formula():
    assert prose_markdown(read_prose("$5 or $6", Path()), None) == r"\$5 or \$6"


def test_escaped_text_is_never_markup():
    chance = random.Random(1)
    for _ in range(2000):
        text = (
            " ".join("".join(chance.choices("a1 _*`[]()<>!#&;|~$\\-+=.:/", k=chance.randint(1, 8))).split())
            or "a"
        )
        shown = html.escape(text, quote=False)
        assert TRUSTING.render(as_paragraph(escaped(text))) == f"<p>{shown}</p>\n"
        assert TRUSTING.render(f"# {escaped(text)}") == f"<h1>{shown}</h1>\n"
        assert f"<td>{shown}</td>" in TRUSTING.render(f"| h |\n|---|\n| {escaped(text)} |")


@pytest.mark.parametrize("out", ["page.html", "page.md"])
def test_an_image_on_the_web_becomes_a_link(tmp_path, out):
    text = (
        "![a](https://example.org/a.png) ![b](//example.org/b.png) ![c][d]\n\n[d]: HTTP://example.org/c.png"
    )
    page = cy.report(text, tmp_path / out).read_text()
    page = TRUSTING.render(page) if out == "page.md" else page
    assert ("<img" in page, page.count("<a href")) == (False, 3)


@pytest.fixture
def exported(tmp_path):
    names = [*ODD_NAMES, r"\input{x} ~^", '"a" -- `b`', "ğ ð « 🁫"]
    table = pd.DataFrame({"50% & more": names, "gain": "-1.23 ± 0.04"})
    return names, cy.report(["## Odd names", table], tmp_path / "page.md", title=ODD_NAMES[0], tables=True)


def test_names_stay_text_in_markdown_and_csv(exported, tmp_path):
    names, page = exported
    shown = TRUSTING.render(page.read_text("utf-8"))
    assert [html.unescape(each) for each in re.findall(r"<td>([^<]*)</td>", shown)] == names
    assert "<script" not in shown
    with (tmp_path / "page-tables/odd-names.csv").open(encoding="utf-8-sig") as file:
        assert [row[0] for row in csv.reader(file)][1:] == [
            "'=1+1" if each == "=1+1" else each for each in names
        ]


def test_names_stay_text_in_latex(exported, tmp_path):
    text = (tmp_path / "page-tables/odd-names.tex").read_text("utf-8")
    assert r"  50\%\_\$\&\# & $-$1.23 $\pm$ 0.04 \\" in text
    assert r"\textbackslash{}input\{x\}" in text
    assert "  {*}x{*} &" in text
    assert r"\texttt{\char34} -{}- \textasciigrave{}b" in text
    assert r"\u{g} \ifdefined\Umathcode ð\else{[U+00F0]}\fi{}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
@pytest.mark.parametrize("encoding", ["OT1", "T1"])
def test_the_latex_compiles(exported, tmp_path, encoding):
    letters = [chr(code) for code in (*range(0x20, 0x530), *range(0x2000, 0x2300))]
    rows = ["".join(letters[start : start + 16]) for start in range(0, len(letters), 16)]
    cy.report(["## Letters", pd.DataFrame({"letters": rows})], tmp_path / "more.md", tables=True)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage[{encoding}]{{fontenc}}\usepackage{{booktabs}}"
        r"\begin{document}\input{page-tables/odd-names}\input{more-tables/letters}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-1000:]


def test_any_dataframe_becomes_a_table():
    frame = pd.DataFrame(
        {
            ("x", "mean"): [1234.5678, np.nan],
            ("x", "n"): [2024, 5],
            ("y", ""): [0.25, 1e-12],
            ("z", ""): [[1], None],
        },
        pd.Index(["a\nb", "\x1b"], name="who"),
    )
    table = of_frame(frame, "table")
    assert table.header == ["who", "x, mean", "x, n", "y", "z"]
    assert table.rows == [["a b", "1234.6", "2024", "0.25000000", "[1]"], [r"\x1b", "", "5", "1e-12", ""]]


def test_a_long_table_says_that_it_is_cut():
    table = of_frame(pd.DataFrame({"n": range(1500)}), "table")
    assert (len(table.rows), len(table.data()), table.caption) == (
        1000,
        1500,
        "The first 1,000 of 1,500 rows",
    )
