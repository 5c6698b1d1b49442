"""Finding out what a folder holds, and guarding it against being overwritten."""

import os
from collections.abc import Iterable
from pathlib import Path

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import quoted
from cyprus_sim._store.versioned import MANIFEST, damaged, read_json

_OTHER_MANIFESTS = {"tuning.json": "tuning"}  # a released format; any new kind of folder has a manifest.json


def as_folder(folder: FilePath) -> Path:
    if not isinstance(folder, str | os.PathLike) or not (name := os.fspath(folder)).strip() or "\0" in name:
        raise InputError(f"{quoted(folder)} is no name for a folder; give a path such as runs/first")
    return user_path(name)


def find_run(folder: FilePath) -> tuple[Path, str]:
    """The folder that a user names, and the kind of run in it."""
    if not isinstance(folder, str | os.PathLike):
        raise InputError(
            f"a stored run is named by its folder, not by {quoted(type(folder).__name__)}; "
            'make the run with out="runs/first", and pass that folder'
        )
    path = as_folder(folder)
    path = path.parent if path.name == MANIFEST and path.is_file() else path
    if (kind := kind_of(path)) is None:
        cause = "is a file" if path.exists() else "does not exist"
        if path.is_dir():
            cause = f"has no {MANIFEST}"
        raise InputError(f"{file_name(path)} {cause}; name a folder that --out wrote")
    return path, kind


def kind_of(folder: Path) -> str | None:
    """Such as "tournament" or "sweep"; `None` for a folder that holds no run."""
    if not (folder / MANIFEST).exists():
        return next((kind for name, kind in _OTHER_MANIFESTS.items() if (folder / name).is_file()), None)
    content = read_json(folder / MANIFEST)
    if "kind" not in content:
        raise damaged(folder / MANIFEST)
    return str(content["kind"])


def is_resumed(folder: Path, kind: str, names: Iterable[str] = ()) -> bool:
    """Whether the folder has a run of that kind already. If not, it must be free for one with those files."""
    found = kind_of(folder)
    if found is None:
        check_free(folder, names)
    elif found != kind:
        raise InputError(f"{file_name(folder)} holds a {found}, not a {kind}; choose another folder")
    return found is not None


def check_free(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name):
            raise InputError(
                f"{file_name(folder / name)} would be overwritten; move it, or choose another folder"
            )
