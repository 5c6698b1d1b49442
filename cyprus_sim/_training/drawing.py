"""The plot of a training."""

from cyprus_sim._document import canvas
from cyprus_sim._document.figures import Summary
from cyprus_sim._held_out.drawing import curve


def training(ax: "canvas.Axes", summary: Summary) -> "canvas.Axes":
    return curve(ax, summary, "Training", "test deals")
