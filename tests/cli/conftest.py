import shlex
from dataclasses import dataclass

import pytest

from cyprus_sim._cli.main import run


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def error(self):
        """The only line on standard error, apart from progress."""
        lines = [line.strip() for line in self.err.splitlines()]
        said = [line for line in lines if line and "%|" not in line and "compiling" not in line.lower()]
        assert len(said) == 1, self.err
        assert said[0].startswith("error: ")
        assert self.out == ""
        return said[0]


@pytest.fixture
def cyprus(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(line):
        status = run(shlex.split(line))
        return Outcome(status, *capsys.readouterr())

    return command
