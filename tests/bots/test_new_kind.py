"""A new kind of bot is one class, and one line in the table of readers."""

import io
import json
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots import finding
from cyprus_sim._bots.export import export
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.readers import READERS
from tests.bots.helpers import assert_compiled_as_in_python
from tests.bots.test_choosing import positions, row_by_row

QUIET = {"seed": 1, "workers": 1, "progress": False}
WORTHS = np.arange(100.0).reshape(10, 10) * 7 % 11


def _look_up(view, move, worths=None, per_pip=0.0):
    return worths[move.covers, move.exposes] + per_pip * move.pips


class TableBot(FunctionBot):
    _suffix = ".npz"

    def __init__(self, name, worths, per_pip):
        super().__init__(_look_up, name)
        self._defaults = {"worths": worths, "per_pip": float(per_pip)}
        self._home = None  # as if its code were the package's

    @classmethod
    def read(cls, path):
        with np.load(path) as arrays:
            return cls(Path(path).stem, **arrays)

    def _content(self):
        stream = io.BytesIO()
        np.savez(stream, **self.parameters)
        return stream.getvalue()


@pytest.fixture(autouse=True)
def _new_kind(monkeypatch, tmp_path):
    monkeypatch.setitem(READERS, ".npz", TableBot.read)
    monkeypatch.chdir(tmp_path)
    save("table.npz", WORTHS)


def save(name, worths):
    np.savez(name, worths=worths, per_pip=0.0)


def run(bot="table.npz", hands=400, **options):
    return cy.tournament([bot], field="random", hands=hands, **QUIET | options)


def test_it_plays_in_lanes_and_in_workers():
    assert_compiled_as_in_python("table.npz")
    assert cy.bot("table.npz")._entrant(cy.Rules()).not_in_lanes is None
    assert run(workers=2)._sums == run()._sums


def test_it_chooses_for_a_batch_by_its_compiled_code(monkeypatch):
    bot, views = cy.bot("table.npz"), positions()
    expected = row_by_row(bot, views)
    monkeypatch.setattr(TableBot, "_choose", None)
    assert bot.choose(views).tolist() == expected


def test_it_is_exported_as_bytes_with_its_parameters():
    suffix, content = export(cy.bot("table.npz(per_pip=2)"))
    Path(f"a(1){suffix}").write_bytes(content)
    assert run("a(1).npz")._sums == run("table.npz(per_pip=2)")._sums != run()._sums


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["table.npz", "table.npz(per_pip=2)"])
def test_a_stored_run_resumes_and_needs_neither_trust_nor_the_original(name):
    run(name, out="run")
    assert run(name, hands=800, out="run")._sums == run(name, hands=800)._sums
    Path("table.npz").unlink()
    assert cy.verify("run", full=True, workers=1).passed
    cy.replay("run", 3)
    assert "bot.npz" in cy.report("run", "report.md").read_text("utf-8")


def test_a_run_refuses_an_edited_copy():
    run(out="run")
    save("table.npz", WORTHS.T)
    with pytest.raises(cy.InputError, match=r'bot\.npz, which has changed, in the bot "table"'):
        run(out="run")


def test_a_damaged_copy_is_not_read():
    run(out="run")
    save(next(Path("run/files").iterdir()), WORTHS.T)
    with pytest.raises(cy.InputError, match="has changed; restore it"):
        cy.replay("run", 3)


def test_a_release_without_the_kind_says_so(monkeypatch):
    run(out="run")
    monkeypatch.delitem(READERS, ".npz")
    with pytest.raises(cy.InputError, match="this release cannot read"):
        cy.replay("run", 3)


def test_an_edited_copy_does_not_pass_for_the_built_in_one(monkeypatch):
    files = finding.built_in_files() | {"table": Path("table.npz")}
    monkeypatch.setattr(finding, "built_in_files", lambda: files)
    edited = TableBot("table", WORTHS + np.eye(10) * 1e-12, 0.0)
    assert finding.impostors([cy.bot("table"), cy.bot("table(per_pip=1)")]) == set()
    assert finding.impostors([edited]) == {"table"}


def test_it_is_tuned_into_a_file_of_its_kind():
    tuning = cy.tune("table.npz", hands=20_000, out="fit", **QUIET)
    assert json.loads(Path("fit/tuning.json").read_text())["outcome"]["file"] == "bot.npz"
    assert cy.load("fit").bot._has_data_of(tuning.bot)
    with pytest.raises(cy.InputError, match=r"fit is not a bot; name the bot's file, fit.bot\.npz"):
        cy.bot("fit")
