"""The plainest plot, which a brief report has for every kind of result: a bar for each of a few figures."""

from collections.abc import Sequence
from typing import NamedTuple

from cyprus_sim._document import canvas
from cyprus_sim._document.figures import Figure, decimals, margin, number, with_margin
from cyprus_sim._document.labels import labels, wrapped
from cyprus_sim._stats.objective import PERCENT

MOST_BARS = 24

_LONGEST_LABEL = 80
_ROW = 0.34  # inches


class Bars(NamedTuple):
    title: str
    axis: str  # its label
    labels: Sequence[str]
    figures: Sequence[Figure]
    colors: Sequence[str]
    even_shares: Sequence[float] = ()  # by bar: what each of equal players would win
    scale: float = PERCENT

    def draw(self, ax: "canvas.Axes") -> None:
        figures = self.figures[:MOST_BARS]
        rows = range(len(figures))
        mean, low, high = canvas.figure_arrays(figures, self.scale)
        ax.barh(rows, mean, 0.62, color=self.colors[:MOST_BARS])
        ax.hlines(rows, low, high, color="black", linewidth=1.2)
        places = min(max(decimals(figures, self.scale), 1), 2 if any(map(margin, figures)) else 1)
        for row, figure in enumerate(figures):
            bare = number(figure["mean"], places, self.scale)
            canvas.note_row(ax, row, with_margin(figure, self.scale, places) if margin(figure) else bare)
        for row, share in zip(rows, self.even_shares, strict=False):
            ax.plot([self.scale * share] * 2, [row - 0.5, row + 0.5], "--", color="black", linewidth=1.1)
        ax.set_yticks(rows, labels(self.labels[:MOST_BARS], _LONGEST_LABEL))
        ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=self.axis)
        ax.tick_params(axis="y", length=0)
        lines = [wrapped(self.title)]
        if len(self.figures) > MOST_BARS:
            lines.append(f"The first {MOST_BARS} of {len(self.figures):,}")
        if self.even_shares:
            lines.append("The dashed line is an even share")
        canvas.finish(ax, "\n".join(lines), "x", 4.4, max(1.0, _ROW * len(rows)))
