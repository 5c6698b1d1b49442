"""Compiled code on disk is named by every source that can end up in it."""

import pytest

from cyprus_sim._native import cache


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    files = {
        "feature/deep/down/kernels.py": "from cyprus_sim.engine import (\n    rules,\n    other,\n)\n",
        "engine/__init__.py": "",
        "engine/rules.py": "def f():\n    from cyprus_sim.game.view.tiles import TOP\n",
        "game/view/tiles.py": "TOP = 9\n",
        "game/words.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    yield tmp_path
    forget()


def forget():
    cache.sources_hash.cache_clear()
    cache._source.cache_clear()


@pytest.mark.parametrize(
    ("edited", "counts"),
    [
        ("feature/deep/down/kernels.py", True),
        ("engine/rules.py", True),
        ("engine/__init__.py", True),
        ("game/view/tiles.py", True),
        ("game/words.py", False),
    ],
)
def test_an_edit_counts_if_the_kernel_imports_it_however_deep_either_lies(package, edited, counts):
    kernels = str(package / "feature/deep/down/kernels.py")
    before = cache.sources_hash(kernels)
    (package / edited).write_text((package / edited).read_text() + "# edited\n")
    forget()
    assert (cache.sources_hash(kernels) != before) == counts
