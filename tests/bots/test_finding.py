import functools
import sys

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.naming import split_call, split_list

SOURCE = """
import cyprus_sim as cy
from cyprus_sim.strategies.random import random

@cy.strategy
def my_bot(view, move, weight=1.0, depth=2, bold=False):
    return weight * move.pips
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path


@pytest.mark.parametrize("name", ["heavy-first", "Heavy_First", " HEAVY-FIRST ", "heavy-first()"])
def test_a_built_in_name_is_read_in_any_spelling(name):
    assert cy.bot(name).name == "heavy-first"


@pytest.mark.parametrize("name", ["mine.py:my_bot", "./mine.py:My-Bot", "mine.py", "mine:my_bot"])
def test_a_bot_is_found_in_a_file_or_a_module(folder, monkeypatch, name):
    monkeypatch.syspath_prepend(folder)
    assert cy.bot(name).name == "my_bot"
    sys.modules.pop("mine", None)


def test_a_file_saved_on_windows_is_read(folder):
    (folder / "bot (1).py").write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert cy.bot("bot (1).py:my_bot(weight=2)").name == "my_bot(weight=2)"


def test_parameters_keep_their_types_and_show_in_the_name(folder):
    bot = cy.bot("mine.py:my_bot(Bold=true, weight=3)", depth=4.0)
    assert repr(dict(bot.parameters)) == "{'weight': 3.0, 'depth': 4, 'bold': True}"
    assert bot.name == "my_bot(weight=3, depth=4, bold=True)"
    assert cy.bot(functools.partial(bot._code, weight=0.5)).name == "my_bot(weight=0.5)"


def test_a_bot_of_another_package_is_found_by_its_entry_point(folder, monkeypatch):
    (folder / "extra-1.0.dist-info").mkdir()
    (folder / "extra-1.0.dist-info/METADATA").write_text("Name: extra\nVersion: 1.0\n")
    (folder / "extra-1.0.dist-info/entry_points.txt").write_text(
        "[cyprus_sim.strategies]\nguest = mine:my_bot\n"
    )
    monkeypatch.syspath_prepend(folder)
    assert cy.bot("Guest(weight=2)").name == "guest(weight=2)"
    del sys.modules["mine"]


def test_commas_inside_parameters_do_not_split_a_list():
    assert split_list("a(x=1, y=(2, 3)), b(t='a,b'),c") == ["a(x=1, y=(2, 3))", "b(t='a,b')", "c"]
    assert split_call("s(n=2, rival=echo(w=1, v=2))") == ("s", {"n": 2, "rival": "echo(w=1, v=2)"})


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.py:bot", "missing.py"),
        ("mine.py:my_bat", 'did you mean "my_bot"'),
        ("no_such_module:bot", "there is no module"),
        ("mine.py:my_bot(wieght=1)", 'did you mean "weight"'),
        ("mine.py:my_bot(weight=heavy)", 'weight must be a finite number, not "heavy"'),
        ("mine.py:my_bot(weight=1e999)", "must be a finite number"),
        ("random(3)", "give parameters like"),
        ("random(depth=3)", "there are none to set"),
        ("broken.py:bot", r"broken.py, line 2 \(`def bot\(view\)`\): syntax error"),
        ("raising.py:bot", r"raising.py, line 1 .*ModuleNotFoundError"),
        ("odd.py:bot", r"has the arguments \(view, move, weight\): write f"),
    ],
)
def test_a_bot_that_cannot_be_found_is_one_clear_line(folder, name, message):
    (folder / "broken.py").write_text("\ndef bot(view)\n    pass\n")
    (folder / "raising.py").write_text("import no_such_module\n")
    (folder / "odd.py").write_text("def bot(view, move, weight): ...\n")
    with pytest.raises(cy.InputError, match=message) as refusal:
        cy.bot(name)
    assert "\n" not in str(refusal.value)


def test_a_folder_named_in_place_of_its_bot_says_which_file_to_name(tmp_path):
    folder = tmp_path / "fit(1)"
    folder.mkdir()
    (folder / "record.json").touch()
    (folder / "bot.toml").touch()
    for name in (folder, folder / "record.json"):
        with pytest.raises(cy.InputError, match=r"is not a bot; name the bot's file, .*fit\(1\).bot\.toml"):
            cy.bot(name)
    with pytest.raises(cy.InputError, match="no bot's file is there: finish the run"):
        cy.bot(tmp_path)
