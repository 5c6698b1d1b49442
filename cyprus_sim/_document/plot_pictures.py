"""Plots and the user's figures as pictures: one for a wide page, and one laid out again for a phone."""

import contextlib
import copy
import functools
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.errors import one_line as error_text
from cyprus_sim._document.blocks import Image, Picture, Plot
from cyprus_sim._document.canvas import loose_axes
from cyprus_sim._document.narrowing import narrow
from cyprus_sim._document.pictures import MISSING_GLYPH, describe, drawn

WIDE, NARROW = "wide", "narrow"  # the layouts


def of_plot(plot: Plot, layouts: tuple[str, ...]) -> Picture:
    """The plot in matplotlib's default style, so that the page does not depend on who makes it."""
    with style.context("default"), _any_script():
        figure = _figure(plot.draw if WIDE in layouts else plot.draw_narrow or plot.draw)
        _, description = describe(figure)
        if WIDE not in layouts:
            return Picture(plot.name, description, _narrowed(figure))
        wide = drawn(figure, figure.get_tightbbox(_measurer(figure.dpi)))
        if NARROW not in layouts:
            return Picture(plot.name, description, wide)
        phone = _narrowed(_figure(plot.draw_narrow) if plot.draw_narrow else figure)
        return Picture(plot.name, description, wide, phone)


def of_figure(figure: Figure, layouts: tuple[str, ...]) -> Picture:
    """The user's figure, which stays as it is. It always has its own layout, for a wide page."""
    try:
        wide = drawn(figure)
    except (ValueError, RuntimeError) as error:
        raise InputError(f"a figure cannot be drawn ({error_text(error)[:200]}); correct it") from error
    phone = None
    # A figure may hold anything. One that cannot be copied or laid out again is only shrunk.
    with contextlib.suppress(Exception), _any_script():
        phone = _narrowed(_copy_of(figure)) if NARROW in layouts else None
    return Picture(*describe(figure), wide, phone)


def _figure(draw: Callable[[Axes], Any]) -> Figure:
    ax = loose_axes()
    draw(ax)
    return ax.figure.figure


def _copy_of(figure: Figure) -> Figure:
    """Pyplot would take on the copy of a figure that has a manager."""
    manager, figure.canvas.manager = figure.canvas.manager, None
    try:
        twin = copy.deepcopy(figure)
    finally:
        figure.canvas.manager = manager
    FigureCanvasAgg(twin)
    twin.draw_without_rendering()  # its axes take the places that they have on a wide page
    return twin


def _narrowed(figure: Figure) -> Image:
    return drawn(figure, narrow(figure, _measurer(figure.dpi)))


@functools.cache
def _measurer(dpi: float) -> RendererAgg:
    """One serves all figures, as matplotlib remembers the sizes of texts by their renderer."""
    return RendererAgg(1, 1, dpi)  # type: ignore[no-untyped-call]


@contextlib.contextmanager
def _any_script() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_GLYPH)
        yield
