"""A kind of result that the package does not have gets every medium from its blocks."""

import json
from typing import Literal

import pytest

import cyprus_sim as cy
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._document.blocks import Appendix, Facts, Finding, Paragraph, Plot, Section, Table
from cyprus_sim._report.loading import LOADERS
from cyprus_sim._store.versioned import Versioned


class Tally(Versioned):
    kind: Literal["tally"] = "tally"
    doubles: dict[str, int]


class Doubles(Reportable):
    def __init__(self, tally):
        self.counts = tally.doubles

    def _blocks(self):
        cells = [str(count) for count in self.counts.values()]
        table = Table("doubles", "Doubles dealt", "seat", list(self.counts), [(["doubles"], cells)])
        plot = Plot("bars", lambda ax: ax.bar(list(self.counts), self.counts.values()))
        yield Facts({"Seed": "77"})
        yield Section("By seat", [plot, table, Appendix("More", [Paragraph("Small print.")])])
        yield Finding("<b>North</b> has most.")

    def _chapter(self, bots):
        return Chapter("Doubles", list(self._blocks()))


def load_doubles(folder):
    return Doubles(Tally.read(folder))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setitem(LOADERS, "tally", f"{__name__}:load_doubles")
    Tally(doubles={"north": 31, "south": 2}).save(tmp_path / "run")
    return tmp_path / "run"


def test_it_prints(folder):
    assert str(cy.load(folder)).splitlines() == [
        "Seed    77",
        "",
        "Doubles dealt",
        "seat   doubles",
        "--------------",
        "north       31",
        "south        2",
        "",
        "<b>North</b> has most.",
    ]


def test_a_notebook_has_the_finding_first_and_no_appendix(folder):
    cell = cy.load(folder)._repr_html_()
    assert cell.index("&lt;b&gt;North") < cell.index("<td>31</td>") < cell.index("Seed: 77")
    assert "Small print" not in cell


def test_a_report_has_its_chapter_plot_and_tables(folder):
    page = cy.report(folder, folder / "page.md", tables=True).read_text()
    assert [line for line in page.splitlines() if line.startswith("#")] == [
        "# Doubles",
        "## By seat",
        "## Method",
    ]
    for part in (
        "North&lt;/b> has most.",
        "(page-bars.svg)",
        "| north | 31 |",
        "Small print.",
        "**Seed:** 77",
    ):
        assert page.count(part) == 1, part
    assert '"north","31"' in (folder / "page-tables/doubles.csv").read_text()
    assert "north & 31" in (folder / "page-tables/doubles.tex").read_text()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer cyprus-sim"),
        ({"kind": "other"}, "newer cyprus-sim"),
        ({"doubles": 1}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_read_says_why(folder, change, cause):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(cy.InputError, match=cause):
        cy.load(folder)


def test_other_commands_refuse_its_folder_by_its_kind(folder):
    with pytest.raises(cy.InputError, match='holds a "tally"; verify'):
        cy.verify(folder)
    with pytest.raises(cy.InputError, match='holds a "tally"; replay'):
        cy.replay(folder, 0)
    with pytest.raises(cy.InputError, match="holds a tally, not a tournament"):
        cy.tournament(hands=1, out=folder)
