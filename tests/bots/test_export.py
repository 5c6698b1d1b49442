import math
from collections import namedtuple

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.export import export
from cyprus_sim.strategies.end_tracking import end_tracking
from tests.bots.helpers import positions
from tests.bots.test_compiling import make_bot, triangle

NET = {"bias": np.float32(0.5), "rows": np.arange(20.0).reshape(10, 2) % 3, "top": math.inf}
SPAN = namedtuple("Span", "low high")(1, 4)
LOW_FIRST, HIGH_LAST = (lambda view, move: -move.pips), (lambda view, move: -move.covers)


class Scale:
    def __init__(self, by):
        self.by = by

    def of(self, value):
        return triangle(value) * self.by % SPAN.high


SCALE = Scale(3)


def mixed(view, move, avoid=cy.Tile(3, 5)):  # noqa: B008
    layer = min(NET["rows"][move.exposes].sum() + NET["bias"], NET["top"])
    return SCALE.of(move.pips) + layer - 9 * (move.tile == avoid) + end_tracking(view, move) / 50


class Lightest:
    def __init__(self, flip=True):
        self.flip = flip

    def choose(self, views):
        return np.where(views.legal, np.arange(views.legal.shape[1]) * self.flip, -1).argmax(axis=1)


def saved(bot, folder):
    suffix, text = export(bot)
    path = folder / f"saved{suffix}"
    path.write_text(text)
    return path


def assert_same(copy, bot):
    assert (copy.name, copy.parameters) == (bot.name, bot.parameters)
    for game in positions(cy.Rules(players=5), 2):
        assert copy.choose(game.view()) == bot.choose(game.view())


@pytest.mark.parametrize(
    "given",
    [
        make_bot(2)(weight=-3.5, suits=(0,)),
        mixed,
        LOW_FIRST,
        HIGH_LAST,
        "random",
        "textbook",
        Lightest,
        Lightest(False),
    ],
    ids=lambda given: cy.bot(given).name,
)
def test_a_saved_bot_plays_as_the_original_and_saves_the_same_again(given, tmp_path):
    bot = cy.bot(given)
    copy = cy.bot(saved(bot, tmp_path))
    assert_same(copy, bot)
    assert "tests" not in export(bot)[1]
    (tmp_path / "again").mkdir()
    assert_same(cy.bot(saved(copy, tmp_path / "again")), bot)


def test_helpers_from_other_files_come_along_even_where_their_names_clash(tmp_path):
    (tmp_path / "aid.py").write_text("SIGN = -1\ndef worth(move):\n    return SIGN * move.pips\n")
    source = (
        "import aid\nSIGN = 3\ndef worth(view, move):\n    return aid.worth(move) + SIGN * move.is_double\n"
    )
    (tmp_path / "mine.py").write_text(source)
    bot = cy.bot(f"{tmp_path / 'mine.py'}:worth")
    path = saved(bot, tmp_path)
    (tmp_path / "aid.py").unlink()
    assert_same(cy.bot(path), bot)


def test_a_file_edited_since_it_was_loaded_is_not_taken_for_the_bot(tmp_path):
    (tmp_path / "mine.py").write_text("def worth(view, move):\n    return 2 * move.pips\n")
    bot = cy.bot(f"{tmp_path / 'mine.py'}:worth")
    (tmp_path / "mine.py").write_text("def worth(view, move):\n    return 2 - move.pips\n")
    assert "return 2 * move.pips" in export(bot)[1]


def test_an_object_that_has_no_source_is_refused():
    chance = np.random.default_rng(1)
    with pytest.raises(cy.InputError, match="cannot be saved as a file: it uses chance, a Generator"):
        export(cy.bot(lambda view, move: chance.random()))
