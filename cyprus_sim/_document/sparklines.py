"""Small pictures of intervals, for a notebook. They need no matplotlib."""

from collections.abc import Sequence

from cyprus_sim._base import markup
from cyprus_sim._document.blocks import Curve, Intervals
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Figure

_WIDTH, _ROW, _EDGE = 160, 16, 5  # pixels
_CURVE_WIDTH, _CURVE_HEIGHT = 320, 72


def interval_pictures(intervals: Intervals) -> list[str]:
    """A dot and a bar for each figure, all on one scale, with a line at its mark."""
    _, figures, colors, marks = intervals
    scale = _Scale(figures, marks, _EDGE, _WIDTH - _EDGE)
    pictures = []
    for row, (figure, color) in enumerate(zip(figures, colors, strict=True)):
        mean, low, high = figure["mean"], figure["low"], figure["high"]
        shapes = f"<path d='M{scale(marks[row])},0v{_ROW}' stroke='{GREY}'/>" if marks else ""
        if low is not None and high is not None:
            shapes += f"<path d='M{scale(low)},{_ROW // 2}H{scale(high)}' stroke='{color}' stroke-width='2'/>"
        if mean is not None:
            shapes += f"<circle cx='{scale(mean)}' cy='{_ROW // 2}' r='4' fill='{color}'/>"
        pictures.append(markup.picture(shapes, _WIDTH, _ROW, ""))
    return pictures


def curve_picture(curve: Curve) -> str:
    """A single figure makes no curve, and gives nothing."""
    figures, color, mark, caption = curve
    if len(figures) < 2:
        return ""
    scale = _Scale(figures, [mark], _CURVE_HEIGHT - 2, 2)
    across = [_CURVE_WIDTH * step // (len(figures) - 1) for step in range(len(figures))]

    def course(key: str) -> list[str]:
        points = zip(across, figures, strict=True)
        return [f"{x},{scale(figure[key])}" for x, figure in points if figure[key] is not None]

    shapes = (
        f"<polygon points='{' '.join(course('low') + course('high')[::-1])}' fill='{color}' opacity='.3'/>"
        f"<path d='M0,{scale(mark)}h{_CURVE_WIDTH}' stroke='{GREY}' stroke-dasharray='4 3'/>"
        f"<polyline points='{' '.join(course('mean'))}' fill='none' stroke='{color}' stroke-width='2'/>"
    )
    picture = markup.picture(shapes, _CURVE_WIDTH, _CURVE_HEIGHT, "")
    return f"<p>{picture}<br><small>{markup.text(caption)}</small></p>"


class _Scale:
    """From values to pixels, so that all the figures and marks lie between `start` and `end`."""

    def __init__(self, figures: Sequence[Figure], marks: Sequence[float], start: int, end: int) -> None:
        values = [figure[key] for figure in figures for key in ("mean", "low", "high")]
        known = [value for value in [*values, *marks] if value is not None]
        self._least: float = min(known, default=0)
        self._span: float = max(known, default=0) - self._least
        self._start, self._end = start, end

    def __call__(self, value: float) -> int:
        share = (value - self._least) / self._span if self._span else 0.5
        return round(self._start + (self._end - self._start) * share)
