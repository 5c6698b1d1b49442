import pytest

from cyprus_sim._store import parts, run_writer


@pytest.fixture
def many_parts(monkeypatch):
    """Every job is saved at once, in a part of its own."""
    monkeypatch.setattr(run_writer, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(run_writer, "_PLAY_PER_SAVE", 0)
    monkeypatch.setattr(parts, "_LEAST_SECONDS", 0)
    monkeypatch.setattr(parts, "_SHARE_OF_RUN", 0)
