"""Every public object survives the standard pickle, into a process that has none of the user's code."""

import copy
import pickle

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim.adapters import openspiel, pettingzoo
from cyprus_sim.adapters.batched import BatchEnv
from tests.snapshot.helpers import python, write

QUIET = {"seed": 1, "workers": 1, "progress": False}
WEIGHTS = np.arange(19.0)


@cy.strategy
def mine(view, move, bonus=3.0):
    return WEIGHTS[move.pips] + bonus * sum(tile.is_double for tile in view.held_after(move))


class Alternating:
    turns = None

    def choose(self, views):
        if self.turns is None:
            self.turns = np.zeros(views.tables, int)
        self.turns[views.table] += 1
        return views.best(views.actions.pips * (-1) ** self.turns[views.table, None])


def game():
    played = cy.Game(seed=1)
    for _ in range(6):
        played.play(played.legal_moves()[0])
    return played


def environment():
    made = BatchEnv(8, field=[mine, Alternating, "tuned"], seed=1)
    made.step(made.reset()[1]["action_mask"].argmax(axis=1))
    return made


def zoo():
    made = pettingzoo.env()
    made.reset(seed=1)
    return made


def spiel():
    return openspiel.load_game().new_initial_state()


PLAYED = "cy.tournament([it], field='random', hands=40, seed=1, workers=1, progress=False).win_rates.to_csv()"
STEPPED = "[it.step(it.views.legal.argmax(axis=1))[0].tolist() for _ in range(12)]"


def things(folder):
    """Each object, and an expression that uses it."""
    view, run = game().view(), folder / "run"
    write(folder / "own" / "aid.py", "WEIGHT = -1")
    file = write(folder / "own" / "bot.py", "import aid\ndef late(view, move): return aid.WEIGHT * move.pips")
    bots = [
        mine(bonus=1),
        "heavy-first",
        "tuned",
        "search(samples=2)",
        {"pips": 1},
        Alternating,
        f"{file}:late",
    ]
    yield from ((cy.bot(bot), PLAYED) for bot in bots)
    yield cy.tune(mine, hands=30_000, **QUIET), f"repr(it.parameters), {PLAYED.replace('[it]', '[it.bot]')}"
    yield cy.Rollouts(mine), "it.play(cy.Game(seed=1).view(), samples=4).wins.tolist()"
    yield environment(), STEPPED
    yield environment().views, "it.legal.tolist(), it.held.tolist(), it.features('pips').tolist()"
    yield game(), "it.play(it.legal_moves()[0]), it.to_record()"
    yield zoo(), "it.last()[0]['observation'].tolist()"
    yield spiel(), "it.chance_outcomes()"
    yield view, "list(it.moves), list(it.history), it.random()"
    shown = [
        *(cy.tournament(hands=100, out=run, **QUIET), cy.load(run), cy.verify(run), cy.replay(run, 0)),
        cy.compare(mine, "random", hands=2000, why_hands=200, **QUIET),
        cy.sweep("random", players=[4, 5], hands=40, **QUIET),
        cy.advise(view, samples=100, seed=1),
        cy.check("random", rules="standard", players=4, deals=1, seed=1),
        *(
            cy.Rules(),
            cy.Tile(3, 5),
            cy.Move(3, 5),
            view.held,
            view.held.suits,
            view.history[0],
            view.rules.players,
        ),
        *(cy.BotError("one"), cy.IllegalMoveError("two")),
    ]
    yield from ((thing, "repr(it)") for thing in shown)


@pytest.mark.slow
def test_every_public_object_is_the_same_in_another_process(tmp_path):
    found = list(things(tmp_path))
    (tmp_path / "things").write_bytes(pickle.dumps(found))
    (tmp_path / "own" / "aid.py").unlink()
    script = """
        import pickle, sys
        import cyprus_sim as cy
        sys.modules["tests"] = None
        things = pickle.load(open("things", "rb"))
        pickle.dump([eval(use, {"it": it, "cy": cy}) for it, use in things], open("seen", "wb"))
    """
    python(tmp_path, script)
    there = pickle.loads((tmp_path / "seen").read_bytes())
    assert there == [eval(use, {"it": it, "cy": cy}) for it, use in found]


@pytest.mark.parametrize("name", ["heavy-first", "search", "textbook"])
def test_a_built_in_bot_is_still_itself(name):
    again = pickle.loads(pickle.dumps(cy.bot(name)))
    assert not cy.tournament([again], hands=1, **QUIET)._cast.impostors


def test_unpickling_leaves_the_users_own_class_as_it_was():
    method = Alternating.choose
    pickle.loads(pickle.dumps(cy.bot(Alternating)))
    assert Alternating.choose is method


def test_a_deep_copy_of_an_environment_plays_on_by_itself():
    original = environment()
    twin = copy.deepcopy(original)
    assert eval(STEPPED, {"it": twin}) == eval(STEPPED, {"it": original})
