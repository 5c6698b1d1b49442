"""A bot's source and helper modules, and whose code they are."""

import pickle
import sys
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._base.origins import is_users
from cyprus_sim._base.progress import Progress
from cyprus_sim._bots.packing import pack
from tests.snapshot.helpers import heavy, light, rate, write
from tests.tournament.helpers import play

LATE = """
    class Late:
        def choose(self, views):
            import aid
            return views.best(aid.WEIGHT * views.actions.pips)
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_two_bots_each_import_their_own_module_of_one_name(tmp_path, workers):
    for folder, weight in (("old", 1), ("new", -1)):
        write(tmp_path / folder / "aid.py", f"WEIGHT = {weight}")
    files = [write(tmp_path / folder / "mine.py", LATE) for folder in ("old", "new")]
    result = play(files, field="heavy-first", hands=4000, workers=workers, out=tmp_path / "run")
    assert list(result.win_rates["mean"]) == [heavy(), light()]
    assert "aid" not in sys.modules
    assert cy.verify(tmp_path / "run", bots=files[::-1], workers=1).passed
    for folder in ("old", "new"):
        (tmp_path / folder / "aid.py").unlink()
    assert cy.verify(tmp_path / "run", trust=True, workers=1).passed


def test_of_two_versions_of_one_name_only_the_given_one_is_replaced(tmp_path):
    text = "def mine(view, move):\n    return {}move.pips"
    files = [
        write(tmp_path / name, text.format(sign)) + ":mine" for name, sign in [("a.py", ""), ("b.py", "-")]
    ]
    play(files, field="heavy-first", hands=800, out=tmp_path / "run")
    assert cy.verify(tmp_path / "run", bots=files[1:], trust=True, workers=1).passed
    with pytest.raises(cy.InputError, match="--trust"):
        cy.verify(tmp_path / "run", bots=files[1:], workers=1)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_pickled_model_finds_its_class_beside_the_bot(tmp_path, workers):
    write(tmp_path / "nets" / "network.py", "class Net:\n    weight = -1.0")
    (tmp_path / "net.pkl").write_bytes(b"cnets.network\nNet\n)R.")
    text = """
        import pickle, pathlib
        from nets import network

        class Mine:
            def __init__(self):
                self.net = pickle.loads(pathlib.Path(__file__).with_name("net.pkl").read_bytes())
                assert isinstance(self.net, network.Net)

            def choose(self, views):
                return views.best(self.net.weight * views.actions.pips)
    """
    assert rate(write(tmp_path / "mine.py", text), workers=workers) == light()


@pytest.mark.mostly_slow
@pytest.mark.parametrize("name", ["tabnanny", "cyprus_sim_aid"])
def test_a_helper_is_the_users_whatever_its_name(tmp_path, name):
    mine = write(tmp_path / "mine.py", f"import {name}\ndef mine(view, move): return {name}.worth(move)")
    for sign, expected in (("", heavy()), ("-", light())):
        write(tmp_path / f"{name}.py", f"def worth(move): return {sign}move.pips")
        assert rate(f"{mine}:mine", workers=2) == expected


def test_a_bots_file_shares_the_callers_module_only_until_that_is_edited(tmp_path, importing):
    write(tmp_path / "aid.py", "WEIGHT = 1")
    mine = write(tmp_path / "mine.py", "import aid\ndef mine(view, move): return aid.WEIGHT * move.pips")
    aid = importing("aid")
    aid.WEIGHT = -1
    assert rate(f"{mine}:mine") == light()
    write(tmp_path / "aid.py", "WEIGHT = 2")
    assert rate(f"{mine}:mine") == heavy()
    assert sys.modules["aid"] is aid


def test_a_library_on_the_path_is_known_by_its_record(tmp_path, importing):
    for name in ("installed_here", "written_here"):
        write(tmp_path / name / "__init__.py", "def worth(): return 'the code itself'")
    write(tmp_path / "installed_here-1.0.dist-info" / "RECORD", "installed_here/__init__.py,,\n")
    library, own = importing("installed_here"), importing("written_here")
    assert (is_users(library), is_users(own)) == (False, True)
    assert b"the code itself" not in pack(library.worth)
    assert b"the code itself" in pack(own.worth)


@pytest.mark.slow
def test_a_worker_refuses_a_library_that_the_caller_has_changed(tmp_path, importing):
    write(tmp_path / "changed_library.py", "WEIGHT = 1")
    write(tmp_path / "changed_library-1.0.dist-info" / "RECORD", "changed_library.py,,\n")
    library = importing("changed_library")
    library.WEIGHT = -1
    with pytest.raises(cy.InputError, match="other code or constants from an installed package"):
        rate(lambda view, move: library.WEIGHT * move.pips, workers=2)


def test_a_module_with_a_generator_still_travels_with_its_other_values(tmp_path, importing):
    write(tmp_path / "locked.py", "SESSION, WEIGHT = (each for each in ()), 1")
    locked = importing("locked")
    locked.WEIGHT = -1
    assert rate(lambda view, move: locked.WEIGHT * move.pips, workers=2) == light()


def test_a_bot_that_cannot_travel_is_refused_in_one_line():
    class Reading:
        def __init__(self):
            self.lines = (line for line in ())

        def choose(self, views):
            return views.best(views.actions.pips)

    with pytest.raises(cy.InputError, match=r"cannot be sent.*workers=1"):
        rate(Reading(), workers=2)
    with pytest.raises(pickle.PicklingError, match="cannot be sent"):
        pickle.dumps(cy.bot(Reading()))


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_quotes_the_line_that_was_loaded(tmp_path, workers):
    mine = write(tmp_path / "mine.py", "def mine(view, move):\n    return 1 // (move.pips - 6)")
    bot = cy.bot(f"{mine}:mine")
    write(tmp_path / "mine.py", "# Something\n# else")
    with pytest.raises(cy.BotError, match=r"mine.py, line 2 \(`return 1 // \(move.pips - 6\)`\)"):
        rate(bot, workers=workers)


def test_a_tuning_keeps_the_bot_whose_file_is_edited_meanwhile(tmp_path, monkeypatch):
    text = "def mine(view, move, bonus=3.0):\n    return move.pips + bonus * move.is_double"
    mine = write(tmp_path / "mine.py", text)
    monkeypatch.setattr(Progress, "advance", lambda *_: Path(mine).write_text("# Gone"))
    cy.tune(f"{mine}:mine", hands=30_000, seed=1, workers=1, out=tmp_path / "fit")
    assert "bonus * move.is_double" in (tmp_path / "fit" / "bot.py").read_text()


def test_a_bot_compiles_from_the_source_that_it_had_when_it_was_imported(tmp_path, importing):
    text = """
        import cyprus_sim as cy

        def held(view):
            return sum(tile.pips for tile in view.held)

        @cy.strategy
        def mine(view, move):
            return move.pips + held(view)
    """
    write(tmp_path / "imported.py", text)
    bot = importing("imported").mine
    write(tmp_path / "imported.py", "# Gone")
    assert rate(bot, workers=2) == heavy()  # a `SlowBotWarning` would be an error
