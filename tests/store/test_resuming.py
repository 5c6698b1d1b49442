import csv
import re
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._base.writing import locked
from cyprus_sim._document.as_csv import csv_text
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import SumsLayout
from cyprus_sim._store import parts
from cyprus_sim._store.spans import Span
from tests.pages import run_page
from tests.store.helpers import BOTS, bot_file, contents, edit_manifest, stored
from tests.tournament.helpers import figures, play

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.mostly_slow
@pytest.mark.parametrize("settings", [{}, {"field": "random"}, {"league": True}, {"rules": "team"}])
def test_a_longer_or_shorter_run_in_a_folder_equals_one_without(tmp_path, settings):
    for hands in (3000, 9000, 8800, 700, 9000):
        expected = figures(play(BOTS, hands=hands, **settings))
        assert figures(stored(tmp_path, hands, **settings)) == expected
        assert figures(cy.load(tmp_path)) == expected
    assert cy.verify(tmp_path, full=True).passed


def test_the_same_call_keeps_the_seed_and_stores_nothing_new(tmp_path):
    first, before = stored(tmp_path, seed=None), contents(tmp_path)
    assert stored(tmp_path, seed=None).to_dict() == first.to_dict() == cy.load(tmp_path).to_dict()
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("other", "named"),
    [
        ({"seed": 2}, "the seed 1 (now 2)"),
        ({"players": 5}, "players 4 (now 5)"),
        ({"bots": BOTS[::-1]}, 'the bots "heavy-first", "random" (now "random", "heavy-first")'),
        ({"field": "random"}, 'the field none (now "random")'),
        ({"hands": None, "matches": 10}, '"hands" (now "matches")'),
        ({"keep_hands": True}, "keep_hands false (now true)"),
    ],
)
def test_other_settings_are_refused_by_name_and_change_nothing(tmp_path, other, named):
    stored(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(cy.InputError, match=re.escape(named)):
        stored(tmp_path, **other)
    assert contents(tmp_path) == before


def test_changed_code_is_refused_and_a_changed_comment_is_not(tmp_path):
    stored(tmp_path / "run", 100, [bot_file(tmp_path)])
    assert stored(tmp_path / "run", 200, [bot_file(tmp_path, top="# A note.", doc="Other.")]).hands == 200
    with pytest.raises(cy.InputError, match='another version of the code of the bot "Mine"'):
        stored(tmp_path / "run", 200, [bot_file(tmp_path, "return views.legal.argmax(axis=-1)")])


@pytest.mark.slow
def test_a_bot_that_cannot_be_exported_resumes_until_the_data_that_it_reads_changes(tmp_path):
    (model := tmp_path / "model").write_text("1")
    body = (
        "return (views.legal * np.arange(1, views.legal.shape[1] + 1) ** float(MODEL.read_text())).argmax(1)"
    )
    mine = bot_file(tmp_path, body, f"import numpy as np\nMODEL = Path({str(model)!r})")
    stored(tmp_path / "run", 100, [mine])
    assert figures(stored(tmp_path / "run", 300, [mine])) == figures(play([mine], hands=300))
    assert cy.verify(tmp_path / "run", trust=True).passed  # from its own file, which the run keeps
    assert cy.verify(tmp_path / "run", bots=[mine]).passed
    model.write_text("-1")
    with pytest.raises(cy.InputError, match="no longer play"):
        stored(tmp_path / "run", 400, [mine])


def test_a_bot_that_fails_at_once_leaves_the_folder_free(tmp_path):
    with pytest.raises(cy.BotError):
        stored(tmp_path / "run", 100, [bot_file(tmp_path, "return 1 / 0")])
    assert stored(tmp_path / "run", 100, [bot_file(tmp_path)]).hands == 100


def test_a_second_run_on_a_folder_is_refused(tmp_path):
    with locked(tmp_path), pytest.raises(cy.InputError, match="another run is using"):
        stored(tmp_path)


@pytest.mark.parametrize("name", ["manifest.json", "summary.json", "win_rates.csv", "ratings.csv", "parts"])
def test_a_users_file_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(cy.InputError, match=name):
        stored(tmp_path)
    (tmp_path / name).rename(tmp_path / "notes.csv")
    stored(tmp_path)
    assert (tmp_path / "notes.csv").read_text() == "mine"


def test_a_comparison_extends_and_loads(tmp_path):
    settings = {"seed": 1, "workers": 1, "progress": False}
    for hands in (300, 50_000, 900):
        kept = cy.compare(*BOTS, hands=hands, out=tmp_path, **settings)
        assert kept.checkpoints.equals(cy.compare(*BOTS, hands=hands, **settings).checkpoints)
        assert cy.load(tmp_path).to_dict() == kept.to_dict()
    with pytest.raises(cy.InputError, match=re.escape("margin 0.1 (now 2.0)")):
        cy.compare(*BOTS, margin=2, out=tmp_path, **settings)
    with pytest.raises(cy.InputError, match="holds a comparison"):
        stored(tmp_path)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    stored(tmp_path)
    edit_manifest(tmp_path, lambda content: content.update(format=3))
    for use in (cy.load, cy.verify, stored):
        with pytest.raises(cy.InputError, match="newer cyprus-sim"):
            use(tmp_path)


def test_a_month_of_jobs_takes_few_parts_and_keeps_every_digit(tmp_path):
    layout, big = SumsLayout(1, 4), 10**30 + 1
    store = parts.Parts(tmp_path, "run", layout)
    for job in range(300):
        sums = Sums.empty(layout)
        sums.deals, sums.values = 1, [big] * len(sums.values)
        store.add(Span(range(job, job + 1), sums, seconds=10_000))
        if job % 3 == 2:
            store.save()
    assert len(list(tmp_path.glob("parts/*"))) < 40
    assert sum(span.sums.values[-1] for span in parts.Parts(tmp_path, "run", layout).spans) == 300 * big


def test_a_bot_named_as_a_formula_stays_text(tmp_path):
    stored(tmp_path, bots=[cy.bot("random")._renamed("=1+1"), "heavy-first"])
    for path in tmp_path.glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)
    assert pd.read_csv(tmp_path / "win_rates.csv").bot[0] == "'=1+1"
    table = pd.DataFrame({"@a": [" -x", "é"], "n": [-1.5, None]})
    assert csv_text(table) == '\ufeff"\'@a","n"\n"\' -x",-1.5\n"é",""\n'


@pytest.mark.parametrize("length", [{"hands": 30_000}, {"hands": None, "matches": 200}])
def test_kept_hands_add_up_to_the_tables(tmp_path, length):
    result = stored(tmp_path, field="random", keep_hands=True, **length)
    rows = pd.read_parquet(tmp_path / "hands")
    assert len(rows) == 4 * result.hands == len(rows.drop_duplicates(["game", "hand", "seat"]))
    assert (rows.game == rows.deal * 8 + rows.seating).all()
    assert rows.ends_game.sum() == 4 * (result.matches or result.hands)
    for bot in result.to_dict()["bots"]:
        own = rows[(rows.bot == bot["name"]) & ~rows.is_field]
        assert own.win.mean() == pytest.approx(bot["hand_win_rate"]["mean"])
        assert own.points.mean() == pytest.approx(bot["points_per_hand"]["mean"])
        assert own[own.opened].win.mean() == pytest.approx(bot["opener_win_rate"]["mean"])


def test_kept_hands_need_a_folder():
    with pytest.raises(cy.InputError, match="--out"):
        play(BOTS, keep_hands=True)


def test_the_samples_load_and_replay():
    assert cy.load(SAMPLES / "tournament-v1").hands == 80
    assert len(pd.read_parquet(SAMPLES / "tournament-v1" / "hands")) == 320
    assert cy.load(SAMPLES / "comparison-v1").verdict == "a"
    assert isinstance(cy.load(SAMPLES / "tuning-v1"), cy.Tuning)
    for name in ("tournament-v1", "comparison-v1"):
        assert cy.verify(SAMPLES / name, full=True).differences == []


def test_the_page_on_runs_runs(tmp_path, monkeypatch):
    assert len(run_page("guides/runs.md", tmp_path, monkeypatch)["hands"]) == 40_000
