import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cyprus_sim as cy
from cyprus_sim._game import presets
from cyprus_sim._sweep.run import run
from cyprus_sim._sweep.study_file import read_study
from tests.cli.conftest import cyprus as cyprus
from tests.pages import run_page
from tests.tournament.helpers import figures, play

SAMPLE = Path(__file__).parents[1] / "samples" / "study-v1.toml"
HEAD = 'bots = ["heavy-first", "random"]\nhands = 400\nseed = 1\n'
OVER_LIMITS = [
    ("#" * 1_000_001, "over the limit of 1 MB"),
    ("bots = " + "[" * 21 + "]" * 21, "more than 20 levels"),
    (f"bots = {['random'] * 65}", "at most 64 bots"),
    ("hands = 1_000_000_000_001", "at most 1,000,000,000,000"),
    ("matches = 1e9\n[rules]\nrounds = 10_000", "over the limit of 1,000,000,000,000 hands"),
    ("workers = 1025", "at most 1,024"),
    ("[rules]\ntarget = 100_001", "at most 100,000"),
    ("[sweep]\nrounds = [1, 10_001]", "at most 10,000"),
    (f"[sweep]\ntarget = {list(range(1, 502))}\nplayers = [4, 5]", "at most 1,000 points"),
    ("hands = 1e12\n[sweep]\nplayers = [4, 5]", "over the limit of 1,000,000,000,000 hands"),
]


def save(text, name="study.toml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_the_sample_of_version_1_is_the_sweep_that_it_describes():
    expected = cy.sweep(
        ["heavy-first", "textbook"],
        field="random",
        rules=cy.Rules("scoring", hand_size=5, arms_first=False),
        players=[4, 6],
        parameters={"pips": [0.5, 2]},
        hands=1200,
        seed=1,
    )
    assert run(SAMPLE).equals(expected)


def test_without_a_sweep_the_output_is_the_tournaments(cyprus):
    save(HEAD + 'League = true\n[rules]\npreset = "team"\nplayers = 8\n[sweep]\n')
    same = "tournament heavy-first random --league --rules team --players 8 --hands 400 --seed 1"
    assert cyprus("run study.toml").out == cyprus(same).out != ""
    first, second = (json.loads(cyprus(f"{line} --json").out) for line in ("run study.toml", same))
    assert first.keys() == second.keys()
    assert first["bots"] == second["bots"]


def test_flags_override_the_file(cyprus):
    save(HEAD + "workers = 2\n[rules]\ntarget = 50\n[sweep]\nplayers = [4, 6]\ndraw = ['one', 'never']")
    line = "run study.toml --matches 40 --seed 2 --players 5 --set rounds=2 --workers 1"
    shown = json.loads(cyprus(f"{line} --json").out)
    assert [each["settings"] for each in shown["points"]] == [
        {"players": 5, "draw": "one"},
        {"players": 5, "draw": "never"},
    ]
    rules = cy.Rules(players=5, rounds=2, draw="never")
    alone = figures(play(["heavy-first", "random"], rules=rules, matches=40, seed=2))
    assert {key: shown["points"][1][key] for key in alone} == alone
    assert (shown["hands"], shown["workers"]) == (shown["points"][0]["hands"] + alone["hands"], 1)
    assert "Wins of matches at 2 points, with seed 2" in cyprus(line).out


def test_paths_are_relative_to_the_file(cyprus):
    save("def mine(view, move, weight=1.0):\n    return weight * move.pips\n", "my study (1)/mine.py")
    save("[weights]\npips = 1", "my study (1)/plain.toml")
    save("hand_size = 3", "my study (1)/short.toml")
    text = """bots = "mine.py:mine(weight=2), random"\nhands = 80\nout = "kept"\n
        [sweep]\nrules = ["short.toml", "blind"]\nfield = "plain.toml"\nmine.weight = [3]"""
    assert cyprus(f"run '{save(text, 'my study (1)/study.toml')}'").status == 0
    table = cy.load("my study (1)/kept")
    assert table.iloc[0, :4].tolist() == ["short.toml", "plain", 3, "mine"]
    assert [each.rules.hand_size for each in table._results] == [3, 7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "study.toml: the study is empty"),
        ("```toml\nhands = 5\n```", "remove the lines of backticks"),
        ("hnads = 5", 'study.toml: unknown setting "hnads"; did you mean "hands"?'),
        ("[rules]\nplayer = 6", 'study.toml, [rules]: unknown option "player"; did you mean "players"?'),
        ("[sweeps]\nplayers = [4]", 'did you mean "sweep"?'),
        (HEAD + "[sweep]\nplayer = [4]", '"player"; did you mean "players"?'),
        (HEAD + "[sweep]\npips = [1]\nparameters.pips = [2]", "pips is given twice"),
        (HEAD + "[sweep]\nfields = ['random']", 'did you mean "field"?'),
        ("[rules]\nhands = 6", "move it above the first [table]"),
        ("target = 6", "move it under [rules]"),
        ("players = [4, 6]", "move the list under [sweep]"),
        ("lineup = [['random'], ['tuned']]", "list them under [sweep]"),
        ("[sweep]\nseed = [1, 2]", "seed cannot be swept"),
        ("[sweep]\nplayers = []", "[sweep]: the list for players is empty"),
        ("[sweep]\npreset = ['team']\nrules = ['blind']", "rules is given twice"),
        ("hands = 1\nHands = 2", "hands is given twice"),
        ("version = 1\nVersion = 1", "version is given twice"),
        ("players = 4\n[rules]\nplayers = 5", "players is given twice"),
        ("hands = 1\nmatches = 2", "either hands or matches"),
        ("bots = [1]", "must be a name in quotes"),
        ("version = 2\nnew = 1", "upgrade cyprus-sim"),
    ],
)
def test_a_mistake_gets_one_line(cyprus, text, words):
    outcome = cyprus(f"run {save(text)}")
    assert outcome.status == 2
    assert words in outcome.error


def test_an_empty_rules_file_is_not_taken_for_the_standard_rules(cyprus):
    save("# nothing was saved\n", "house.toml")
    save(HEAD + 'rules = "house.toml"')
    assert "house.toml is empty" in cyprus("run study.toml").error


def test_each_limit_is_refused_before_the_compiler_is_imported(tmp_path):
    files = [save(text, tmp_path / f"{place}.toml") for place, (text, _) in enumerate(OVER_LIMITS)]
    script = """import sys
from cyprus_sim._cli.main import run
assert {run(["run", file]) for file in sys.argv[1:]} == {2}
assert "numba" not in sys.modules"""
    done = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    for line, (_, words) in zip(done.stderr.splitlines(), OVER_LIMITS, strict=True):
        assert words in line


def test_the_page_runs_as_written(tmp_path, monkeypatch):
    assert len(run_page("guides/sweeps.md", tmp_path, monkeypatch)["grid"]) == 9


_NAMES = st.sampled_from(["random", "Heavy_First"])
_OPTIONS = {
    **{name: st.integers(least, min(most, 10)) for name, (least, most, *_) in presets.COUNTS.items()},
    **{name: st.booleans() for name in presets.SWITCHES},
    **{name: st.sampled_from(values) for name, values in presets.CHOICES.items()},
    "preset": st.sampled_from([*presets.PRESETS, "team+scoring", "star+block"]),
}
_HEAD = {
    "bots": st.lists(_NAMES, min_size=1, max_size=3),
    "field": _NAMES,
    "lineup": st.lists(_NAMES, min_size=4, max_size=6),
    "league": st.booleans(),
    "seed": st.integers(0, 2**63 - 1),
}
_SWEPT = {
    name: st.lists(each, min_size=1, max_size=2) for name, each in (_OPTIONS | {"field": _NAMES}).items()
}
_ANYTHING = st.recursive(
    st.booleans()
    | st.integers()
    | st.floats()
    | st.text("aZ1.()=,/ -~\n\0é", max_size=6)
    | st.dates()
    | _NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "players", ""]), inner),
    max_leaves=4,
)
_quickly = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def _some(choices, most):
    keys = st.lists(st.sampled_from(list(choices)), max_size=most, unique=True)
    return keys.flatmap(lambda keys: st.fixed_dictionaries({key: choices[key] for key in keys}))


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value) if isinstance(value, str | bool) else str(value)


def _saved(study, folder):
    return save("\n".join(f'"{key}" = {_toml(each)}' for key, each in study.items()), folder / "study.toml")


def _runs_or_is_refused(call):
    try:
        found = call()
    except cy.InputError as error:
        message = str(error)
    else:
        rates = found.win_rates if isinstance(found, cy.Result) else found
        assert rates["mean"].between(0, 1).all()
        return
    assert "\n" not in message
    assert 15 < len(message) < 500


@_quickly
@given(_some(_HEAD, 2), _some(_OPTIONS, 4), _some(_SWEPT, 2), st.sampled_from(["hands", "matches"]))
def test_any_likely_study_runs_or_is_refused_in_a_line(tmp_path, head, rules, swept, unit):
    file = _saved({"seed": 1, **head, unit: 3, "rules": rules, "sweep": swept}, tmp_path)
    _runs_or_is_refused(lambda: run(file, workers=1, progress=False))


@_quickly
@given(
    st.sampled_from([*_HEAD, "version", "hands", "rules", "sweep", "players", "keep_hands", "other"]),
    st.sampled_from([None, "rules", "sweep"]),
    st.sampled_from([*_SWEPT, "weight", "random.x", "."]),
    _ANYTHING,
)
def test_any_value_in_any_place_runs_or_is_refused_in_a_line(tmp_path, key, table, inner, value):
    odd = {table: {inner: value}} if table else {key: value}
    file = _saved({"bots": ["random"], "seed": 1, **odd}, tmp_path)
    _runs_or_is_refused(lambda: run(file, hands=2, workers=1, progress=False))


@_quickly
@given(st.sampled_from(["out", "scheduler", "workers", "matches"]), _ANYTHING)
def test_any_value_of_a_setting_that_acts_outside_is_read_or_refused(tmp_path, key, value):
    """These are only read, so that no test writes or connects wherever they point."""
    try:
        assert isinstance(read_study(_saved({key: value}, tmp_path))[key], str | int)
    except cy.InputError as error:
        assert key in str(error)  # noqa: PT017


@_quickly
@given(
    st.sampled_from(
        ["bots", "field", "lineup", "league", "rules", "players", "options", "parameters", "seed"]
    ),
    _ANYTHING | st.none(),
)
def test_any_argument_of_a_sweep_runs_or_is_refused_in_a_line(key, value):
    arguments = {"bots": "random", "seed": 1, key: value}
    _runs_or_is_refused(lambda: cy.sweep(**arguments, hands=2, workers=1, progress=False))
