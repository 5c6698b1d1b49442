"""Ways in which researchers write bots, each of which must play the same wherever it runs."""

import os
import pickle
import sys
import types
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._base.progress import Progress
from tests.snapshot.helpers import heavy, light, python, rate, write
from tests.tournament.helpers import play

pytestmark = pytest.mark.filterwarnings("ignore::cyprus_sim.SlowBotWarning")
TUNING = {"hands": 3000, "seed": 1, "workers": 1, "progress": False, "out": "fit"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def batch(path, weight, top=""):
    """A bot's file. It plays as `heavy-first` if the expression `weight` is positive."""
    text = f"""import numpy as np
{top}
class Mine:
    def __init__(self, scale=1.0):
        self.weight = {weight}
    def choose(self, views):
        return views.best(self.weight * views.actions.pips)
"""
    return write(Path(path), text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("top", "weight"),
    [
        ("import threading, types\nM = types.SimpleNamespace(lock=threading.Lock())", "M.weight"),
        ("import functools\n@functools.singledispatch\ndef read(x): return WEIGHT", "read(1)"),
        ("import functools\n@functools.cache\ndef read(): return WEIGHT", "read()"),
        ("", "globals().get('WEIGHT')"),
        ("import importlib", "importlib.import_module('habit').WEIGHT"),
        ("class Term:\n    w = 1\nclass Other(Term):\n    w = -1", "sum(t.w for t in Term.__subclasses__())"),
        ("A = np.ones(3)\nB = A[1:]", "A.fill(-1) or B[0]"),
    ],
    ids=["lock", "singledispatch", "cache", "globals", "import_module", "subclasses", "view"],
)
def test_a_worker_plays_with_what_was_set_after_the_import(top, weight, importing):
    batch("habit.py", weight, f"WEIGHT = 1\n{top}")
    habit = importing("habit")
    habit.WEIGHT = getattr(habit, "M", types.SimpleNamespace()).weight = -1
    assert [rate(habit.Mine, workers=workers) for workers in (1, 2)] == [light()] * 2


def test_a_global_that_a_worker_must_import_afresh_is_warned_of(importing):
    batch("habit.py", "len([SESSION])", "SESSION = (each for each in ())")
    with pytest.warns(UserWarning, match=r"habit\.SESSION cannot be sent"):
        assert rate(importing("habit").Mine, workers=2) == heavy()


def test_the_class_of_a_pickled_model_is_the_callers(importing):
    write(Path("net.py"), "class Net:\n    def weight(self): return -1")
    Path("net.pkl").write_bytes(pickle.dumps(importing("net").Net()))
    batch("habit.py", "pickle.loads(open('net.pkl', 'rb').read()).weight()", "import pickle")
    assert rate("habit.py", out="run") == light()
    write(Path("net.py"), "class Net:\n    def weight(self): return -2")
    with pytest.raises(cy.InputError, match=r"net\.py, which has changed"):
        rate("habit.py", out="run")
    write(Path("net.py"), "class Net:\n    def weight(self): return 1")
    assert rate(importing("habit").Mine, workers=2) == light()


@pytest.mark.slow
def test_a_model_that_was_pickled_from_a_script_reaches_workers(tmp_path):
    batch("script.py", "pickle.load(open('net.pkl', 'rb')).weight", "import pickle, cyprus_sim as cy")
    ending = """
class Net:
    weight = 1
with open("net.pkl", "wb") as file:
    pickle.dump(Net(), file)
print(cy.tournament([Mine], field="heavy-first", hands=40, workers=2).win_rates["mean"][0])
"""
    assert python(tmp_path, Path("script.py").read_text() + ending) == "0.25\n"


@pytest.mark.parametrize(
    ("weight", "fault"),
    [
        ("np.load(max(glob.glob('*.npy')))", r"now reads 2\.npy"),
        ("np.memmap('raw', 'f8')[0]", "raw has changed"),
    ],
)
def test_a_bot_that_would_take_up_a_newer_checkpoint_ends_the_run(weight, fault, monkeypatch):
    np.save("1.npy", 1.0)
    np.ones(1).tofile("raw")
    monkeypatch.setattr(Progress, "advance", lambda *_: (np.save("2.npy", -1.0), np.zeros(1).tofile("raw")))
    with pytest.raises(cy.InputError, match=fault):
        rate(batch("mine.py", weight, "import glob"))


@pytest.mark.parametrize(
    ("top", "weight"),
    [
        (
            "import contextlib\ndef read():\n    with contextlib.chdir(ROOT): return np.load('weight.npy')",
            "read()",
        ),
        ("import sys\nsys.path.append(str(ROOT))\nimport net", "net.WEIGHT"),
    ],
    ids=["changing folder", "adding to the path"],
)
def test_two_checkouts_each_play_their_own_model(top, weight):
    files, path = [], list(sys.path)
    for root, sign in (("old", 1), ("new", -1)):
        write(Path(root, "net.py"), f"WEIGHT = {sign}")
        np.save(f"{root}/weight.npy", sign)
        files.append(batch(f"{root}/bots/mine.py", weight, f"ROOT = {str(Path(root).resolve())!r}\n{top}"))
    assert list(play(files, field="heavy-first", hands=4000).win_rates["mean"]) == [heavy(), light()]
    assert sys.path == path


def test_a_folder_stays_where_it_was_when_the_run_began(monkeypatch, tmp_path):
    Path("other").mkdir()
    expected = heavy()
    monkeypatch.setattr(Progress, "advance", lambda *_: os.chdir(tmp_path / "other"))
    rate("heavy-first", out="run")
    assert (cy.load(tmp_path / "run").win_rates["mean"][0], list(Path().iterdir())) == (expected, [])


def test_a_tuned_bot_keeps_its_model_its_helper_and_its_globals(importing):
    np.save("weight.npy", 1.0)
    write(Path("aid.py"), "SIGN = 1")
    top = "TABLE = np.ones(1)\ndef sign():\n    import aid\n    return aid.SIGN"
    batch("habit.py", "np.load('weight.npy') * sign() * TABLE[0]", top)
    fit = cy.tune(importing("habit").Mine, **TUNING)
    np.save("weight.npy", -1.0)
    sys.modules["habit"].TABLE[0] = 0
    Path(sys.modules.pop("aid").__file__).unlink()
    assert [rate(bot) for bot in (fit.bot, "fit/bot.py", cy.load("fit").bot)] == [heavy()] * 3


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "top",
    [
        "import dataclasses\n@dataclasses.dataclass\nclass Settings:\n    sign: int = 1\nC = Settings(-1)",
        "import enum\nclass C(enum.IntEnum):\n    sign = -1",
        "class C:\n    sign = -1",
        "class C:\n    sign: int = -1",
        "import typing\nclass Settings(typing.NamedTuple):\n    sign: int\nC = Settings(-1)",
    ],
    ids=["dataclass", "enum", "plain", "annotated", "named tuple"],
)
def test_a_class_without_methods_is_saved_with_a_tuned_bot(top):
    cy.tune(batch("mine.py", "int(C.sign)", top), **TUNING)
    assert rate("fit/bot.py") == light()


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize(
    ("top", "weight"),
    [
        ("K = np.ma.array([-1.0, 9], mask=[0, 1])", "K.mean()"),
        ("K = np.matrix([[1.0, -2], [2, 1]])", "(K * K)[0, 0]"),
        ("class Table(dict):\n    def __missing__(self, key): return 1\nK = Table(a=-1)", "K['a']"),
    ],
    ids=["masked", "matrix", "dict"],
)
def test_what_is_more_than_its_numbers_is_played_and_stored_whole(top, weight):
    text = f"import numpy as np\n{top}\ndef mine(view, move): return {weight} * move.pips"
    assert rate(write(Path("mine.py"), text) + ":mine", 200, out="run") == light(200)
    assert cy.verify("run", trust=True, workers=1).passed


def test_an_edited_outcome_of_a_tuning_is_refused():
    cy.tune("textbook", **TUNING | {"hands": 8000})
    before, mark, after = Path("fit/tuning.json").read_text().partition('"overall"')
    Path("fit/tuning.json").write_text(before + mark + after.replace('"mean": 0.', '"mean": 0.9', 1))
    with pytest.raises(cy.InputError, match="has been changed"):
        cy.load("fit")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_process_that_is_forked_during_the_first_import_says_so(tmp_path):
    script = """
        import os, sys, threading
        import cyprus_sim as cy

        has_begun, may_end = threading.Event(), threading.Event()

        class Slow:
            def find_spec(name, *_):
                if name == "cyprus_sim._tournament":
                    has_begun.set()
                    may_end.wait()

        sys.meta_path.insert(0, Slow)
        threading.Thread(target=lambda: cy.tournament).start()
        has_begun.wait()
        threading.Timer(0.2, may_end.set).start()
        if not os.fork():
            try:
                cy.tournament
            except Exception as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """
    assert "forked while another thread" in python(tmp_path, script)


def test_a_tuned_bot_whose_helpers_are_in_its_source_needs_no_other_file():
    write(Path("aid.py"), "SIGN = -1")
    cy.tune(batch("mine.py", "aid.SIGN", "import aid"), **TUNING)
    assert "__files__" not in Path("fit/bot.py").read_text()
    assert not Path("fit/files").exists()
