import pytest

from tests.lanes.random_functions import check


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(24), 117])
def test_a_random_function_gives_what_python_gives(seed, tmp_path):
    check(seed, tmp_path)
