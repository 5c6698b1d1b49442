"""Running a page of docs/ as a reader would."""

import doctest
import re
import shlex
from pathlib import Path

from cyprus_sim._cli.main import run

DOCS = Path(__file__).parents[1] / "docs"


def read_page(name):
    return (DOCS / name).read_text(encoding="utf-8")


class Checker(doctest.OutputChecker):
    """A page names an error without the private module that defines it."""

    def check_output(self, want, got, optionflags):
        return super().check_output(want, re.sub(r"^cyprus_sim[\w.]*\.(?=\w+Error: )", "", got), optionflags)


def assert_prints_what_it_shows(name):
    """The examples that start with `>>>`."""
    page = read_page(name)
    examples = doctest.DocTestParser().get_doctest(page, {}, f"docs/{name}", None, 0)
    failed, attempted = doctest.DocTestRunner(Checker()).run(examples)
    assert (failed, attempted) == (0, page.count(">>> "))


def run_page(name, folder, monkeypatch):
    """Runs the Python blocks, as cells of one notebook, and the `cyprus` commands. Returns the names made.

    A block whose first line is a comment such as `# mine.py` is also saved as that file.
    """
    monkeypatch.chdir(folder)
    notebook = {"__name__": "__main__"}
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", read_page(name), re.DOTALL | re.MULTILINE)
    for place, (language, text) in enumerate(blocks):
        if file := re.match(r"# (\w+\.(?:py|toml))\n", text):
            (folder / file[1]).write_text(text, encoding="utf-8")
        if language == "python" and ">>> " not in text:
            (cell := folder / f"cell_{place}.py").write_text(text, encoding="utf-8")
            exec(compile(text, cell, "exec"), notebook)
        elif language == "sh":
            for line in re.findall(r"^cyprus (.*)", text, re.MULTILINE):
                assert run(shlex.split(line, comments=True)) == 0, line
    return notebook
