import io

import pytest

from tests.cli.conftest import cyprus  # noqa: F401


@pytest.fixture
def play(cyprus, monkeypatch):  # noqa: F811
    """Runs `cyprus play` in this process, with these lines on standard input."""
    monkeypatch.setenv("COLUMNS", "100")

    def command(flags, lines=()):
        keys = lines if hasattr(lines, "readline") else io.StringIO("".join(f"{line}\n" for line in lines))
        monkeypatch.setattr("sys.stdin", keys)
        return cyprus(f"play {flags} {'' if '--samples' in flags else '--samples 100'}")

    return command
