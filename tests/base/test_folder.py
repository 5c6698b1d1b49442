import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cyprus_sim import InputError
from cyprus_sim._base import writing
from cyprus_sim._base.writing import locked, write_atomically


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    write_atomically(tmp_path / "state.json", "old")

    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="no room on the disk"):
        write_atomically(tmp_path / "state.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("state.json", "old")]


def test_a_folder_has_one_run_at_a_time(tmp_path):
    with locked(tmp_path / "run"), pytest.raises(InputError, match="another run"), locked(tmp_path / "run"):
        pass
    with locked(tmp_path / "run"):
        assert (tmp_path / "run").is_dir()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "run").touch()
    with pytest.raises(InputError, match="is a file"), locked(tmp_path / "run"):
        pass


def test_threads_may_write_one_file_at_once(tmp_path, monkeypatch):
    both_have_written = threading.Barrier(2)
    monkeypatch.setattr(os, "fsync", lambda _: both_have_written.wait(60))
    texts = ["long" * 100, "short"]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda text: write_atomically(tmp_path / "entry", text, by_many=True), texts))
    (entry,) = tmp_path.iterdir()
    assert entry.read_text() in texts


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS])
def test_a_file_system_without_locks_is_used_with_a_warning(tmp_path, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    writing._warn_of_no_locks.cache_clear()
    (tmp_path / writing.LOCK).write_text("1\nanother-machine\n")
    with pytest.warns(UserWarning, match="no locks"), locked(tmp_path):
        write_atomically(tmp_path / "state.json", "new")
