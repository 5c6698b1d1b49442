import codecs
import pickle
import sys
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.packing import pack
from cyprus_sim._bots.weights_bot import WeightsBot
from tests.bots.helpers import positions
from tests.tournament.helpers import figures, plan_for, play

ONE_SET = Path(__file__).parents[1] / "samples/weights-v1.toml"
SETS = ONE_SET.with_name("weight-sets-v1.toml")
WEIGHTS = {"pips": 0.3, "is_double": 5.0}
OTHER_HANDS = ["0-0 0-6 1-2 1-3 1-4 1-5 1-6", "2-2 2-3 2-4 2-5 2-6 3-3 3-4", "3-5 3-6 4-4 4-5 4-6 5-5 5-6"]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(content, name="bot.toml"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@cy.strategy(name="doubler")
def doubler(view, move):
    return 0.3 * move.pips + 5 * move.is_double


@pytest.mark.slow
def test_a_weights_file_plays_as_the_function_that_it_spells_on_any_number_of_workers():
    expected = figures(play([doubler], field="heavy-first", hands=2000))
    assert figures(play([ONE_SET], field="heavy-first", hands=2000)) == expected
    assert figures(play([ONE_SET], field="heavy-first", hands=2000, workers=2)) == expected


def test_a_dict_is_one_bot_named_by_its_weights():
    plan = plan_for({"Is-Double": 5, "pips": 0.3}, field="heavy-first")
    assert [each.name for each in plan.entrants] == ["weights(pips=0.3, is_double=5)", "heavy-first"]


def test_a_lineup_tells_apart_two_bots_of_one_name_and_the_same_features():
    one, other = (cy.bot({"name": "same", "weights": WEIGHTS | {"pips": pips}}) for pips in (1, -1))
    assert [each.values[0] for each in plan_for(lineup=[one, other, one, other]).entrants] == [1, -1]


def test_a_new_weight_compiles_nothing_and_only_weighted_features_are_kept_up():
    bot, rules = cy.bot(ONE_SET), cy.Rules()
    assert bot._entrant(rules).decider() == bot(pips=0)._entrant(rules).decider()
    assert bot._entrant(rules).extras == 0


def test_a_parameter_changes_a_weight_or_adds_a_feature():
    bot = cy.bot(ONE_SET)
    wider = bot(Suits_Held=2)(pips=0)
    assert wider.name == "doubler(pips=0, suits_held=2)"
    assert wider.parameters == {"pips": 0, "is_double": 5, "suits_held": 2}
    assert bot.parameters == WEIGHTS
    view = cy.Game(seed=1).view()
    move = view.heaviest_move
    assert wider(view, move) == 5 + 2 * len(view.held_after(move).suits)
    with pytest.raises(cy.InputError, match='"textbook": unknown feature "pipz"; did you mean "pips"'):
        cy.bot("textbook(pipz=0)")


@pytest.mark.parametrize("name", ["mine.py", "mine.py:light", "mine:light", "mine:as_dict", "light"])
def test_weights_are_found_in_a_file_a_module_or_an_entry_point(saved, monkeypatch, name):
    lines = ["import cyprus_sim as cy", "as_dict = {'pips': -1}", "base = cy.bot('textbook')"]
    saved("\n".join([*lines, "light = cy.bot(as_dict)"]), "mine.py")
    Path("extra-1.0.dist-info").mkdir()
    saved("Name: extra\nVersion: 1.0\n", "extra-1.0.dist-info/METADATA")
    saved("[cyprus_sim.strategies]\nlight = mine:as_dict\n", "extra-1.0.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(Path.cwd())
    bot = cy.bot(name)
    sys.modules.pop("mine", None)
    assert (bot.name, bot.parameters) == (name.partition(":")[2] or "light", {"pips": -1})


def test_all_narrows_which_bot_a_file_means(saved):
    two = "import cyprus_sim as cy\na = cy.bot({'pips': 1})\nb = cy.bot({'pips': 2})\n"
    assert cy.bot(saved(two + "__all__ = ['b']", "two.py")).name == "b"
    with pytest.raises(cy.InputError, match="has a and b"):
        cy.bot(saved(two, "two.py"))


@pytest.mark.parametrize(
    ("rules", "pips"),
    [
        (cy.Rules(), 4),
        (cy.Rules(players=5), -6),  # as near to four players, who have no boneyard
        (cy.Rules("double-nine"), -6),
        (cy.Rules(players=9), 10),
        (cy.Rules(players=9, draw="never"), 4),
        (cy.Rules("team+scoring", players=10), 20),
        (cy.Rules(fives="sum-of-ends"), 30),
    ],
    ids=str,
)
def test_the_nearest_set_is_used(rules, pips):
    bot, view = cy.bot(SETS), cy.Game(rules, seed=1).view()
    assert bot._for_rules(rules).parameters["pips"] == pips
    assert bot.explain(view)["pips"].tolist() == [pips * move.pips for move in view.moves]
    assert (bot.choose(view) == view.heaviest_move) == (pips > 0 or len(view.moves) == 1)


def test_a_parameter_holds_in_every_set_and_in_tournaments():
    bot = cy.bot(SETS)(is_double=5)
    entrants = [pickle.loads(pack(bot))._entrant(cy.Rules(players=players)) for players in (4, 6)]
    assert [each.values for each in entrants] == [[4, 5], [-6, 5]]
    assert entrants[0].name == "by-table(is_double=5)"


def test_a_bots_text_loads_back_exactly(saved):
    bot = WeightsBot('a "b" \\ \x7f é 🁣', {"pips": 0.1 + 0.2, "fives": -1e-20, "keep_arm": 1e22}, "It's odd.")
    again = cy.bot(saved(bot._content()))
    assert (again.name, again.parameters, again.__doc__) == (bot.name, bot.parameters, bot.__doc__)
    assert cy.bot(saved(cy.bot(SETS)._content()))._sets == cy.bot(SETS)._sets


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + b"[weights]\r\npips = 0.3\r\nis_double = 5\r\n",
        "[weights]\npips = 0.3\nis_double = 5".encode("utf-16"),
        b"VERSION = 1\n[Weights]\nIs-Double = 5\nPIPS = 3e-1\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, content):
    bot = cy.bot(saved(content, "My bot (1).TOML"))
    assert (bot.name, bot.parameters) == ("My bot (1)", WEIGHTS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[weights]\nsuits_hold = 1", 'unknown feature "suits_hold"; did you mean "suits_held"'),
        ("[weights]\nzzz = 1", "see cyprus bots --features"),
        ('[weights]\npips = "heavy"', 'pips must be a number, such as 0.5 with no quotes, not "heavy"'),
        ("[weights]\npips = true", "must be a number"),
        ("[weights]\npips = nan", "must be a number"),
        ("[weights]\npips = [1]", "must be a number"),
        ("[weights]\npips = -inf", "too large"),
        ("[weights]\npips = 0,3", "line 2: not valid TOML"),
        ("[weights]\npips = 1\nPips = 2", "given twice"),
        ("pips = 1", r"is a feature; put it .* under \[weights\]"),
        ("[weight]\npips = 1", 'did you mean "weights"'),
        ("", "there are no weights"),
        ("name = 3\n[weights]\npips = 1", "name must be text"),
        ("version = 2\nnew_key = 1", "version 1, not 2"),
        ("[set]\nweights = {pips = 1}", "two pairs of brackets"),
        ("[[set]]\nrules = {players = 6}", r"set 1: there are no weights; under \[set.weights\]"),
        ("[[set]]\nrules = {player = 6}", 'set 1: rules: unknown option "player"'),
        ("[[set]]\nweights = {pips = 1}\n" * 2, "set 2: an earlier set has the same rules"),
        ("[weights]\npips = 1\n[[set]]\nweights = {pips = 1}", "both"),
    ],
)
def test_a_wrong_file_is_one_clear_line(saved, content, message):
    with pytest.raises(cy.InputError, match=f"^bot.toml.*{message}") as refusal:
        cy.bot(saved(content))
    assert "\n" not in str(refusal.value)


def test_a_missing_file_is_named(saved):
    with pytest.raises(cy.InputError, match=r"cannot read gone\.toml: there is no such file"):
        cy.bot("gone.toml")


def test_explain_splits_each_score_among_the_features():
    bot = cy.bot("textbook")
    for game in positions(cy.Rules(players=6), hands=1):
        table = bot.explain(game.view())
        assert list(table) == ["move", "chosen", "score", *bot.parameters]
        assert table["move"].tolist() == list(map(str, game.legal_moves()))
        assert table[list(bot.parameters)].sum(axis=1).tolist() == pytest.approx(table["score"].tolist())
        assert table.index[table["chosen"]].tolist() == [table["score"].idxmax()]


def test_explain_shows_the_random_scores_by_which_a_bot_chose():
    bot = cy.bot(lambda view, move: view.random())
    for game in positions(cy.Rules(), hands=1):
        table = bot.explain(game.view())
        assert table.index[table["chosen"]].tolist() == [table["score"].idxmax()]


def test_explain_marks_the_move_of_a_bot_that_only_picks():
    view = cy.Game(held=["6-6 1-1 0-1 0-2 0-3 0-4 0-5", *OTHER_HANDS]).view()
    assert cy.bot("heavy-first").explain(view).to_dict("list") == {
        "move": ["6-6", "1-1"],
        "chosen": [True, False],
    }
