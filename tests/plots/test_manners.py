"""Legible with any input, and no surprises for the rest of a program."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.colors import to_rgb

import cyprus_sim as cy
from cyprus_sim import plots
from cyprus_sim._document.colors import BUILT_IN, OTHERS, colors
from cyprus_sim._document.labels import labels
from tests.pages import run_page
from tests.plots.conftest import ODD_NAMES, QUIET

CASES = [
    *itertools.product(["win_rates", "seats", "points", "league"], ["odd", "tiny"]),
    *itertools.product(["win_rates", "seats"], ["crowd"]),
    ("sweep", "grid"),
    ("tuning", "fit"),
    ("comparison", "duel"),
]
# Machado, Oliveira and Fernandes (2009): protanopia and deuteranopia, on linear RGB.
DICHROMACIES = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


def words(ax):
    """Every text that is shown, apart from slanted ones."""
    ticks = [
        tick.label1
        for axis in (ax.xaxis, ax.yaxis)
        for tick in axis.get_major_ticks()
        if min(axis.get_view_interval()) <= tick.get_loc() <= max(axis.get_view_interval())
    ]
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    texts = [ax._left_title, ax.xaxis.label, ax.yaxis.label, *ticks, *ax.texts, *legend]
    return [each for each in texts if each.get_text() and each.get_rotation() % 90 == 0]


def assert_legible(ax):
    ax.figure.draw_without_rendering()
    whole, page = ax.get_tightbbox(), ax.figure.bbox.padded(1)
    assert page.contains(*whole.min)
    assert page.contains(*whole.max)
    boxes = [(each.get_text(), each.get_window_extent().padded(-0.5)) for each in words(ax)]
    assert [(a, b) for (a, one), (b, other) in itertools.combinations(boxes, 2) if one.overlaps(other)] == []
    assert ax.get_xlabel()
    assert ax.get_ylabel()


@pytest.mark.mostly_slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("plot", "thing"), CASES)
def test_nothing_is_clipped_or_overlaps(plot, thing, request):
    thing, settings = request.getfixturevalue(thing), dict(matplotlib.rcParams)
    ax = getattr(plots, plot)(thing)
    assert_legible(ax)
    assert ax is plt.gca()
    assert dict(matplotlib.rcParams) == settings


def test_a_comparison_without_an_interval_says_so():
    ax = plots.comparison(cy.compare("heavy-first", "random", hands=4, **QUIET))
    assert "too few deals" in ax.get_title("left")
    assert_legible(ax)


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_given_axes_are_used_and_their_figure_keeps_its_size(league, layout):
    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4), layout=layout)
    assert (plots.win_rates(league, ax=left), plots.league(league, ax=right)) == (left, right)
    assert (plt.get_fignums(), list(figure.get_size_inches())) == ([figure.number], [11, 4])
    assert_legible(left)
    assert_legible(right)


def test_margins_that_a_user_has_set_are_kept(league):
    figure, ax = plt.subplots()
    figure.subplots_adjust(left=0.4)
    assert plots.win_rates(league, ax=ax).get_position().x0 == 0.4


def test_names_are_shown_as_typed(odd, tmp_path):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        plots.seats(odd).figure.savefig(tmp_path / "seats.svg")
    svg = (tmp_path / "seats.svg").read_text(encoding="utf-8")
    for name in ("_hidden<", r"$x^$ or \$5<", "&lt;script&gt;alert(1)", "long-one-name", "long-two-name"):
        assert name in svg


def test_labels_are_short_and_never_alike():
    names = [
        *ODD_NAMES,
        "a\nb",
        "a b",
        *(f"{'x' * 30}{a}{'x' * 30}{b}{'x' * 30}" for a in "12" for b in "12"),
    ]
    assert len(set(labels(names))) == len(names)
    assert max(map(len, labels(names))) < 40


def test_no_two_bots_share_a_colour_and_built_in_ones_keep_theirs():
    names = [*(f"bot {number}" for number in range(64)), *BUILT_IN]
    assert len(set(colors(names).values())) == len(names)
    assert colors(names) == colors(reversed(names))
    assert colors(names).items() >= BUILT_IN.items()


def test_every_built_in_bot_has_a_colour_of_its_own():
    files = (Path(__file__).parents[2] / "strategies").glob("[a-z]*.*")
    assert {file.stem.replace("_", "-") for file in files} == set(BUILT_IN)


@pytest.mark.parametrize("sight", [np.eye(3), *DICHROMACIES])
def test_colours_stay_apart_for_the_colour_blind(sight):
    linear = np.array([to_rgb(each) for each in [*BUILT_IN.values(), *OTHERS]]) ** 2.2
    seen = 255 * np.clip(linear @ np.transpose(sight), 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 20


@pytest.mark.parametrize(
    ("call", "way_out"),
    [
        (lambda result, _: plots.win_rates("runs/one"), "what cy.load reads"),
        (lambda result, _: plots.seats(result.win_rates), "the result itself"),
        (lambda result, _: plots.tuning(result), "use plots.win_rates"),
        (lambda result, _: plots.league(result), "league=True"),
        (lambda result, _: plots.points(result, ax=[1, 2]), "one matplotlib Axes"),
        (lambda result, _: plots.color(cy.bot("random")), "its .name"),
        (lambda _, grid: plots.sweep(grid, "player"), 'did you mean "players"'),
        (lambda _, grid: plots.sweep(grid, ["players"]), "unknown column"),
        (lambda _, grid: plots.sweep(grid[:0]), "no rows"),
        (lambda _, grid: plots.sweep(grid.drop(columns="low")), "no column low"),
        (lambda _, grid: plots.sweep(grid.assign(low="few")), "must be numbers"),
        (lambda _, grid: plots.sweep(grid.assign(mean=17)), "percent=False"),
        (lambda _, grid: plots.sweep(grid.drop(columns="par"), against_par=True), "needs a par"),
        (lambda _, grid: plots.sweep(grid.drop(columns="weight")), "several rows"),
        (lambda _, grid: plots.sweep(grid.rename(columns={"se": "low"})), "two columns"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_figure(call, way_out, crowd, grid):
    with pytest.raises(cy.InputError, match=way_out) as caught:
        call(crowd, grid)
    assert ("\n" in str(caught.value), plt.get_fignums()) == (False, [])


@pytest.mark.slow
def test_a_script_needs_no_display_and_imports_matplotlib_only_to_plot(tmp_path):
    script = (
        "import sys, cyprus_sim as cy\n"
        "print(cy.plots.color('mine'))\n"
        "result = cy.tournament(['heavy-first', 'random'], hands=100, progress=False)\n"
        "result._repr_html_()\n"
        "assert 'matplotlib' not in sys.modules\n"
        "cy.plots.win_rates(result).figure.savefig('rates.png')\n"
    )
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "MPLBACKEND"}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.stdout.strip() == plots.color("mine")
    assert (tmp_path / "rates.png").exists(), done.stderr


def test_the_drawing_modules_import_neither_matplotlib_nor_pandas():
    script = (
        "import sys, cyprus_sim._compare.drawing, cyprus_sim._tuning.drawing\n"
        "from cyprus_sim._tournament.drawing import league, points, rates\n"
        "assert 'pandas' not in sys.modules\n"
        "import cyprus_sim._sweep.drawing\n"
        "assert 'matplotlib' not in sys.modules\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    run_page("guides/notebooks.md", tmp_path, monkeypatch)
    assert (tmp_path / "rates.pdf").exists()
