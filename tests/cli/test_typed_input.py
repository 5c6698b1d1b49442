"""Nothing that is typed is dropped, and a path means what it does in a shell."""

from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._cli.app import command_line

BOT = "import cyprus_sim as cy\n@cy.strategy\ndef mine(view, move, top_weight=1.0):\n    return move.pips\n"


def test_a_flag_of_one_value_is_refused_twice_in_any_spelling(cyprus):
    for name, command in command_line().commands.items():
        for flag in command.params:
            if flag.param_type_name == "option" and not (flag.multiple or flag.is_flag):
                usual = flag.opts[0]
                other = "--" + usual[2:].upper().replace("-", "_")
                twice = f"{usual} 1 {other}=2"
                assert f"{usual} is given twice" in cyprus(f"{name} {twice}").error


def test_a_switch_may_be_given_twice(cyprus):
    assert cyprus("rules --json --json").out == cyprus("rules --json").out


def test_a_flag_that_may_be_repeated_is_used_each_time(cyprus):
    shown = cyprus("rules --set target=77 --SET=hand_size=3").out
    assert "77" in shown
    assert shown != cyprus("rules --set target=77").out


def test_a_parameter_is_refused_under_two_spellings(cyprus):
    Path("mine.py").write_text(BOT)
    assert "top_weight is given twice" in cyprus("tournament 'mine.py(top_weight=1, Top-Weight=2)'").error


@pytest.mark.mostly_slow
@pytest.mark.parametrize("start", ["~", "~nobody-of-this-name/", "~/"])
def test_a_path_may_start_with_a_tilde(cyprus, tmp_path, monkeypatch, start):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    real = start.replace("~/", "home/")
    Path(f"{real}mine.py").parent.mkdir(exist_ok=True)
    Path(f"{real}mine.py").write_text(BOT)
    Path(f"{real}house.toml").write_text("players = 5")
    for line in [
        f"tournament {start}mine.py --rules {start}house.toml --hands 20 --workers 1 --out {start}run",
        f"tune {start}mine.py --hands 2000 --workers 1 --out {start}fit",
        f"report {start}fit --out {start}page.md",
        f"replay {start}run 0 --trust --out {start}hand.txt",
        f"replay {start}hand.txt",
    ]:
        assert cyprus(line).status == 0, line
    assert cy.load(f"{start}fit").bot
    assert all(Path(real + name).exists() for name in ("run", "fit", "page.md", "hand.txt"))


def test_a_missing_file_that_starts_with_a_tilde_is_a_mistake(cyprus):
    outcome = cyprus("tournament ~mine.py")
    assert outcome.status == 2
    assert "~mine.py" in outcome.error
