"""A bot that calls others works wherever a bot does."""

import json
import pickle
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.export import export
from cyprus_sim._bots.snapshot import snapshot
from cyprus_sim._cli.main import run
from tests.bots.helpers import positions
from tests.bots.test_inner_bots import (
    BY_SIZE,
    EXPERT,
    SIX,
    TUNED,
    Parts,
    assert_same_games,
    in_a_class,
    in_a_list,
    in_objects,
    middle,
    network,
    two_deep,
    wrapped,
)
from tests.tournament.helpers import play

MINE = """
import cyprus_sim as cy

inner = cy.bot({name!r})


@cy.strategy
def mine(view, move, bonus=0.0):
    return inner(view, move) + bonus * move.is_double
"""
PYTHON = "import cyprus_sim as cy\n@cy.strategy\ndef other(view, move):\n    return {}move.exposes\n"
# Each kind of file, in two versions that play differently.
VERSIONS = {
    "other.py": lambda: [PYTHON.format(sign) for sign in "+-"],
    "one.toml": lambda: [f"[weights]\npips = {weight}\n" for weight in (1, -1)],
    "sets.toml": lambda: [BY_SIZE._content(), BY_SIZE(is_double=30)._content()],
    "net.npz": lambda: [network(seed, 8)._content() for seed in (1, 2)],
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def against_random(bot, hands=600, **settings):
    return play(bot, field="random", rules=SIX, hands=hands, **settings)


@pytest.mark.mostly_slow
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", VERSIONS)
def test_an_edit_to_the_inner_file_is_never_stale_and_a_stored_run_needs_no_file(name):
    first, second = VERSIONS[name]()
    save("mine.py", MINE.format(name=name))
    save(name, first)
    against_random("mine.py:mine", hands=300, out="run")
    before = against_random("mine.py:mine", out="run")._sums
    assert before == against_random(name)._sums
    save(name, second)
    assert before != against_random("mine.py:mine")._sums == against_random(name)._sums
    with pytest.raises(cy.InputError, match='the bot "mine"'):
        against_random("mine.py:mine", hands=900, out="run")
    for file in (name, "mine.py"):
        Path(file).unlink()
    assert cy.verify("run", trust=True, full=True, workers=1).passed


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "inners",
    [(BY_SIZE, BY_SIZE(pips=3)), (TUNED, TUNED(pips=3)), (network(1, 8), network(2, 8)._renamed("net-1"))],
    ids=str,
)
def test_a_run_of_a_script_notices_another_inner_bot(inners):
    against_random(wrapped(inners[0]), out="run")
    assert cy.verify("run", trust=True, workers=1).passed
    with pytest.raises(cy.InputError, match="another version of the code"):
        against_random(wrapped(inners[1]), out="run")


@pytest.mark.parametrize(
    "given",
    [
        *(in_a_class, in_objects, in_a_list, two_deep, middle(base="expert")),
        *map(wrapped, [TUNED(pips=2), EXPERT, network(1, 8), BY_SIZE(is_double=3)]),
    ],
)
def test_an_exported_or_pickled_bot_gives_the_same_scores_under_any_rules(given):
    bot = cy.bot(given)
    save("saved.py", export(bot).content)
    for copy in (cy.bot("saved.py"), pickle.loads(pickle.dumps(bot))):
        for rules in (cy.Rules(), SIX):
            view = next(game.view() for game in positions(rules) if len(game.legal_moves()) > 2)
            assert [copy(view, move) for move in view.moves] == [bot(view, move) for move in view.moves]


def test_an_export_has_the_bot_that_a_class_holds_now(monkeypatch):
    monkeypatch.setattr(Parts, "base", BY_SIZE(pips=50))
    view = cy.Game(seed=1).view()
    save("saved.py", export(cy.bot(in_a_class)).content)
    assert cy.bot("saved.py")(view, view.moves[0]) == in_a_class(view, view.moves[0])


def test_a_snapshot_keeps_the_inner_bot_of_its_start(monkeypatch):
    expected = against_random(in_a_class)._sums
    with snapshot([cy.bot(in_a_class)]) as (fixed,):
        monkeypatch.setattr(Parts, "base", BY_SIZE(pips=50))
        assert against_random(fixed)._sums == expected != against_random(in_a_class)._sums


@pytest.mark.slow
def test_workers_give_the_same_digits():
    bots = [wrapped(EXPERT), in_a_class, two_deep]
    assert against_random(bots, hands=6000, workers=2)._sums == against_random(bots, hands=6000)._sums


@pytest.mark.slow
def test_the_commands_take_it_from_a_file(capsys):
    save("sets.toml", BY_SIZE._content())
    save("mine.py", MINE.format(name="sets.toml"))
    assert run(["check", "mine.py", "--deals", "8", "--seed", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"]
    assert run(["tournament", "mine.py(bonus=2)", "sets.toml", "--hands", "400", "--workers", "1"]) == 0


@pytest.mark.slow
def test_its_own_parameters_are_tuned_and_saved():
    fit = cy.tune(middle(bonus=-9), players=6, hands=60_000, seed=1, workers=1, progress=False, out="fit")
    assert fit.bot.parameters["bonus"] > 0
    assert_same_games("fit/bot.py", fit.bot)


def test_rollouts_play_as_with_the_inner_bot():
    outer = wrapped(BY_SIZE)
    for rules in (cy.Rules(), SIX):
        view = next(game.view() for game in positions(rules) if len(game.legal_moves()) > 2)
        one, other = (cy.Rollouts(bot, bot).play(view, samples=40) for bot in (outer, BY_SIZE))
        assert one.points.tolist() == other.points.tolist()


@pytest.mark.mostly_slow
@pytest.mark.parametrize("inner", [TUNED, EXPERT], ids=str)
@pytest.mark.parametrize(
    "options",
    [
        {"draw": 3, "double_again": True, "opening": "draw-for-double"},
        {"opening": "last-winner", "double_blank": 50, "tally": "penalty"},
    ],
    ids=str,
)
def test_a_wrapper_is_its_inner_bot_under_house_rules(inner, options):
    rules = cy.Rules(players=6, **options)
    outer, same = (play(bot, field="random", rules=rules, matches=120) for bot in (wrapped(inner), inner))
    assert outer._sums == same._sums
    view = next(game.view() for game in positions(rules) if len(game.legal_moves()) > 2)
    assert [inner(view, move) for move in view.moves] == inner.explain(view)["score"].tolist()
