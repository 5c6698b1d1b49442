"""A bot that is called inside another: its digits, its lanes, and the calls that are refused."""

import types
import warnings

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.network import inputs
from cyprus_sim._bots.network.bot import NetworkBot
from cyprus_sim._bots.network.network import ExtraInput, Network
from cyprus_sim._bots.weights_bot import WeightSetsBot
from cyprus_sim._engine.deciders import ONE_BY_ONE
from cyprus_sim._native.perceptron import Layer
from cyprus_sim.adapters.batched import BatchEnv
from tests.bots.helpers import assert_compiled_as_in_python, positions
from tests.network.test_perceptron import random_layers
from tests.tournament.helpers import play

SIX = cy.Rules(players=6)
TUNED, EXPERT, SEARCH, HEAVY = map(cy.bot, ["tuned", "expert", "search", "heavy-first"])
# Its sets rank the moves in opposite ways, so a wrong choice of set shows at once.
BY_SIZE = WeightSetsBot("by-size", {cy.Rules(players=4): {"pips": 1.0}, SIX: {"pips": -1.0}})


def network(seed, *hidden):
    return NetworkBot(f"net-{seed}", {SIX: Network(tuple(random_layers(inputs.COUNT, *hidden, seed=seed)))})


def wrapped(inner):
    return cy.strategy(lambda view, move: inner(view, move), name="wrapper")


def some_views(rules=SIX, tables=12):
    env = BatchEnv(tables, rules=rules, field="self", in_matches=True, seed=1)
    env.reset()
    for step in range(9):
        env.step(env.views.best(np.random.default_rng(step).random(env.views.legal.shape)))
    return env.views


def python_scores(bot, views):
    scores = np.zeros(views.legal.shape)
    for row, view in enumerate(views):
        for move in view.moves:
            scores[row, views.actions.index(move)] = bot(view, move)
    return scores


def assert_in_lanes_as_in_python(bot, rules=SIX):
    """Every score, to the last bit."""
    bot, views = cy.bot(bot), some_views(rules)
    rows, actions = np.nonzero(views.legal)
    entrant = bot._entrant(rules)
    assert entrant.scores_in_lanes, entrant.not_in_lanes or entrant.warning
    expected = python_scores(bot, views)[rows, actions]
    assert len(set(expected)) > 1
    assert entrant.compiled_scores(views, rows, actions).tolist() == expected.tolist()


def assert_same_games(one, other, rules=SIX, hands=3000):
    one, other = (play(bot, field="random", rules=rules, hands=hands) for bot in (one, other))
    assert one._sums == other._sums


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("tuned", SIX),
        ("tuned", cy.Rules("team", players=8)),
        ("tuned(pips=-1, keep_arm=2)", cy.Rules("scoring", players=5)),
        ("expert", SIX),
        ("expert", cy.Rules("block", players=2)),
        ("rules-of-thumb(scarce=0)", SIX),  # many ties
        ("textbook(pips=0)", cy.Rules("star", players=5)),
        ("draw-counting", SIX),
    ],
    ids=str,
)
def test_a_wrapper_makes_the_moves_of_its_inner_bot_and_needs_what_that_needs(name, rules):
    inner = cy.bot(name)
    entrant = wrapped(inner)._entrant(rules)
    assert entrant.scores_in_lanes
    assert entrant.extras == inner._entrant(rules).extras
    assert_same_games(wrapped(inner), inner, rules)


@pytest.mark.parametrize("name", ["tuned", "expert", "textbook", "rules-of-thumb"])
def test_a_call_in_python_gives_the_score_that_explain_shows(name):
    bot = cy.bot(name)
    for rules in (cy.Rules(), cy.Rules("team", players=8), cy.Rules()):
        view = next(game.view() for game in positions(rules) if len(game.legal_moves()) > 2)
        assert [bot(view, move) for move in view.moves] == bot.explain(view)["score"].tolist()


def test_the_rules_of_each_point_of_a_sweep_choose_the_weights():
    settings = {"field": "random", "players": [4, 6, 5, 7], "hands": 1000, "seed": 1, "workers": 1}
    outer, inner = (cy.sweep(bot, progress=False, **settings) for bot in (wrapped(BY_SIZE), BY_SIZE))
    assert outer["mean"].tolist() == inner["mean"].tolist()


class Parts:
    base = BY_SIZE
    bonus = 0.3

    @staticmethod
    def doubled(view, move):
        return 2 * BY_SIZE(view, move)


class Holder:
    def __init__(self, base):
        self.base, self.calls = base, 0


HOLDER, SPACE, SEVERAL = Holder(BY_SIZE), types.SimpleNamespace(parts=Parts), [BY_SIZE, BY_SIZE(pips=0.25)]


@cy.strategy
def middle(view, move, bonus=1.0, base=BY_SIZE):
    return base(view, move) + bonus * move.is_double


KEENER = middle(bonus=7.5, base="rules-of-thumb")


def in_a_class(view, move):
    return Parts.base(view, move) + Parts.bonus * Parts.doubled(view, move)


def in_objects(view, move):
    return HOLDER.base(view, move) / 3 + SPACE.parts.base(view, move)


def in_a_list(view, move):
    return sum(bot(view, move) for bot in SEVERAL)


def two_deep(view, move, bonus=2.5):
    return middle(view, move, bonus=bonus) - KEENER(view, move) / 7 + BY_SIZE(view, move, pips=bonus)


def looks_at_every_move(view, move):
    return BY_SIZE(view, move) - max(BY_SIZE(view, other) for other in view.moves) + (move == HEAVY(view))


@pytest.mark.parametrize(
    "function", [middle, in_a_class, in_objects, in_a_list, two_deep, looks_at_every_move]
)
def test_wherever_the_inner_bot_is_kept_it_runs_in_lanes(function):
    assert_in_lanes_as_in_python(function)


@pytest.mark.slow
def test_two_networks_and_tuned_in_one_bot_two_deep():
    small = network(2, 20)

    @cy.strategy
    def pair(view, move, share=0.3):
        return share * small(view, move) + EXPERT(view, move)

    assert_in_lanes_as_in_python(lambda view, move: pair(view, move) + 0.01 * TUNED(view, move))


@pytest.mark.slow
def test_a_network_whose_feature_calls_a_bot():
    layers = tuple(random_layers(inputs.COUNT + 1, 20))
    reader = NetworkBot("reader", {SIX: Network(layers, (ExtraInput("hint", 60.0, 3.0),))})
    with pytest.raises(cy.InputError, match="reads the feature hint"):
        wrapped(reader)._entrant(SIX)
    assert_in_lanes_as_in_python(reader(hint=wrapped(BY_SIZE)))
    assert_in_lanes_as_in_python(wrapped(reader(hint=wrapped(BY_SIZE))))


@pytest.mark.slow
def test_a_network_of_zeros_keeps_its_words_whole():
    blank = Layer(np.zeros((inputs.COUNT, 1), np.int8), np.ones(1, np.int32), np.zeros(1, np.float32))
    assert_same_games(wrapped(NetworkBot("blank", {SIX: Network((blank,))})), "heavy-first")


@pytest.mark.slow
@pytest.mark.parametrize("inner", [middle, EXPERT], ids=str)
def test_numba_gives_the_same_moves(inner):
    def one_by_one(view, move, base=inner):
        return base(view, move) + 0.01 * (0, 1, 2)[1:][0] * np.sign(move.exposes - 4)

    assert cy.bot(one_by_one)._entrant(SIX).decider().manner == ONE_BY_ONE
    assert_compiled_as_in_python(one_by_one, SIX, deals=5)


@pytest.mark.slow
def test_a_function_that_writes_to_the_holder_of_a_bot_runs_as_python():
    holder = Holder(BY_SIZE)

    def counting(view, move):
        holder.calls += 1
        return holder.base(view, move)

    with pytest.warns(cy.SlowBotWarning):
        assert_same_games(counting, BY_SIZE, hands=60)
    assert holder.calls > 0


@pytest.mark.parametrize("holder", ["global", "class", "list"])
def test_choose_notices_that_another_bot_has_taken_the_place(holder, monkeypatch):
    functions = {"global": looks_at_every_move, "class": in_a_class, "list": in_a_list}
    bot, views, other = cy.bot(functions[holder]), some_views(), BY_SIZE(pips=99)
    monkeypatch.setitem(globals(), "SEVERAL", list(SEVERAL))
    before = bot.choose(views).tolist()
    if holder == "global":
        monkeypatch.setitem(globals(), "BY_SIZE", other)
    elif holder == "class":
        monkeypatch.setattr(Parts, "base", other)
    else:
        SEVERAL[0] = other
    assert before != bot.choose(views).tolist() == views.best(python_scores(bot, views)).tolist()


@pytest.mark.parametrize(
    "bot",
    [TUNED, EXPERT, middle(bonus=3), lambda view, move: view.random()],
    ids=["tuned", "expert", "middle", "function"],
)
def test_a_batch_gets_the_score_of_every_legal_move(bot):
    bot, views = cy.bot(bot), some_views()
    assert bot(views).tolist() == python_scores(bot, views).tolist()


def test_a_batch_bot_calls_the_compiled_code_of_its_inner_bot(monkeypatch):
    class Batch:
        base = TUNED

        def choose(self, views):
            return views.best(self.base(views))

    monkeypatch.setattr(WeightSetsBot, "_called", None)
    assert_same_games(Batch, TUNED, hands=600)


@pytest.mark.parametrize(
    ("inner", "words"),
    [(SEARCH, '"search" scores no moves'), (HEAVY, '"heavy-first" picks a move and scores none')],
)
def test_a_bot_that_scores_no_moves_is_refused_in_one_line(inner, words):
    with warnings.catch_warnings(action="error"), pytest.raises(cy.BotError, match=words) as caught:
        play(wrapped(inner), hands=10)
    assert "inner(view, move)" in str(caught.value)
    assert "\n" not in str(caught.value)
    with pytest.raises(cy.InputError, match="scores no moves"):
        inner(some_views())
    with pytest.raises(cy.InputError, match="has no weights"):
        inner.weights()


@pytest.mark.parametrize("bot", [TUNED, EXPERT, middle], ids=str)
def test_a_call_without_a_move_says_how_to_call(bot):
    with pytest.raises(cy.InputError, match=r"call it with \(view, move\)"):
        bot(cy.Game(seed=1).view())


def test_a_call_may_change_a_weight_but_not_add_one():
    view = cy.Game(seed=1).view()
    move = view.moves[0]
    assert TUNED(view, move, pips=9) == TUNED(pips=9)(view, move) != TUNED(view, move)
    with pytest.raises(cy.InputError, match=r"no weight for keep_arm.*keep_arm=0"):
        TUNED(view, move, keep_arm=1)


def test_the_weights_for_some_rules_make_the_same_bot():
    rules = cy.Rules("team", players=8)
    weights = TUNED(pips=2).weights("team", players=8)
    assert weights == TUNED.weights(rules) | {"pips": 2} != TUNED.weights(players=8) | {"pips": 2}
    assert_same_games(weights, TUNED(pips=2), rules)
    assert cy.bot("textbook").weights() == cy.bot("textbook").parameters
    assert KEENER.weights() == {"bonus": 7.5}


def test_a_network_gives_copies_of_the_layers_that_play_under_the_rules():
    four, six = EXPERT.weights(players=4), EXPERT.weights(players=6)
    assert (four["weights_0"].shape, six["weights_0"].shape) == ((140, 96), (140, 64))
    six["biases_1"][:] = 0
    assert EXPERT.weights(players=6)["biases_1"].any()


def test_a_bot_that_makes_its_inner_bot_at_every_call_is_told_so():
    def wasteful(view, move):
        return cy.bot("textbook")(view, move)

    assert "makes a bot at every call; make that once" in cy.bot(wasteful)._entrant(cy.Rules()).warning


def test_a_misspelt_weight_is_named():
    view = cy.Game(seed=1).view()
    with pytest.raises(cy.InputError, match='unknown feature "pip"; did you mean "pips"'):
        TUNED(view, view.heaviest_move, pip=0)
