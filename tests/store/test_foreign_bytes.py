"""Files that no run wrote, and files that are not as a run wrote them."""

import shutil

import pytest

import cyprus_sim as cy
from cyprus_sim._store import parquet
from cyprus_sim._store.manifest import Manifest
from tests.store.helpers import contents, stored
from tests.store.test_mishaps import kept


def sweep(out):
    return cy.sweep(
        "random", players=[4, 5], hands=2000, seed=1, workers=1, out=out, keep_hands=True, progress=False
    )


def change_a_byte(path, share):
    content = bytearray(path.read_bytes())
    content[int(share * len(content))] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    "name",
    ["hands/000000000000 (copy).parquet", "hands/old/1.parquet", "parts/notes", "parts/000009.parquet/a"],
)
def test_a_stray_is_reported_and_left_alone(tmp_path, name):
    stored(tmp_path, keep_hands=True)
    stray = tmp_path / name
    stray.parent.mkdir(exist_ok=True)
    shutil.copy(tmp_path / "parts" / "000001.parquet", stray)
    (difference,) = cy.verify(tmp_path).differences
    assert f"{name.split('/')[1]} is no part of the run" in difference
    with pytest.warns(UserWarning, match="is no part of the run"):
        cy.load(tmp_path)
    with pytest.warns(UserWarning, match="is no part of the run"):
        stored(tmp_path, keep_hands=True)
    assert stray.exists()


def test_what_pandas_passes_over_is_no_stray(tmp_path):
    stored(tmp_path, keep_hands=True)
    rows = kept(tmp_path)
    (tmp_path / "hands" / "empty").mkdir()
    for name in (".DS_Store", "_notes.txt", "empty/.keep"):
        (tmp_path / "hands" / name).write_text("no Parquet")
    assert kept(tmp_path).equals(rows)
    assert cy.verify(tmp_path).passed


def test_a_sweep_reports_a_stray_and_repairs_a_file(tmp_path):
    sweep(tmp_path)
    first, second = sorted((tmp_path / "points").iterdir())
    rows = kept(first)
    change_a_byte(min((first / "hands").iterdir()), 0.3)
    (second / "hands" / "notes.txt").touch()
    assert len(cy.verify(tmp_path).differences) == 3  # with the deals that are then lacking
    with pytest.warns(UserWarning, match="is no part of the run"):
        cy.load(tmp_path)
    with pytest.warns(UserWarning, match=r"is damaged|is no part of the run") as caught:
        sweep(tmp_path)
    assert len(caught) == 2
    assert kept(first).equals(rows)


@pytest.mark.parametrize("is_sealed", [True, False], ids=["sealed", "as the release wrote it"])
def test_a_finished_run_plays_a_file_again_that_is_damaged_in_the_middle(tmp_path, monkeypatch, is_sealed):
    with monkeypatch.context() as patch:
        if not is_sealed:
            patch.setattr(parquet, "_seal", lambda *_: b"")
        stored(tmp_path, keep_hands=True)
    assert cy.verify(tmp_path).passed
    rows, victim = kept(tmp_path), max((tmp_path / "hands").iterdir(), key=lambda path: path.stat().st_size)
    change_a_byte(victim, 0.3)
    damaged = victim.read_bytes()
    assert f"{victim.name} is damaged" in cy.verify(tmp_path).differences[0]
    with pytest.warns(UserWarning, match=f"{victim.name} is damaged"):
        stored(tmp_path, keep_hands=True)
    assert kept(tmp_path).equals(rows)
    assert damaged in contents(tmp_path).values()
    assert cy.verify(tmp_path, full=True).passed


def test_damage_to_a_header_or_the_footer_is_found(tmp_path):
    stored(tmp_path, 8, keep_hands=True)
    path, run = min((tmp_path / "hands").iterdir()), Manifest.read(tmp_path).run
    whole = path.read_bytes()
    for percent in range(100):
        path.write_bytes(whole)
        change_a_byte(path, percent / 100)
        if parquet._SEAL in path.read_bytes():
            with pytest.raises(parquet.DamagedError):
                parquet.check_whole(path, run)
