"""Any figure, laid out again for a phone: one column of panels, in text that can still be read."""

import itertools
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Bbox, BboxTransform

from cyprus_sim._document.plain_text import foldable_parts

# Lengths are in inches, and sizes of text in points. A page of 390 px has 3.76 inches between its margins.
_WIDTH, _NARROWEST, _GAP = 3.6, 0.9, 0.08
_LOWEST, _TALLEST = 1.0, 2.5
_SMALLEST, _LARGEST = 8.3, 11.0  # 10 px are 7.5 points, which leaves a picture room to shrink a little
_SUPERSCRIPT = 0.7  # of its line's size
_POINTS = 72  # in an inch
_LINE = 1.2 / _POINTS  # the height of a line, for each point of its size
_ROW_LABEL, _SLANTED_LABEL, _NOTE, _REMARK, _LEGEND_LABEL = 1.3, 1.4, 1.15, 1.6, 2.9  # their greatest lengths
_MOST_STEPS = 5  # between the ticks of an axis
_FEWEST_IN_A_GRID = 9  # numbers


def narrow(figure: Figure, renderer: Any) -> Bbox:
    """Changes the figure, and gives the part of it to save."""
    figure.set_layout_engine(None)
    column = _Column(figure, renderer)
    panels = _panels(figure)
    for ax in figure.axes:
        for locator in (ax.xaxis.get_major_locator(), ax.yaxis.get_major_locator()):
            if isinstance(locator, AutoLocator):
                locator.set_params(nbins=_MOST_STEPS, steps=[1, 2, 5, 10])
    for text in figure.findobj(Text):
        _make_legible(text)
    for ax in _with_insets(figure.axes):
        for axis in (ax.xaxis, ax.yaxis):
            _make_ticks_legible(axis)
    column.add_figure(figure, panels)
    return column.box()


class _Panel:
    """Axes, with any that lie over them and their colour bars. These keep their places among each other."""

    def __init__(self, axes: Sequence[Axes]) -> None:
        self.axes = axes
        self.main = axes[0]
        self._places = [_place(ax) for ax in axes]
        self.first_box = Bbox.union(self._places)

    def move_to(self, box: Bbox) -> None:
        moved = BboxTransform(self.first_box, box)
        for ax, place in zip(self.axes, self._places, strict=True):
            ax.set_position(place.transformed(moved - ax.figure.transSubfigure))

    def extent(self, renderer: Any) -> Bbox:
        return Bbox.union([ax.get_tightbbox(renderer) or ax.bbox for ax in self.axes])


class _Column:
    """Whatever is added stands below the rest. Its lengths are in the figure's dots, from the top left."""

    def __init__(self, figure: Figure, renderer: Any) -> None:
        self._figure, self._renderer = figure, renderer
        self._inch = figure.dpi
        self._width = self._bottom = 0.0

    def box(self) -> Bbox:
        return Bbox.from_extents(0, self._bottom / self._inch, self._width / self._inch, 0)

    def add_figure(self, figure: Any, panels: Sequence[_Panel]) -> None:
        """A figure or a subfigure, with those of the panels that are its own."""
        captions = [text for text in figure.texts if text.get_visible()]
        titles = [text for text in captions if text.get_text() == figure.get_suptitle()]
        legends = list(figure.legends)
        for text in titles:
            self.add_caption(text)
        for panel in panels:
            if panel.main.figure is figure:
                self.add_panel(panel)
        for part in figure.subfigs:
            self.add_figure(part, panels)
        for text in captions:
            if text not in titles:
                self.add_caption(text)
        for legend in legends:
            self.add_legend(legend)

    def add_caption(self, text: Text) -> None:
        text.set(ha="left", va="top", rotation=0, multialignment="left", wrap=False)
        text.set(transform=self._figure.transFigure, position=self._corner())
        _wrap(text, _WIDTH)
        self._take(text.get_window_extent(self._renderer))

    def add_legend(self, legend: Legend) -> None:
        legend.set_visible(True)
        for text in [*legend.get_texts(), legend.get_title()]:
            _wrap(text, _LEGEND_LABEL)
        if legend.get_window_extent(self._renderer).width > _WIDTH * self._inch:
            legend = _in_one_column(legend, self._figure)
        legend.borderaxespad = 0
        legend.set_loc("upper left")
        legend.set_bbox_to_anchor(self._corner(), self._figure.transFigure)
        self._take(legend.get_window_extent(self._renderer))

    def add_panel(self, panel: _Panel) -> None:
        legends = [legend for ax in panel.axes if (legend := ax.get_legend()) and legend.get_visible()]
        for legend in legends:
            legend.set_visible(False)
        for title in _taken_titles(panel.axes):
            self.add_caption(self._figure.text(0, 0, title, fontsize=10))
        _label_shared_axes(panel.main)
        height = self._wrap_labels(panel) * self._inch
        box = Bbox.from_bounds(0, 0, _NARROWEST * self._inch, height)
        panel.move_to(box)
        beside = self._beside(panel, box)
        box = Bbox.from_bounds(0, 0, max(_WIDTH * self._inch - beside, box.width), height)
        panel.move_to(box)
        self._part_crowded_labels(panel.main)
        whole = panel.extent(self._renderer)
        if (excess := whole.width - _WIDTH * self._inch) > _GAP * self._inch:
            box = Bbox.from_bounds(0, 0, max(box.width - excess, _NARROWEST * self._inch), height)
            panel.move_to(box)
            self._part_crowded_labels(panel.main)
            whole = panel.extent(self._renderer)
        panel.move_to(box.translated(-whole.x0, self._bottom - whole.y1))
        self._take(whole)
        for legend in legends:
            self.add_legend(legend)

    def _corner(self) -> tuple[float, float]:
        return 0, self._bottom / self._figure.bbox.height

    def _take(self, extent: Bbox) -> None:
        self._width = max(self._width, extent.width)
        self._bottom -= extent.height + _GAP * self._inch

    def _beside(self, panel: _Panel, box: Bbox) -> float:
        """The width of the labels on both sides, whatever stands above and below."""
        axes = list(_with_insets(panel.axes))
        texts = [text for ax in axes for text in ax.texts if _is_a_note(text)]
        sides = [ax.yaxis.get_tightbbox(self._renderer) for ax in axes if ax.axison]
        notes = [text.get_window_extent(self._renderer) for text in texts]
        return float(Bbox.union([box, *filter(None, sides), *notes]).width - box.width)

    def _wrap_labels(self, panel: _Panel) -> float:
        """Gives the height that the panel then needs."""
        height = min(max(panel.first_box.height / self._inch, _LOWEST), _TALLEST)
        for ax in panel.axes:
            notes = [text for text in ax.texts if _is_a_note(text)]
            for text in ax.texts:
                _wrap(text, _NOTE if text in notes else _REMARK)
            if not ax.axison:
                continue
            rows = _wrap_ticks(ax.yaxis, _ROW_LABEL)
            line = max((_height(text) for text in [*rows, *notes]), default=0)
            height = max(height, (line + _GAP / 2) * len(rows))
        for ax in _with_insets(panel.axes):
            _wrap(ax.xaxis.label, _WIDTH - _ROW_LABEL / 2)
            _wrap(ax.yaxis.label, max(height, _TALLEST))
        return float(height)

    def _part_crowded_labels(self, ax: Axes) -> None:
        """Ticks get a slant. A grid's numbers, which nothing can part, give way to its colours."""
        ticks = [tick for tick in ax.get_xticklabels() if tick.get_text()] if ax.axison else []
        boxes = [tick.get_window_extent(self._renderer).padded(1) for tick in ticks]
        if any(first.overlaps(second) for first, second in itertools.pairwise(boxes)):
            room = ax.bbox.width / self._inch / len(ticks)
            ax.xaxis.set_tick_params(labelsize=max(map(_least_size, ticks)))
            if room > 2 * max(map(_height, ticks)):
                ticks = _wrap_ticks(ax.xaxis, _SLANTED_LABEL)
            is_tight = 1.4 * max(map(_height, ticks)) > room
            for tick in ticks:
                tick.set(rotation=90 if is_tight else 50, ha="right", va="center", rotation_mode="anchor")
            step = 1 + int(max(map(_height, ticks)) / room)
            for place, tick in enumerate(ticks):
                tick.set_visible(place % step == 0)
        numbers = [text for text in ax.texts if not _is_a_note(text)]
        if len(numbers) >= _FEWEST_IN_A_GRID and (ax.images or ax.collections):
            boxes = [text.get_window_extent(self._renderer) for text in numbers]
            if 2 * sum(box.count_overlaps(boxes) > 1 for box in boxes) > len(boxes):
                for text in numbers:
                    text.set_visible(False)


def _place(ax: Axes) -> Bbox:
    return ax.get_position(original=True).transformed(ax.figure.transSubfigure).frozen()


def _panels(figure: Figure) -> list[_Panel]:
    groups: list[list[Axes]] = []
    for ax in sorted(figure.axes, key=lambda ax: ax.get_label() == "<colorbar>"):
        if not (ax.get_visible() and (ax.axison or ax.has_data() or ax.texts or ax.tables)):
            continue
        place = _place(ax)
        middle = (place.x0 + place.x1) / 2, (place.y0 + place.y1) / 2
        nearest = min(groups, key=lambda group: _distance(middle, _place(group[0])), default=None)
        if nearest and (ax.get_label() == "<colorbar>" or _place(nearest[0]).contains(*middle)):
            nearest.append(ax)
        else:
            groups.append([ax])
    return [_Panel(group) for group in groups]


def _distance(point: tuple[float, float], box: Bbox) -> float:
    x, y = point
    return float(max(box.x0 - x, x - box.x1, 0) + max(box.y0 - y, y - box.y1, 0))


def _with_insets(axes: Iterable[Any]) -> Iterator[Axes]:
    for ax in axes:
        yield ax
        yield from _with_insets(ax.child_axes)


def _taken_titles(axes: Iterable[Axes]) -> Iterator[str]:
    for ax in axes:
        for side in ("left", "center", "right"):
            if title := ax.get_title(side):
                ax.set_title("", loc=side, y=1)  # a given height spares the search for one
                yield title


def _label_shared_axes(ax: Axes) -> None:
    """A panel that no longer stands beside its neighbours cannot use their ticks' labels."""
    for axis, shared in ((ax.xaxis, ax.get_shared_x_axes()), (ax.yaxis, ax.get_shared_y_axes())):
        if len(shared.get_siblings(ax)) > 1 and not axis.get_ticklabels():
            axis.set_tick_params(label1On=True)


def _is_a_note(text: Any) -> bool:
    """Whether it stands beside a row, to the right of the axes."""
    is_by_a_row = getattr(text, "xycoords", None) is text.axes.get_yaxis_transform()
    return is_by_a_row and text.xy[0] >= 1


def _least_size(text: Text) -> float:
    words = text.get_text()
    has_scripts = _has_formula(words) and any(mark in words for mark in ("^", "_", r"\frac"))
    return _SMALLEST / _SUPERSCRIPT if has_scripts else _SMALLEST


def _legible_size(text: Text) -> float:
    return max(min(float(text.get_fontsize()), _LARGEST), _least_size(text))


def _make_legible(text: Text) -> None:
    if text.get_fontsize() != (size := _legible_size(text)):
        text.set_fontsize(size)


def _make_ticks_legible(axis: Axis) -> None:
    """Only a formatter knows whether the labels of a bent scale have exponents."""
    if axis.get_scale() != "linear" and (ticks := axis.get_ticklabels(which="both")):
        axis.set_tick_params(which="both", labelsize=max(map(_legible_size, ticks)))


def _has_formula(words: str) -> bool:
    return words.replace(r"\$", "").count("$") > 1


def _wrapped(text: Text, length: float) -> str:
    if _has_formula(text.get_text()):
        return text.get_text()
    return "\n".join(_folded(line, text, length) for line in text.get_text().split("\n"))


def _folded(line: str, text: Text, length: float) -> str:
    if len(line) * float(text.get_fontsize()) <= length * _POINTS:  # no letter is much wider than high
        return line
    width, *_ = text_to_path.get_text_width_height_descent(line, text.get_fontproperties(), ismath=False)
    if width <= length * _POINTS:
        return line
    return _NameWrapper(max(int(len(line) * length * _POINTS / width), 1)).fill(line)


class _NameWrapper(textwrap.TextWrapper):
    def _split(self, text: str) -> list[str]:
        return [part for word in super()._split(text) for part in foldable_parts(word)]


def _wrap(text: Text, length: float) -> None:
    text.set_text(_wrapped(text, length))


def _wrap_ticks(axis: Axis, length: float) -> list[Text]:
    """Long labels also get the least size."""
    ticks = axis.get_ticklabels()
    if all(_wrapped(tick, length) == tick.get_text() for tick in ticks):
        return ticks
    axis.set_tick_params(labelsize=max(map(_least_size, ticks)))
    lines = [_wrapped(tick, length) for tick in ticks]
    if len(lines) == len(axis.get_ticklocs()):
        axis.set_ticks(axis.get_ticklocs(), lines)
    return ticks


def _height(text: Text) -> float:
    return _LINE * float(text.get_fontsize()) * (1 + text.get_text().count("\n"))


def _in_one_column(legend: Legend, figure: Figure) -> Legend:
    legend.set_visible(False)
    handles: Any = legend.legend_handles
    title, size = legend.get_title().get_text(), _SMALLEST
    column = figure.legend(handles, ["-"] * len(handles), title=title, fontsize=size, frameon=False)
    for text, given in zip(column.get_texts(), legend.get_texts(), strict=True):
        text.set(text=given.get_text(), fontsize=given.get_fontsize())
    return column
