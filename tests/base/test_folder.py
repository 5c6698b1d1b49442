import errno
import os

import pytest

from cyprus_sim import InputError
from cyprus_sim._base.folder import locked, write_atomically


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
