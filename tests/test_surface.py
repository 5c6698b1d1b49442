"""What is public is a promise. After adding to it, run `python -m tests.surface`; never take from it."""

import re

import cyprus_sim as cy
from tests import surface
from tests.pages import DOCS, read_page


def test_the_public_names_and_signatures_are_those_listed():
    assert surface.listing().splitlines() == surface.LIST.read_text(encoding="utf-8").splitlines()


def test_the_reference_has_every_public_name():
    """The site documents the names in this list, and `features` brings its own."""
    topics = re.findall(r"^- \[.+?\): (.+(?:\n  .+)*)", read_page("reference/api.md"), re.MULTILINE)
    names = {name for name in surface.public() if not name.startswith("features.")} - {"__version__", "plots"}
    assert sorted(re.findall(r"`([\w.]+)`", " ".join(topics))) == sorted(names)


def test_the_reference_has_every_command():
    listed = re.findall(r"^- `(\w+)`", read_page("reference/commands.md"), re.MULTILINE)
    assert listed == list(surface.command_line().commands)


def test_the_citation_has_this_version():
    assert f"\nversion: {cy.__version__}\n" in (DOCS.parent / "CITATION.cff").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    root, broken = DOCS.parent, []
    for page in [root / "README.md", *DOCS.rglob("*.md"), *root.glob("results/**/README.md")]:
        text = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(root)}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(DOCS.parent).as_posix() for page in DOCS.rglob("*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []
