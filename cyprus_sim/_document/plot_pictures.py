"""A result's plots as pictures: one for a wide page, and one laid out again for a phone."""

import contextlib
import textwrap
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, ScaledTranslation

from cyprus_sim._document.blocks import Image, Picture, Plot
from cyprus_sim._document.canvas import new_axes
from cyprus_sim._document.pictures import MISSING_GLYPH, describe, drawn

_PHONE, _NARROWEST, _TALLEST_WITH_LEGEND = 3.9, 1.5, 2.5  # inches: the whole picture, and its axes
_TITLE_LETTERS = 50
_LEAST_SCALE = 0.8


def picture_of(plot: Plot) -> Picture:
    """The plot in matplotlib's default style, so that the page does not depend on who makes it."""

    def fresh_axes() -> Axes:
        ax = new_axes(pyplot=False)
        plot.draw(ax)
        return ax

    def for_phones() -> Image:
        with _plain_style():
            return drawn(_narrowed(fresh_axes()))

    with _plain_style():
        figure = _figure(fresh_axes())
        _, description = describe(figure)
        narrow = for_phones if plot.can_narrow else None
        return Picture(plot.name, description, drawn(figure), narrow, _LEAST_SCALE)


@contextlib.contextmanager
def _plain_style() -> Iterator[None]:
    with style.context("default"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_GLYPH)
        yield


def _figure(ax: Axes) -> Figure:
    assert isinstance(ax.figure, Figure)
    return ax.figure


def _narrowed(ax: Axes) -> Figure:
    """The text keeps its size. The axes shrink, the title wraps, and the legend goes below."""
    figure = _figure(ax)
    legend = ax.get_legend()
    title = ax.get_title("left")
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    ax.set_title("", loc="left")
    if legend:
        legend.set_visible(False)
    inside = _inches(ax, ax.bbox)
    width, height = figure.get_size_inches()
    beside = _inches(ax, ax.get_tightbbox(for_layout_only=True)).width - inside.width
    tall = min(inside.height, _TALLEST_WITH_LEGEND) if legend else inside.height
    ax.set_position((0.3, 0.3, max(_PHONE - beside, _NARROWEST) / width, tall / height))
    figure.draw_without_rendering()
    ticks = [tick for tick in ax.get_xticklabels() if tick.get_text()]
    if any(a.get_window_extent().padded(2).overlaps(b.get_window_extent()) for a, b in pairwise(ticks)):
        for tick in ticks:
            tick.set(rotation=50, ha="right", rotation_mode="anchor")
    whole, inside = _inches(ax, ax.get_tightbbox()), _inches(ax, ax.bbox)

    def corner(y: float) -> Any:
        return ax.transAxes + ScaledTranslation(whole.x0 - inside.x0, y, figure.dpi_scale_trans)

    wrapped = "\n".join(textwrap.fill(line, _TITLE_LETTERS) for line in title.splitlines())
    ax.text(0, 1, wrapped, transform=corner(whole.y1 - inside.y1 + 0.08), va="bottom")
    if legend:
        legend.set_visible(True)
        legend.set_loc("upper left")
        legend.set_bbox_to_anchor((0, 0), corner(whole.y0 - inside.y0 - 0.08))
    return figure


def _inches(ax: Axes, box: Any) -> Bbox:
    found: Bbox = box.transformed(_figure(ax).dpi_scale_trans.inverted())
    return found
