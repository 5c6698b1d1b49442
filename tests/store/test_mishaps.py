import errno
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._base.progress import Progress
from cyprus_sim._store.stored_run import StoredRun
from tests.store.helpers import BOTS, bot_file, contents, stored, tables
from tests.tournament.helpers import figures, play

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGKILL")


def kept(folder):
    return pd.read_parquet(folder / "hands").sort_values(["game", "hand", "seat"], ignore_index=True)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("keep_hands", [False, True])
def test_a_run_killed_ten_times_ends_as_one_left_alone(tmp_path, keep_hands):
    command = [sys.executable, "-m", "tests.store.killed", tmp_path, str(keep_hands)]
    subprocess.run(command, check=True, timeout=200, cwd=Path(__file__).parents[2])
    run = StoredRun(tmp_path / "run")
    assert not run.parts.damaged
    hands = 2 * run.parts.spans[-1].deals.stop + 1000
    for name in ("run", "alone"):
        stored(tmp_path / name, hands, keep_hands=keep_hands)
    assert tables(tmp_path / "run") == tables(tmp_path / "alone")
    assert not keep_hands or kept(tmp_path / "run").equals(kept(tmp_path / "alone"))


@pytest.mark.slow
@posix_only
def test_a_run_whose_worker_is_killed_ends_as_one_left_alone(tmp_path):
    fuse = tmp_path / "fuse"
    top = f"""import contextlib, os
def die_once():
    with contextlib.suppress(FileNotFoundError):
        os.unlink({str(fuse)!r})
        os.kill(os.getpid(), 9)"""
    mine = bot_file(tmp_path, "len(views) > 2 and die_once(); return views.legal.argmax(axis=1)", top)
    stored(tmp_path / "alone", 3000, [mine])
    fuse.touch()
    stored(tmp_path / "run", 3000, [mine], workers=2)
    assert not fuse.exists()
    assert tables(tmp_path / "run") == tables(tmp_path / "alone")


def test_ctrl_c_saves_every_finished_job_and_the_run_loads(tmp_path, monkeypatch):
    counted = []

    def advance(_, games):
        counted.append(games)
        if len(counted) == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Progress, "advance", advance)
        with pytest.raises(KeyboardInterrupt):
            stored(tmp_path, 10**12)
    with pytest.warns(UserWarning, match="unfinished"):
        assert figures(cy.load(tmp_path)) == figures(play(BOTS, hands=sum(counted)))


@pytest.mark.mostly_slow
@pytest.mark.parametrize("writes", range(7))
def test_a_full_disk_loses_nothing_that_was_saved(tmp_path, monkeypatch, many_parts, writes):
    stored(tmp_path)
    before, room = contents(tmp_path / "parts"), iter(range(writes))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(cy.InputError, match="no room on the disk"):
            stored(tmp_path, 20_000)
    assert before.items() <= contents(tmp_path / "parts").items()
    assert figures(stored(tmp_path, 20_000)) == figures(play(BOTS, hands=20_000))
    assert cy.verify(tmp_path).passed


@pytest.mark.parametrize("kind", ["parts", "hands"])
def test_a_truncated_file_is_named_and_only_its_deals_are_played_again(tmp_path, many_parts, kind):
    result, rows = stored(tmp_path, 20_000, keep_hands=True), kept(tmp_path)
    victim = sorted((tmp_path / kind).iterdir())[1]
    victim.write_bytes(victim.read_bytes()[:-50])
    others = {path: path.read_bytes() for path in tmp_path.rglob("*.parquet") if path != victim}
    assert victim.name in cy.verify(tmp_path).differences[0]
    if kind == "parts":
        with pytest.raises(cy.InputError, match=f"{victim.name} is damaged"):
            cy.load(tmp_path)
    with pytest.warns(UserWarning, match=f"{victim.name} is damaged"):
        assert figures(stored(tmp_path, 20_000, keep_hands=True)) == figures(result)
    assert all(path.read_bytes() == content for path, content in others.items())
    assert kept(tmp_path).equals(rows)
    assert cy.verify(tmp_path).passed
