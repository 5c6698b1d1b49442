"""Names and numbers, as people type them."""

import numpy as np
import pytest

from cyprus_sim._base import words
from cyprus_sim._base.errors import InputError


@pytest.mark.parametrize(
    "typed",
    [10**6, 1e6, np.int64(10**6), "1000000", "1_000_000", "1,000,000", "1e6", "1M", " 1000k", "0.001B"],
)
def test_a_million_in_any_spelling(typed):
    number = words.whole_number("hands", typed, 1, 10**12)
    assert (number, type(number)) == (10**6, int)


@pytest.mark.parametrize(
    "typed",
    ["", "many", "1,5", "1.5", 1.5, True, None, [1], float("nan"), float("inf"), "1e9999", "9" * 5000],
)
def test_what_is_no_whole_number(typed):
    with pytest.raises(InputError, match=r"^hands must be a whole number, such as .{,90}$"):
        words.whole_number("hands", typed, 1, 10**12)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [(0, "at least 1,"), ("-3", "at least 1,"), ("2k", "at most 1,024"), (10**5000, "at most")],
    ids=["zero", "negative", "over", "huge"],
)
def test_a_count_past_its_limit_names_the_limit(typed, limit):
    with pytest.raises(InputError, match=limit):
        words.whole_number("workers", typed, 1, 1024)


def test_the_largest_seed_is_read_exactly():
    assert words.seed_or_fresh(str(2**63 - 1)) == 2**63 - 1
    assert words.seed_or_fresh(0) == 0
    assert len({words.seed_or_fresh(None) for _ in range(5)}) > 1


@pytest.mark.parametrize("typed", ["heavy-first", "Heavy_First", " HEAVY FIRST "])
def test_a_name_in_any_case_with_any_dash(typed):
    assert words.one_of("bot", typed, ["random", "heavy-first"]) == "heavy-first"


@pytest.mark.parametrize(
    ("typed", "way_out"), [("randon", 'did you mean "random"?'), ("zz", "use random or best")]
)
def test_an_unknown_name_gets_the_nearest_or_the_list(typed, way_out):
    with pytest.raises(InputError) as caught:
        words.one_of("bot", typed, ["random", "best"])
    assert str(caught.value) == f'unknown bot "{typed}"; {way_out}'


@pytest.mark.parametrize(("typed", "value"), [(True, True), ("No", False), (np.True_, True), (0, False)])
def test_a_switch(typed, value):
    assert words.truth("teams", typed) is value


@pytest.mark.parametrize("typed", ["maybe", 2, [], np.ones(2)])
def test_what_is_no_switch(typed):
    with pytest.raises(InputError, match="teams must be true or false"):
        words.truth("teams", typed)


def test_words_in_sentences():
    assert [words.listed("abc"[:n]) for n in (1, 2, 3)] == ["a", "a or b", "a, b or c"]
    assert [words.plural(1, "hand"), words.plural(2000, "match")] == ["1 hand", "2,000 matches"]
    assert words.quoted("a\nb" + "c" * 99) == '"a b' + "c" * 54 + '..."'


@pytest.mark.parametrize("typed", ["ends", "--games", "", "x", "doubles"])
def test_a_name_that_only_shares_letters_is_no_near_miss(typed):
    assert words.near_miss(typed, ["rounds", "--hands", "players", "arms"]) is None


@pytest.mark.parametrize("name", ["aim", "team", "rounds", "hand_size", "heavy-first", "--seed"])
def test_any_one_slip_of_the_fingers_is_a_near_miss(name):
    for place in range(len(name)):
        head, letter, tail = name[:place], name[place], name[place + 1 :]
        for typed in (
            head + tail,
            head + "q" + tail,
            head + 2 * letter + tail,
            head + tail[:1] + letter + tail[1:],
        ):
            assert words.near_miss(typed, [name, "other"]) == name


@pytest.mark.parametrize("typed", ["heavy", "first", "Heavy_F"])
def test_a_name_cut_short_is_a_near_miss(typed):
    assert words.near_miss(typed, ["heavy-first", "random"]) == "heavy-first"
