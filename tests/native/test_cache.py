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


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_entry_is_compiled_again(folder, suffix):
    jit.cached(double)(2)
    (entry,) = folder.glob(f"*.{suffix}")
    entry.write_bytes(entry.read_bytes()[:40])
    assert jit.cached(double)(3) == 6


def test_a_folder_that_cannot_be_made_gives_way_to_the_next(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "_roots", lambda: [tmp_path / "file", tmp_path / "free"])
    assert cache.cache_folder.__wrapped__().parent == tmp_path / "free"
