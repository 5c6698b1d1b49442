"""Rules are named by a `Rules`, a preset or a file."""

from pathlib import Path

import pytest

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import resolve_rules


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("house.toml")


def test_the_sample_of_version_1_opens():
    sample = Path(__file__).parents[1] / "samples" / "rules-v1.toml"
    expected = Rules("team+scoring", players=8, target=200, spinner_pips="zero")
    assert resolve_rules(sample) == resolve_rules(str(sample)) == expected


@pytest.mark.parametrize("given", [None, "standard", Rules(), Rules(players=5)])
def test_players_override_the_table_size(given):
    assert resolve_rules(given, 8) == Rules(players=8)


@pytest.mark.parametrize(
    "text",
    [
        'preset = "team"\nhand_size = 4',
        'version = 1\n[rules]\npreset = "team"\nhand_size = 4',
        'version = "1"\nPreset = "Team"\n[rules]\nhand-size = "4"',
    ],
)
def test_options_stand_at_the_top_or_under_rules(file, text):
    file.write_text(text)
    assert resolve_rules(file) == Rules("team", hand_size=4)


def test_overrides_come_before_the_checks(file):
    file.write_text("teams = true\nPlayers = 5\ntarget = 50")
    assert resolve_rules(file, 8, {"rounds": "3"}) == Rules("team", players=8, rounds=3)


def test_a_presets_name_is_never_a_file(file):
    for name in ("team", "mine"):
        Path(name).write_text("players = 7")
    assert resolve_rules("team") == Rules("team")
    assert resolve_rules("./team") == resolve_rules("mine") == Rules(players=7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\nplayer = 6", 'house.toml, [rules]: unknown option "player"; did you mean "players"?'),
        ('presets = "team"', 'house.toml: unknown option "presets"; did you mean "preset"?'),
        ('preset = "team"\nplayers = 5', "house.toml: teams need 6, 8 or 10 players"),
        ("preset = 3", "house.toml: a preset is a name"),
        ("self = 3", 'house.toml: unknown option "self"'),
        ("players = [4, 6]", "house.toml: players must be a whole number"),
        ("version = 2", "house.toml: this release reads rules files of version 1, not 2"),
        ('rules = "team"', 'house.toml: "rules" must be a table'),
        ("players = 5\n[rules]\nplayers = 6", 'house.toml: "players" is given both above and under [rules]'),
        ("hand_size = 5\nhand-size = 6", "house.toml: the option hand_size is given twice"),
    ],
)
def test_a_mistake_in_a_file_names_the_file(file, text, message):
    file.write_text(text)
    with pytest.raises(InputError) as caught:
        resolve_rules(file)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("given", "message"),
    [("house.toml", "no such file"), ("blnd", 'did you mean "blind"'), (6, "rules must be a Rules")],
)
def test_what_names_no_rules(file, given, message):
    with pytest.raises(InputError, match=message):
        resolve_rules(given)
