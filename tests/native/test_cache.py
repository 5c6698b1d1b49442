import os
import subprocess
import sys

import pytest

from cyprus_sim._native import cache, jit


def double(value):
    return 2 * value


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "cache_folder", lambda: tmp_path)
    return tmp_path


def test_a_second_dispatcher_loads_from_disk(folder):
    assert jit.cached(double)(2) == 4
    second = jit.cached(double)
    assert second(3) == 6
    assert sum(second.stats.cache_hits.values()) == 1


def is_loaded(value):
    dispatcher = jit.cached(double)
    assert dispatcher(value) == 2 * value
    return bool(dispatcher.stats.cache_hits)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:40],
        lambda content: content.replace(b"double", b"DOUBLE"),
    ],
    ids=["emptied", "cut short", "changed"],
)
def test_a_damaged_entry_is_compiled_again_and_replaced(folder, damage):
    jit.cached(double)(2)
    (entry,) = folder.rglob("*.nbc")
    entry.write_bytes(damage(entry.read_bytes()))
    assert not is_loaded(3)
    assert is_loaded(3)


def test_entries_that_have_changed_places_are_compiled_again(folder):
    jit.cached(double)(2)
    jit.cached(double)(2.5)
    first, second = folder.rglob("*.nbc")
    contents = first.read_bytes(), second.read_bytes()
    second.write_bytes(contents[0])
    first.write_bytes(contents[1])
    assert not is_loaded(3)
    assert not is_loaded(3.5)


def test_numbas_switch_for_not_compiling_is_named():
    code = "import cyprus_sim as cy; cy.Game(seed=1)"
    for arguments in (["-c", code], ["-m", "cyprus_sim", "tournament", "--hands", "20"]):
        done = subprocess.run(
            [sys.executable, *arguments], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True
        )
        assert b"unset NUMBA_DISABLE_JIT" in done.stderr.splitlines()[-1]
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_folder_that_cannot_be_made_gives_way_to_the_next(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "_roots", lambda: [tmp_path / "file", tmp_path / "free"])
    assert cache.cache_folder.__wrapped__().parent == tmp_path / "free"
