"""The checks of `tests/browser.py` find what they are for."""

import base64
from urllib.parse import quote

import pytest

from tests.browser import PHONE, sideways_overflows, smallest_text

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 40" width="100">'
    '<text y="20" font-size="16">tiny</text></svg>'
)
WIDE = 'style="width:500px"'
SMALL = [
    '<p style="font-size:8px">tiny</p>',
    SVG,
    f'<img src="data:image/svg+xml,{quote(SVG)}">',
    f'<img src="data:image/svg+xml;base64,{base64.b64encode(SVG.encode()).decode()}">',
]
OVERFLOWS = {
    f"<p {WIDE}>a</p>": True,
    f'<div style="overflow:auto"><p {WIDE}>a</p></div>': True,
    f'<pre style="overflow:hidden">{"a" * 200}</pre>': True,
    f"<div><table {WIDE}><td>a</table></div>": True,
    f'<div style="overflow:auto"><table {WIDE}><td>a</table></div>': False,
}


@pytest.mark.slow
def test_small_text_and_overflows_are_found(opened, tmp_path):
    (tmp_path / "a.html").write_text("<!doctype html><meta charset=utf-8><body>")
    with opened(tmp_path / "a.html", PHONE) as page:
        assert page.evaluate("innerWidth") == PHONE
        for body in SMALL:
            fill(page, f'<p>large</p><p hidden style="font-size:2px">unseen</p>{body}')
            assert smallest_text(page) == (pytest.approx(8, abs=0.1), "tiny"), body
        for body, is_fault in OVERFLOWS.items():
            fill(page, body)
            assert bool(sideways_overflows(page)) == is_fault, body


def fill(page, body):
    loaded = "Promise.all([...document.images].map(image => image.decode()))"
    page.evaluate(f"body => (document.body.innerHTML = body, {loaded})", body)
