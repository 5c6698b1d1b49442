"""docs/guides/learning.md runs as written, and describes the environment as it is."""

import re

import pytest

import cyprus_sim as cy
from cyprus_sim.adapters import gymnasium
from cyprus_sim.adapters.batched import BatchEnv
from tests.pages import assert_prints_what_it_shows, read_page

PAGE = read_page("guides/learning.md")
FIELDS = re.findall(r"^\| `(\w+)` \| (.+?) \| (\d+:\d+ |)\| (.+?) \| .+ \|$", PAGE, re.MULTILINE)


def test_the_examples_print_what_the_page_shows():
    assert_prints_what_it_shows("guides/learning.md")


@pytest.mark.slow
def test_the_learnt_policy_beats_heavy_first_by_more_than_its_interval():
    names = {"__name__": "__main__"}
    exec(re.search(r"### Learning a policy.*?```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    rates = names["result"].win_rates.set_index("bot")
    assert rates.loc["Learnt", "low"] > rates.loc["heavy-first", "high"]


@pytest.mark.parametrize("library", ["PettingZoo", "OpenSpiel"])
def test_a_librarys_example_plays_a_hand_to_its_end(library, capsys):
    exec(re.search(f"## {library}\n.*?```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert re.search(r"Hand won by|^\[[\d., ]+\]$", capsys.readouterr().out)


def test_the_columns_are_those_of_the_standard_game():
    layout = BatchEnv(1).observation_layout
    shown = [(name, columns.strip()) for name, _, columns, _ in FIELDS if columns]
    assert shown == [(name, f"{columns.start}:{columns.stop}") for name, columns in layout.items()]


@pytest.mark.parametrize(("players", "arms"), [(5, 4), (9, 8)])
def test_the_lengths_and_bounds_hold_under_other_rules(players, arms):
    env = BatchEnv(
        1, rules=cy.Rules(players=players, arms=arms, fives="sum-of-ends", opening="draw-for-double")
    )
    sizes = {"tiles": 55, "suits": 10, "seats": players, "arms": arms}
    shown = [[eval(highest, sizes)] * eval(length, sizes) for _, length, _, highest in FIELDS]
    assert shown == [env.observation_high[columns].tolist() for columns in env.observation_layout.values()]


def test_every_public_name_and_key_is_on_the_page():
    env = BatchEnv(1)
    names = [*(name for name in dir(env) if name[0] != "_"), *env.reset()[1]]
    names += [*(name for name in vars(gymnasium._AtTables) if name[0] != "_"), "action_masks"]
    assert [name for name in names if not re.search(f"`{name}[`(]", PAGE)] == []
