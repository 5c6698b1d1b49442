import re

import pytest

import cyprus_sim as cy
from tests.pages import DOCS, read_page, run_page


def test_the_readmes_commands_work_one_after_another(tmp_path, monkeypatch):
    names = run_page("../README.md", tmp_path, monkeypatch)
    assert names["result"].bots == ["doubles_first", "heavy-first"]
    for page in ("report.html", "hand.html"):
        assert "doubles_first" in (tmp_path / page).read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_tutorial_leads_from_an_idea_to_a_report(tmp_path, monkeypatch):
    run_page("tutorial.md", tmp_path, monkeypatch)
    idea = cy.load("runs/1-idea")
    assert idea.win_rates.low[0] > idea.par
    assert cy.load("runs/3-duel").verdict == "b"
    assert "def variety" in (tmp_path / "variety.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["guides/tournaments.md", "methods/search.md"])
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    run_page(page, tmp_path, monkeypatch)


def test_its_findings_are_those_of_the_results():
    figures = re.findall(r"[\d.]+ ± [\d.]*\d", read_page("../README.md"))
    pages = [page.read_text(encoding="utf-8") for page in DOCS.parent.glob("results/**/README.md")]
    pages.append(read_page("methods/networks.md"))
    published = re.findall(r"[\d.]+ ± [\d.]*\d", " ".join(pages).replace("\N{NO-BREAK SPACE}", " "))
    assert figures
    assert set(figures) <= set(published)
