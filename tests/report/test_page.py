"""One report of everything, in real browsers."""

import pandas as pd
import pytest

import cyprus_sim as cy
from tests.browser import PHONE, emulates_media, fits_its_width
from tests.report.runs import ODD_NAMES, SCRIPT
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
