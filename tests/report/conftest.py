import pytest

from tests.cli.conftest import cyprus as cyprus
from tests.report.own_bots import play_own
from tests.report.runs import play


@pytest.fixture
def runs(tmp_path_factory):
    """The folder of the runs, which tests must leave as it is, and what playing them returned."""
    folder = tmp_path_factory.getbasetemp() / "reported-runs"
    return folder, play(folder)


@pytest.fixture
def own_runs(tmp_path_factory):
    """The same, for the runs of a user's own files."""
    folder = tmp_path_factory.getbasetemp() / "own runs"
    return folder, play_own(folder)
