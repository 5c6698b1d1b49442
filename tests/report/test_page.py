"""Reports of everything, in real browsers."""

import functools

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cyprus_sim as cy
from tests.browser import (
    PHONE,
    SMALLEST_TEXT,
    emulates_media,
    fits_its_width,
    sideways_overflows,
    smallest_text,
)
from tests.report.runs import ODD_NAMES, QUIET, SCRIPT
from tests.report.test_files import figure

TEXT = f"""## Notes

{SCRIPT} <img src=x onerror=alert(1)> [run](javascript:alert(1)) ![far](https://example.org/a.png)
[Back](#findings) {"long" * 60}
"""
SHEET = 672  # pixels between the margins of A4
LINKS_LEAD_SOMEWHERE = """[...document.links]
    .every(a => !a.hash || document.getElementById(decodeURIComponent(a.hash.slice(1))))"""
PLOTS_KEEP_THEIR_SIZE = """[...document.querySelectorAll(".on-phones")]
    .every(each => each.width > 0.7 * each.naturalWidth)"""
STICKING_OUT = """[...document.querySelectorAll("table, img, pre")]
    .filter(it => it.getBoundingClientRect().right > innerWidth + 1 || it.scrollWidth > it.clientWidth + 2)
    .map(each => each.outerHTML.slice(0, 200))"""
LONG_NAME = "textbook(draw_counting=0)"
LINES_OF_A_CELL = """name => {
    const cell = [...document.querySelectorAll("td")].find(each => each.textContent == name);
    const lines = new Map(), range = document.createRange();
    for (const node of cell.childNodes)
        for (let place = 0; place < node.length; place++) {
            range.setStart(node, place);
            range.setEnd(node, place + 1);
            const top = Math.round([...range.getClientRects()].at(-1).top);
            lines.set(top, (lines.get(top) ?? "") + node.data[place]);
        }
    return [...lines.values()];
}"""
SCROLLING_TABLES = """[...document.querySelectorAll(".scrolls")]
    .filter(each => each.scrollWidth > each.clientWidth + 2)
    .map(each => getComputedStyle(each).backgroundImage.includes("gradient"))"""


@pytest.mark.slow
def test_a_report_stands_alone_and_fits_a_phone_and_paper(opened, runs, tmp_path):
    wide = pd.DataFrame({f"column {n}": [f"{n}.123 ± 0.004"] for n in range(20)})
    file = cy.report([TEXT, runs[0], wide, figure(SCRIPT)], tmp_path / "page.html", title=SCRIPT)
    with opened(file) as page:
        assert page.title() == page.inner_text("h1") == SCRIPT
        assert page.locator("script, a[href^=javascript]").count() == 0
        assert set(ODD_NAMES) <= set(page.locator("td").all_text_contents())
        assert page.locator("h1 + h2 + ul.finding > li").count() == len(runs[1])
        assert page.evaluate(LINKS_LEAD_SOMEWHERE)
        assert page.evaluate("[...document.images].every(each => each.alt && each.naturalWidth > 0)")
        assert "def doubles" not in page.inner_text("main")
        assert fits_its_width(page)

        if emulates_media(page):
            page.emulate_media(media="print")
            page.set_viewport_size({"width": SHEET, "height": 800})
            assert page.evaluate(STICKING_OUT) == []
            printed = page.inner_text("main")
            assert all(each in printed for each in ("def doubles", "19.123 ± 0.004", "CMA-ES"))
            page.emulate_media(media="screen")

        page.set_viewport_size({"width": PHONE, "height": 800})
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate(PLOTS_KEEP_THEIR_SIZE)
        assert fits_its_width(page)


def three_panels():
    whole = Figure(figsize=(14, 4))
    whole.suptitle("A title that is far too long for a phone, unless it is folded into several lines")
    for ax in whole.subplots(1, 3, sharey=True):
        ax.plot(
            [1, 2], np.outer([1, 1e3], range(1, 5)), label=[f"a long label, number {n}" for n in range(4)]
        )
        ax.set(yscale="log", xlabel="players")
        ax.tick_params(labelsize=5)
    ax.legend(ncols=4, fontsize=5)
    ax.annotate("A remark that goes on and on, far beyond the edge of any phone that there is", (1.9, 10))
    ax.twinx().plot([1, 2], [0, 1])
    return whole


def heat_map():
    ax = Figure(figsize=(10, 8), layout="constrained").subplots()
    ax.figure.colorbar(ax.imshow(np.eye(4)), label="share")
    ax.set_yticks(range(4), [f"{LONG_NAME} {'W' * 20} {row}" for row in range(4)])
    return ax.figure


@functools.cache
def write(folder, duel, own_folder):
    bots = [LONG_NAME, "textbook", "tuned", "random", "keep-arm", "heavy-first", "end-tracking"]
    league = cy.tournament(bots, league=True, hands=8000, **QUIET)
    own = [own_folder / name for name in ("metagame", "breakdown", "tune")]
    items = [league, duel, duel.with_name("grid"), *own, three_panels(), heat_map()]
    brief = cy.report([league, own[1]], folder / "phone-brief.html", brief=True)
    return {"full": cy.report(items, folder / "phone.html"), "brief": brief}


@pytest.fixture
def pages(runs, own_runs, tmp_path_factory):
    return write(tmp_path_factory.getbasetemp(), runs[0] / "duel", own_runs[0])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["full", "brief"])
def test_only_tables_scroll_and_no_text_is_small(opened, pages, kind):
    with opened(pages[kind], PHONE) as page:
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.locator("img.on-phones").count() == page.locator("main > figure:has(img)").count() > 1
        assert fits_its_width(page)
        assert sideways_overflows(page) == []
        size, words = smallest_text(page)
        assert size >= SMALLEST_TEXT, words
        if kind == "full":
            assert all(words in page.inner_text("main") for words in ("arm 1:", "def _doubles"))
            assert set(page.evaluate(SCROLLING_TABLES)) == {True}
            assert page.evaluate(LINES_OF_A_CELL, LONG_NAME) in (
                ["textbook(draw_", "counting=0)"],
                ["textbook(", "draw_counting=0)"],
                [LONG_NAME],
            )


def test_the_users_figure_stays_as_it_was(tmp_path):
    own = heat_map()
    cy.report(own, tmp_path / "before/README.md")
    cy.report(own, tmp_path / "page.html")
    cy.report(own, tmp_path / "after/README.md")
    before, after = (next(tmp_path.glob(f"{name}/*.svg")).read_bytes() for name in ("before", "after"))
    assert before == after
