"""Stored code needs trust, and a replay that may differ from its run says so."""

import warnings

import pytest

import cyprus_sim as cy
from cyprus_sim._replay import stored_game
from cyprus_sim._store import stored_bot as stored_bots
from tests.cli.conftest import cyprus  # noqa: F401
from tests.store.helpers import bot_file
from tests.tournament.helpers import play

pytestmark = pytest.mark.filterwarnings("error:the run was made", "error:hand .* is not the one")


def test_stored_code_runs_only_with_trust(cyprus, tmp_path):  # noqa: F811
    mine = bot_file(tmp_path, body=f"Path({str(tmp_path / 'ran')!r}).touch(); return views.legal.argmax(1)")
    play([mine, "random"], hands=4, out="run")
    (tmp_path / "ran").unlink()
    assert "--trust" in cyprus("replay run 1").error
    assert not (tmp_path / "ran").exists()
    trusted, given = cyprus("replay run 1 --trust"), cyprus(f"replay run 1 --bot {mine}")
    assert (trusted.status, trusted.out, trusted.err) == (0, given.out, "")


def test_a_bot_that_has_changed_is_pointed_out(tmp_path):
    play([bot_file(tmp_path), "random"], hands=4, out=tmp_path / "run", keep_hands=True)
    (tmp_path / "new").mkdir()
    changed = bot_file(tmp_path / "new", body="return views.best(-views.legal.cumsum(1)[:, ::-1])")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cy.replay(tmp_path / "run", 1, bots=changed)
    first, second = (str(each.message) for each in caught)
    assert "another version of the code of the bot" in first
    assert "hand 0 of game 1 is not the one that the run kept" in second


def test_a_change_in_a_built_in_bot_or_in_the_dealing_is_pointed_out(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(stored_game, "DEALING_VERSION", 99)
        with pytest.warns(UserWarning, match=r"the dealing of version \d+ \(now 99\)"):
            cy.replay(run, 0)
    monkeypatch.setattr(stored_bots, "fingerprint", lambda bot: "other")
    with pytest.warns(UserWarning, match='of the bot "(heavy-first|random)", so this may not be the hand'):
        cy.replay(run, 0)
