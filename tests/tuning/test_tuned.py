import tomllib

import pytest

import cyprus_sim as cy
from experiments import tune_builtin, tuned_strength


def shape(path):
    """The rules and the features of each set."""
    return [(each["rules"], list(each["weights"])) for each in tomllib.loads(path.read_text())["set"]]


@pytest.mark.slow
def test_the_script_writes_the_sets_that_tuned_has(tmp_path):
    tune_builtin.main(["--quick", str(tmp_path / "trial.toml")])
    assert cy.bot(tmp_path / "trial.toml").name == "tuned"
    assert shape(tmp_path / "trial.toml") == shape(tune_builtin.FILE)


@pytest.mark.parametrize(("players", "least"), [(4, 0.41), (6, 0.217), (10, 0.113)])
def test_tuned_keeps_its_strength_against_heavy_first(players, least):
    result = cy.tournament(
        "tuned", field="heavy-first", players=players, hands="300k", seed=7, progress=False
    )
    assert result.win_rates["mean"][0] > least


def test_the_strength_table_has_a_row_for_each_field(capsys):
    tuned_strength.main(["--hands", "400", "random", "heavy-first"])
    rows = capsys.readouterr().out.splitlines()[2:]
    assert [row.split("`")[1] for row in rows] == ["random", "heavy-first"]
    assert all(row.count("±") == 3 for row in rows)
