"""A seed gives the digits that it gave in the release."""

import json

import pytest

from tests.release import SAMPLES
from tests.release.cases import CASES

TABLES = json.loads((SAMPLES / "tables.json").read_text("utf-8"))


@pytest.mark.parametrize("name", TABLES)
def test_the_figures_are_those_of_the_release(name):
    assert CASES[name]() == TABLES[name]


def test_every_case_has_its_figures():
    assert list(CASES) == list(TABLES)
