import random
import re
import tomllib
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._game.presets import PRESETS
from cyprus_sim._tournament.job import Plan, play_deals
from tests.bots.helpers import assert_compiled_as_in_python
from tests.bots.naive_features import naive_features
from tests.tournament.helpers import plan_for

PAGE = Path(__file__).parents[2] / "docs/reference/features.md"
NAMES = cy.features.__all__
RULES = [
    *map(cy.Rules, PRESETS),
    cy.Rules("block", players=2),
    cy.Rules("block+scoring", players=3),
    cy.Rules("team+scoring", players=10),
    cy.Rules(players=5, fives="sum-of-ends", arms_first=False, draw="one"),
    cy.Rules("team", tally="penalty", double_again=True, opening="draw-for-double"),
]
ALL_AT_ZERO = cy.bot({"name": "all", "weights": dict.fromkeys(NAMES, 0)})


def match_positions(rules, hands=3):
    """Random play through the first hands of a match, so that the scores differ."""
    chance, game = random.Random(1), cy.Game(rules.replace(rounds=hands + 1), seed=1)
    for _ in range(hands):
        while not game.hand_over:
            yield game
            game.play(chance.choice(game.legal_moves()))
        game.next_hand()


def test_each_feature_equals_its_naive_twin_and_tells_some_moves_apart():
    telling = set()
    for rules in RULES:
        for game in match_positions(rules):
            view = game.view()
            rows = [{name: getattr(cy.features, name)(view, move) for name in NAMES} for move in view.moves]
            for move, row in zip(view.moves, rows, strict=True):
                naive = naive_features(game, move)
                assert naive.keys() == row.keys()
                assert not [name for name in NAMES if abs(row[name] - naive[name]) > 1e-9], (move, str(game))
            telling |= {name for name in NAMES for row in rows if row[name] != rows[0][name]}
    assert telling == set(NAMES)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_compiled_feature_ranks_moves_as_in_python(name):
    rules = cy.Rules("team+scoring", rounds=2)
    plan = plan_for([ALL_AT_ZERO(**{name: -1}), "heavy-first"], rules=rules, in_matches=True)
    plain = Plan(plan.design, (cy.bot({name: -1})._plain(), plan.entrants[1]))
    assert plan.is_compiled
    assert play_deals(plan, range(3)) == play_deals(plain, range(3))


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_all_features_together_play_compiled_as_in_python(rules):
    chance = random.Random(str(rules))
    assert_compiled_as_in_python(ALL_AT_ZERO(**{name: chance.gauss() for name in NAMES}), rules, deals=3)


def test_a_users_function_is_compiled_with_the_features_that_it_calls_and_no_others():
    @cy.strategy
    def mine(view, move):
        return cy.features.suits_held(view, move) + 2 * cy.features.is_double(view, move)

    assert_compiled_as_in_python(mine)
    assert mine._entrant(cy.Rules()).extras == 0


def test_the_page_lists_exactly_the_features_in_their_own_words():
    page = PAGE.read_text(encoding="utf-8")
    library = page.partition("\n## The features\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.+) \|$", library, re.MULTILINE)
    assert rows == [(name, getattr(cy.features, name).__doc__) for name in NAMES]


def test_the_pages_examples_run():
    pages = PAGE.read_text(encoding="utf-8") + PAGE.with_name("formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(python|toml(?=\n\[))\n(.*?)```", pages, re.DOTALL)
    bots = [cy.bot(tomllib.loads(text)) for language, text in examples if language == "toml"]
    scope = {}
    for text in (text for language, text in examples if language == "python"):
        exec(text, scope)
    view = cy.Game(players=6, seed=1).view()
    assert all(bot.choose(view) in view.moves for bot in [*bots, scope["doubler"], scope["wider"]])
