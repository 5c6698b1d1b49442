"""The terminal's tables as HTML, and small pictures of intervals to go in them."""

from collections.abc import Sequence

from cyprus_sim._base import markup
from cyprus_sim._base.markup import LEFT, text
from cyprus_sim._document.as_text import Table
from cyprus_sim._document.colors import GREY
from cyprus_sim._document.figures import Figure

_WIDTH, _ROW, _EDGE = 160, 16, 5  # pixels
_CURVE_WIDTH, _CURVE_HEIGHT = 320, 72


def html_table(table: Table, pictures: Sequence[str] = (), heading: str = "") -> str:
    """Any `pictures`, one for each row, stand beside the labels under `heading`."""
    headings = "".join(f"<th>{'<br>'.join(map(text, lines))}</th>" for lines, _ in table.columns)
    over_pictures = f'<th style="text-align:center">{text(heading)}</th>' if pictures else ""
    rows = []
    for row, label in enumerate(table.labels):
        cells = [*pictures[row : row + 1], *(_unbroken(column[row]) for _, column in table.columns)]
        name = text(label).replace("  ", "\N{EM SPACE}")
        rows.append(f"<tr><th {LEFT}>{name}</th>{''.join(f'<td>{each}</td>' for each in cells)}</tr>")
    head = f"<thead><tr><th {LEFT}>{text(table.corner)}</th>{over_pictures}{headings}</tr></thead>"
    body = f"<tbody>{''.join(rows)}</tbody>"
    return f'{markup.paragraph(table.title)}<table style="margin-left:0">{head}{body}</table>'


def _unbroken(cell: str) -> str:
    return text(cell.strip()).replace(" ", "\N{NO-BREAK SPACE}")


def interval_pictures(
    figures: Sequence[Figure], colors: Sequence[str], marks: Sequence[float] | None = None
) -> list[str]:
    """A dot and a bar for each figure, all on one scale, with a line at its mark."""
    scale = _Scale(figures, marks or (), _EDGE, _WIDTH - _EDGE)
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


def curve_picture(figures: Sequence[Figure], color: str, mark: float, caption: str) -> str:
    """The figures in turn, in the band of their intervals, with a line at `mark`. Nothing for just one."""
    if len(figures) < 2:
        return ""
    scale = _Scale(figures, [mark], _CURVE_HEIGHT - 2, 2)

    def course(key: str) -> list[str]:
        places = ((_CURVE_WIDTH * step // (len(figures) - 1), each[key]) for step, each in enumerate(figures))
        return [f"{x},{scale(value)}" for x, value in places if value is not None]

    shapes = (
        f"<polygon points='{' '.join(course('low') + course('high')[::-1])}' fill='{color}' opacity='.3'/>"
        f"<path d='M0,{scale(mark)}h{_CURVE_WIDTH}' stroke='{GREY}' stroke-dasharray='4 3'/>"
        f"<polyline points='{' '.join(course('mean'))}' fill='none' stroke='{color}' stroke-width='2'/>"
    )
    return (
        f"<p>{markup.picture(shapes, _CURVE_WIDTH, _CURVE_HEIGHT, '')}<br><small>{text(caption)}</small></p>"
    )


class _Scale:
    """From values to pixels, so that all the figures and marks lie between `start` and `end`."""

    def __init__(self, figures: Sequence[Figure], marks: Sequence[float], start: int, end: int) -> None:
        values = [
            value for each in figures for key in ("mean", "low", "high") if (value := each[key]) is not None
        ]
        self._least, self._most = min([*values, *marks], default=0), max([*values, *marks], default=0)
        self._start, self._end = start, end

    def __call__(self, value: float) -> int:
        span = self._most - self._least
        return round(
            self._start + (self._end - self._start) * ((value - self._least) / span if span else 0.5)
        )
