"""Batch bots: playing, memory, workers, and their failures."""

import dataclasses
import re
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._tournament.job import play_deals
from tests.bots.helpers import positions
from tests.tournament.helpers import plan_for, play

SOURCE = """
class Doubles:
    def __init__(self, bonus=20.0):
        self.bonus = bonus

    def choose(self, views):
        return views.best(views.actions.pips + self.bonus * views.actions.is_double)
"""


class Heavy:
    def choose(self, views):
        return views.legal.argmax(axis=1)


class Random:
    def choose(self, views):
        place = (views.random() * views.legal.sum(axis=1)).astype(int)
        return (views.legal.cumsum(axis=1) > place[:, None]).argmax(axis=1)


class OneAtATime:
    def choose(self, views):
        return [view.heaviest_move for view in views]


@pytest.mark.parametrize("rules", [cy.Rules(), cy.Rules("team", fives="sum-of-ends")], ids=str)
@pytest.mark.parametrize(
    ("batch", "twin"), [(Heavy, "heavy-first"), (Random(), "random"), (OneAtATime, "heavy-first")]
)
def test_a_batch_bot_plays_just_as_its_compiled_twin(batch, twin, rules):
    settings = {"field": "end-tracking", "rules": rules, "matches": 30}
    assert play(batch, **settings)._sums == play(twin, **settings)._sums


def test_one_position_is_answered_as_in_a_batch():
    for game in positions(cy.Rules(players=6), hands=1):
        assert cy.bot(Random).choose(game.view()) == cy.bot("random").choose(game.view())
    with pytest.raises(cy.InputError, match="has no move to make"):
        cy.bot(Random).choose(game.view())


def test_the_constructors_keywords_are_the_parameters():
    @dataclasses.dataclass
    class Signed:
        sign: float = 1.0
        notes: list = dataclasses.field(default_factory=list)

        def choose(self, views):
            return views.best(self.sign * views.actions.pips)

    light = cy.bot(Signed, sign=-1)
    assert (light.name, dict(light.parameters)) == ("Signed(sign=-1)", {"sign": -1.0})
    view = cy.Game(held=["6-6 1-1", "0-1 0-2", "0-3 0-4", "0-5 0-6"], rules=cy.Rules(hand_size=2)).view()
    assert [str(bot.choose(view)) for bot in (cy.bot(Signed), light)] == ["6-6", "1-1"]


def test_a_class_that_cannot_be_made_or_asked_is_refused():
    class Needy(Heavy):
        def __init__(self, model): ...

    class Scorer:
        def choose(self, view, move): ...

    with pytest.raises(cy.InputError, match="cannot be made without model"):
        cy.bot(Needy)
    with pytest.raises(cy.InputError, match=re.escape("choose(self, views)")):
        cy.bot(Scorer)


class Counter:
    """Proves its memory right at each decision, forced ones too, from the public record."""

    plays = None

    def choose(self, views):
        if self.plays is None:
            self.plays, self.hands = np.full((2, views.tables), 99)
        assert len(set(views.table)) == len(views)
        self.plays[views.table[views.new_hand]] = 0
        self.hands[views.table[views.new_match]] = -1
        own = views.history.is_play & (views.history.seat == views.seat[:, None])
        assert (self.plays[views.table] == own.sum(axis=1)).all()
        assert ((self.hands[views.table] < views.hand) == views.new_hand).all()
        assert not (views.new_match & (views.hand > 2)).any()
        self.plays[views.table] += 1
        self.hands[views.table] = views.hand
        return views.legal.argmax(axis=1)


@pytest.mark.parametrize("length", [{"hands": 600}, {"matches": 100}])
def test_table_numbers_and_flags_keep_a_memory_for_each_seat(length, monkeypatch):
    monkeypatch.setattr("cyprus_sim._tournament.job._PYTHON_WIDTH", 24)
    given = Counter()
    assert play([given, "random"], **length)._sums == play(["heavy-first", "random"], **length)._sums
    assert given.plays is None


def test_an_object_that_cannot_be_copied_deeply_still_plays():
    player = Heavy()
    player.lock = threading.Lock()
    assert play(player, hands=50)._sums == play("heavy-first", hands=50)._sums


def test_a_player_that_is_slow_to_make_is_made_once():
    made = []

    class Large(Counter):
        def __init__(self):
            made.append(time.sleep(0.11))

    play([Large, "random"], hands=2000)
    assert len(made) == 1


def test_it_plays_from_a_file_and_a_module_with_workers(tmp_path, monkeypatch):
    (tmp_path / "my_batch.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    wanted = play("heavy-first", field="random", hands=400)._sums
    for name in (f"{tmp_path / 'my_batch.py'}(bonus=0)", "my_batch:Doubles(bonus=0)"):
        assert play(name, field="random", hands=400, workers=2)._sums == wanted


@pytest.mark.slow
def test_it_plays_from_a_cell_and_an_entry_point_with_workers(tmp_path):
    (tmp_path / "offered.py").write_text(SOURCE)
    (info := tmp_path / "offered-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: offered\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cyprus_sim.strategies]\nplugged = offered:Doubles\n")
    script = f"""{SOURCE}
import cyprus_sim as cy
result = cy.tournament([Doubles, Doubles(), "plugged"], field="random", hands=600, seed=1, workers=2)
bots = result.to_dict()["bots"]
print([bot["name"] for bot in bots], len({{str(bot["win_rate"]) for bot in bots}}))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert ran.stdout == "['Doubles', 'Doubles #2', 'plugged'] 1\n", ran.stderr


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("views.legal", r"returned the shape \(1, 49\), not \(1,\)"),
        ("None", "returned None, which is no array of actions"),
        ("[[1], [1, 2]]", "which is no array of actions"),
        ("views.legal.argmax(axis=1) / 1", "returned float64 values, not integers"),
        ("views.legal.any(axis=1)", "returned bool values"),
        ("views.seat * 0 - 1", "chose action -1, but the actions are 0 to 48"),
        ("views.seat * 0 + 49", "chose action 49, but"),
        ("views.legal.argmin(axis=1)", r"the illegal move \d-\d.*: (seat \d does not hold|the opener must)"),
        ("views.best(views.legal * float('nan'))", "was given the score NaN for"),
        ("views.best(views.held)", r"shaped like views.legal, \(1, 49\), not \(1, 28\)"),
        ("views.helt", "raised AttributeError"),
        ("exit(3)", "raised SystemExit"),
    ],
)
def test_a_wrong_answer_is_one_line_with_bot_line_seed_and_deal(answer, words, tmp_path):
    (tmp_path / "bad.py").write_text(f"class Bad:\n    def choose(self, views):\n        return {answer}\n")
    with pytest.raises(cy.BotError, match=words) as caught:
        play(f"{tmp_path / 'bad.py'}:Bad", hands=1)
    assert re.fullmatch(r'bot "Bad" .*bad\.py, line 3 .*; seed 1, deal 0, seat \d', str(caught.value))


def test_an_error_at_one_table_of_a_batch_names_that_deal():
    unlucky = cy.Game(seed=1, deal=37).view()

    class Picky(Heavy):
        def choose(self, views):
            assert all(view.held != unlucky.held for view in views)
            return super().choose(views)

    with pytest.raises(cy.BotError, match=f"raised AssertionError.*seed 1, deal 37, seat {unlucky.seat}$"):
        play_deals(plan_for(Picky), range(50))


def test_an_error_in_the_constructor_names_its_line():
    class Broken(Heavy):
        def __init__(self):
            self.size = 1 // 0

    with pytest.raises(cy.BotError, match=r"ZeroDivisionError.*self.size = 1 // 0.*while being made"):
        play(Broken, hands=1)
