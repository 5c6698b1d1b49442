"""HTML for a notebook's cell. It sets no colour of text or background, so it suits any theme.

It has no style sheet, script or inline SVG, which Jupyter strips from a notebook that is not trusted.
"""

import html
from collections.abc import Mapping
from urllib.parse import quote

from cyprus_sim._base.terminal import printable

LEFT = 'style="text-align:left"'


def text(words: str) -> str:
    return html.escape(printable(words))


def cell_output(*parts: str) -> str:
    """The classes keep MathJax from reading a name with `$` as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{"".join(parts)}</div>'


def paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def finding(words: str) -> str:
    return f"<p><b>{text(words)}</b></p>"


def note(words: str) -> str:
    return f"<p><small>{text(words)}</small></p>"


def facts(by_label: Mapping[str, str]) -> str:
    return note(" · ".join(f"{label}: {words}" for label, words in by_label.items()))


def folded(title: str, *parts: str) -> str:
    return f'<details><summary style="cursor:pointer">{text(title)}</summary>{"".join(parts)}</details>'


def picture(shapes: str, width: int, height: int, description: str) -> str:
    """`shapes` are SVG elements with single quotes."""
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{shapes}</svg>"
    source = "data:image/svg+xml," + quote(svg, safe=" '/:=,()")
    style = "max-width:none;margin:0;vertical-align:middle"
    return f'<img src="{source}" alt="{text(description)}" style="{style}">'
