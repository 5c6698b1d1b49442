import dataclasses
import json

import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from cyprus_sim._store import hands
from cyprus_sim._tournament import runner
from tests.store.helpers import BOTS, bot_file, contents, edit_manifest, stored


def test_built_in_bots_and_weights_replay_without_trust_and_nothing_is_written(tmp_path):
    result, before = stored(tmp_path, bots=["textbook", "random"]), contents(tmp_path)
    found = cy.verify(tmp_path, full=True)
    assert (found.differences, found.notes, found.hands_replayed) == ([], [], result.hands)
    assert contents(tmp_path) == before


def test_stored_code_runs_only_with_trust(tmp_path):
    mark, folder = tmp_path / "ran", tmp_path / "run"
    stored(folder, 100, [bot_file(tmp_path, f"Path({str(mark)!r}).touch(); return views.legal.argmax(1)")])
    mark.unlink()
    (tmp_path / "mine.py").unlink()
    assert cy.load(folder).hands == 100
    with pytest.raises(cy.InputError, match="--trust"):
        cy.verify(folder)
    assert not mark.exists()
    assert run(["verify", str(folder), "--trust"]) == 0
    assert mark.exists()


def test_sums_that_the_bots_do_not_give_are_named(tmp_path, monkeypatch):
    def on_other_deals(plan, deals, play=runner.play_deals):
        return play(dataclasses.replace(plan, design=dataclasses.replace(plan.design, seed=2)), deals)

    with monkeypatch.context() as patch:
        patch.setattr(runner, "play_deals", on_other_deals)
        stored(tmp_path)
    assert "and replays as" in cy.verify(tmp_path).differences[0]


def test_kept_hands_that_the_bots_do_not_give_are_named(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hands, "WHOLE_WIN", 1)
        stored(tmp_path, keep_hands=True)
    assert '"win" replays otherwise' in cy.verify(tmp_path).differences[0]


@pytest.mark.parametrize("name", ["win_rates.csv", "summary.json"])
def test_an_edited_table_is_named_with_status_1(tmp_path, capsys, name):
    mean = repr(float(stored(tmp_path).win_rates["mean"][0]))
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(mean, "0.9"))
    assert run(["verify", str(tmp_path), "--json"]) == 1
    (difference,) = json.loads(capsys.readouterr().out)["differences"]
    assert all(word in difference for word in (name, "0.9", mean))


def test_other_versions_are_notes_but_another_dealing_or_seed_is_a_difference(tmp_path):
    stored(tmp_path)
    edit_manifest(tmp_path, lambda content: content["versions"].update(numpy="1.0"))
    assert cy.verify(tmp_path).passed
    assert "numpy 1.0" in cy.verify(tmp_path).notes[0]
    edit_manifest(tmp_path, lambda content: content["versions"].update(dealing=0))
    assert "dealing 0" in cy.verify(tmp_path).differences[0]
    edit_manifest(tmp_path, lambda content: content.update(seed=2))
    assert "edited, in seed" in cy.verify(tmp_path).differences[0]


def test_a_sweep_loads_and_is_verified_with_its_table(tmp_path):
    table = cy.sweep(BOTS, players=[4, 5], hands=400, seed=1, workers=1, progress=False, out=tmp_path)
    assert cy.load(tmp_path).equals(table)
    assert cy.verify(tmp_path, full=True).to_dict() == {
        "passed": True,
        "differences": [],
        "notes": [],
        "hands": 800,
        "hands_replayed": 800,
    }
    (tmp_path / "sweep.csv").write_text((tmp_path / "sweep.csv").read_text().replace("random", "tuned"))
    assert "sweep.csv" in cy.verify(tmp_path).differences[0]
