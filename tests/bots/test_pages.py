"""docs/guides/bots.md and docs/reference/view.md run as written, and leave nothing out."""

import re

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.actions import actions_for
from cyprus_sim._bots.event_arrays import Events
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._engine.view.seats import Seat
from cyprus_sim._engine.view.sets import Ends
from cyprus_sim._game.tiles import set_name, tile_set
from tests.pages import assert_prints_what_it_shows, read_page, run_page


@pytest.mark.slow
def test_the_examples_of_the_guide_run(tmp_path, monkeypatch):
    names = run_page("guides/bots.md", tmp_path, monkeypatch)
    names["test_persistent"]()
    cy.check(names["lightest"], deals=3, seed=1)
    assert list(names["wary"].parameters) == ["caution"]


def test_the_guide_names_every_built_in_bot():
    assert [name for name in built_in_files() if f"| `{name}` |" not in read_page("guides/bots.md")] == []


def test_the_example_of_a_view_prints_what_the_page_shows():
    assert_prints_what_it_shows("reference/view.md")


@pytest.mark.parametrize(
    "kind", [cy.View, cy.Views, cy.Move, cy.Tile, cy.Tiles, Ends, Seat, cy.Event, Events]
)
def test_every_public_name_is_in_the_reference(kind):
    page = read_page("reference/view.md")
    assert [name for name in dir(kind) if name[0] != "_" and not re.search(f"`{name}[`(]", page)] == []


@pytest.mark.parametrize("top_pip", range(6, 10))
def test_the_page_counts_the_actions(top_pip):
    counts = [len(actions_for(cy.Rules(top_pip=top_pip, fives=fives))) for fives in ("off", "sum-of-ends")]
    cells = [set_name(top_pip).capitalize(), len(tile_set(top_pip)), *counts]
    assert " | ".join(map(str, cells)) in read_page("reference/view.md")
