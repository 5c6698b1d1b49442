"""An earlier commit of this project, installed beside today's code."""

import sys
import tarfile
from pathlib import Path

from benchmarks.processes import BenchmarkError, run

RELEASE = "3106421"  # 0.1.0
CLONE = Path(__file__).resolve().parents[1]


def find_commit(name: str, clone: Path = CLONE) -> str:
    """The short hash of the commit that a hash, tag or branch names."""
    if not (clone / ".git").exists():
        raise BenchmarkError(
            f"the section release needs the project's history, and {clone} is not a git clone; "
            "clone the project, or name only other sections"
        )
    try:
        found = run(["git", "-C", clone, "rev-parse", "--verify", "--short", f"{name}^{{commit}}"])
    except BenchmarkError as error:
        raise BenchmarkError(
            f'git finds no commit "{name}" in {clone}; name another with --against, '
            "or in a shallow clone run git fetch --unshallow"
        ) from error
    return found.output.strip()


def install(commit: str, scratch: Path) -> Path:
    """Installs the commit without its dependencies, and gives the folder to import it from."""
    archive = scratch / f"{commit}.tar"
    source = scratch / f"{commit}-source"
    installed = scratch / f"{commit}-installed"
    run(["git", "-C", CLONE, "archive", f"--output={archive}", commit])
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    run([*pip, "--no-deps", "--no-build-isolation", "--target", installed, source])
    return installed
