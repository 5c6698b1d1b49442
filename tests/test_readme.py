import re

from tests.pages import DOCS, read_page, run_page


def test_the_readmes_commands_work_one_after_another(tmp_path, monkeypatch):
    names = run_page("../README.md", tmp_path, monkeypatch)
    assert names["result"].bots == ["doubles_first", "heavy-first"]
    for page in ("report.html", "hand.html"):
        assert "doubles_first" in (tmp_path / page).read_text(encoding="utf-8")


def test_its_findings_are_those_of_the_results():
    figures = re.findall(r"[\d.]+ ± [\d.]*\d", read_page("../README.md"))
    pages = (page.read_text(encoding="utf-8") for page in DOCS.parent.glob("results/**/README.md"))
    published = re.findall(r"[\d.]+ ± [\d.]*\d", " ".join(pages).replace("\N{NO-BREAK SPACE}", " "))
    assert figures
    assert set(figures) <= set(published)
