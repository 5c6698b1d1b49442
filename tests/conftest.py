"""`mostly_slow` leaves only some of a test's cases in the quick set. Any test may take a browser."""

from collections import Counter

import pytest

from tests.browser import browser, opened  # noqa: F401

ONE_QUICK_CASE_IN = 5


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    cases_seen = Counter()
    for case in items:
        if case.get_closest_marker("mostly_slow"):
            if cases_seen[case.function] % ONE_QUICK_CASE_IN:
                case.add_marker(pytest.mark.slow)
            cases_seen[case.function] += 1
