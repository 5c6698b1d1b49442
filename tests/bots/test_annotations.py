import pickle
import sys

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.packing import pack
from tests.tournament.helpers import play

SOURCE = """
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cyprus_sim import Move, View, Views

def doubled(move: Move) -> float:
    return sum(0.1 * suit for suit in (move.covers, move.exposes))

def in_lanes(view: View, move: Move, weight: float = 1) -> float:
    return move.pips + weight * doubled(move)

def one_by_one(view: View, move: Move) -> float:
    scores = [1.0]
    scores.append(doubled(move))
    return scores[-1]

class Batch:
    latest: Views = None

    def __init__(self, unused: View = None):
        pass

    def choose(self, views: Views):
        return views.best(views.actions.pips)
"""


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are worked out at once")
@pytest.mark.parametrize("name", ["in_lanes", "one_by_one", "Batch"])
def test_an_annotation_may_name_what_only_a_type_checker_imports(tmp_path, name):
    (tmp_path / "mine.py").write_text(SOURCE)
    bot, view = cy.bot(f"{tmp_path / 'mine.py'}:{name}"), cy.Game(seed=1).view()
    play([bot], hands=40, out=tmp_path / "run")
    assert cy.verify(tmp_path / "run", trust=True).passed
    assert pickle.loads(pack(bot)).choose(view) == bot.choose(view)
