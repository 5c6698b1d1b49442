"""What is public is a promise. After adding to it, run `python -m tests.surface`; never take from it."""

import re

import cyprus_sim as cy
from tests import surface
from tests.pages import DOCS, read_page


def test_the_public_names_and_signatures_are_those_listed():
    assert surface.listing().splitlines() == surface.LIST.read_text(encoding="utf-8").splitlines()


def test_the_reference_is_up_to_date_and_has_every_name():
    assert read_page("api.md") == surface.reference()
    listed = {name for _, names in surface.PAGES.values() for name in names.split()}
    assert {name for name in surface.public() if not name.startswith("features.")} - listed == {
        "__version__",
        "plots",
    }


def test_the_citation_has_this_version():
    assert f"\nversion: {cy.__version__}\n" in (DOCS.parent / "CITATION.cff").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    root, broken = DOCS.parent, []
    for page in [root / "README.md", *DOCS.glob("*.md"), *root.glob("results/**/README.md")]:
        text = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(root)}: {file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []
