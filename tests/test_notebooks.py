"""The notebooks run in a real kernel, give their saved outputs, and bear out their prose."""

import json
import re
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
# What each one's prose says of its plots, and of outputs that are tagged "varies".
CLAIMS = {
    "1-comparing-strategies": """
seats = result.win_rates_by_distance.set_index(["bot", "distance"])
assert seats.loc[("random", 0), "low"] > seats.loc["tuned", "high"][1:].max()
for row in league.league.query("figure == 'win_rate'").itertuples():
    assert (row.low > league.par) == (bots.index(row.bot) > bots.index(row.field))
leads = sizes.assign(lead=sizes.low - sizes.par).pivot(index="players", columns="bot", values="lead")
assert (leads > 0).all(axis=None) and (leads.loc[4] > 2 * leads.drop(4).max()).all()
assert "Ways to play Cyprus" in page.read_text(encoding="utf-8")
""",
    "2-writing-and-tuning-a-bot": """
cells = grid.set_index(["double", "follow"])
assert cells.low[10, 6] > max(cells.high[0, 6], cells.high[10, 0])
assert fit.held_out.low[2] > 0
rates = final.win_rates.set_index("bot")["mean"]
assert abs(rates["follower-tuned"] - rates["textbook"]) < 0.006 < rates["tuned"] - rates["follower-tuned"]
""",
    "3-exploring-hands-with-pandas": """
assert max(replay.to_game().points) == hands["points"].max()
low, high = sorted(result.scoring.query("figure == 'points_per_win'")["mean"])
assert high < 1.05 * low
""",
    "4-which-hands-win": """
def rises(rows):
    return (rows.low.to_numpy()[1:] > rows.high.to_numpy()[:-1]).all()
assert rises(by_doubles.table[4::-1]) and rises(by_pips.table.query("count > 5000"))
both = by_both.table.set_index("pips_held")
openers, others = both[both.opens], both[~both.opens]
assert openers["mean"]["[40, 50)":"[90, 100)"].between(0.3, 0.34).all() and others["mean"].max() < 1 / 6
assert rises(others["[20, 30)":"[80, 90)"][1:-1])
backed = leads.table.set_index("backing")
assert backed.low[0] > backed.high.loc[1:].max()
assert round(100 * against_barest.difference["low"], 2) == -0.02 and against_highest.verdict == "a"
assert (gaps.low > 0).all() and round(100 * gaps["mean"].iloc[0]) == 2 and gaps.low.iloc[-1] > 0.03
""",
}
PROGRESS = """
import sys
sys.modules["ipywidgets"] = None
from cyprus_sim._base import progress
progress._SECONDS_BEFORE_A_CELL_SHOWS_IT = {seconds}
print("before")
try:
    with progress.Progress(4000, "hands") as bar:
        bar.advance(1000)
        {ending}
except KeyboardInterrupt:
    pass
"""


class Client(NotebookClient):
    """It also keeps all that was ever displayed."""

    displayed = ""

    def process_message(self, message, *place):
        self.displayed += message["content"].get("data", {}).get("text/plain", "")
        return super().process_message(message, *place)


def execute(notebook, folder):
    client = Client(notebook, timeout=900, resources={"metadata": {"path": str(folder)}})
    client.km = client.create_kernel_manager()
    client.km.kernel_spec.argv[0] = sys.executable  # not that of a kernel which the user has installed
    client.execute(cleanup_kc=True)
    return client


def shown(cell):
    """Each output's words; of a plot, only that it is one."""
    bundles = [output.data for output in cell.outputs if output.get("data")]
    return ["plot" if "image/png" in each else each["text/plain"].split() for each in bundles]


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_gives_its_saved_outputs(path, tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # these runs are too short to repay starting workers
    saved, fresh = nbformat.read(path, 4), nbformat.read(path, 4)
    fresh.cells.append(nbformat.v4.new_code_cell(CLAIMS[path.stem]))
    execute(fresh, tmp_path)
    for before, now in zip(saved.cells, fresh.cells, strict=False):
        if before.cell_type == "code":
            assert len(shown(now)) == len(before.outputs) <= 1, now.source
            assert "varies" in before.metadata.get("tags", []) or shown(now) == shown(before), now.source
    assert {each.name for each in tmp_path.iterdir()} <= {"runs"}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_small_and_names_no_machine(path):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.data.pop("image/png", None)
    assert path.stat().st_size < 300_000
    assert not re.search(r"/(home|Users|root|tmp|work)/|site-packages", json.dumps(notebook))


def test_progress_shows_without_widgets_and_leaves_nothing_behind(tmp_path):
    cases = [(0, "pass"), (0, "raise KeyboardInterrupt"), (10**6, "pass")]
    cells = [nbformat.v4.new_code_cell(PROGRESS.format(seconds=s, ending=e)) for s, e in cases]
    client = execute(nbformat.v4.new_notebook(cells=cells), tmp_path)
    assert client.displayed.count("25%") == 2
    for cell in client.nb.cells:
        assert [each.get("text") or each.data for each in cell.outputs if each.get("data", True)] == [
            "before\n"
        ]
    assert len(client.nb.cells[-1].outputs) == 1
