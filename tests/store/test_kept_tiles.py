import shutil
from pathlib import Path

import pandas as pd
import pytest

import cyprus_sim as cy
from tests.store.helpers import stored

SAMPLES = Path(__file__).parents[1] / "samples"
TILE_COLUMNS = ["dealt", "left", "lead"]


def rules_with(opening, **options):
    if opening == "any-tile":
        options |= {"arms": 2, "arms_first": False, "spinner_pips": "zero"}
    return cy.Rules(players=5, opening=opening, **options)


def text(tiles):
    return " ".join(map(str, sorted(tiles, reverse=True)))


@pytest.mark.parametrize("opening", ["any-double", "any-tile", "draw-for-double", "last-winner"])
def test_kept_hands_have_the_tiles_dealt_the_tiles_left_and_the_lead(opening, tmp_path):
    rules = rules_with(opening, rounds=3)
    stored(tmp_path, hands=None, matches=6, bots="heavy-first", rules=rules, keep_hands=True, seed=4)
    bot, has_drawn_to_open = cy.bot("heavy-first"), False
    for (deal, hand), rows in pd.read_parquet(tmp_path / "hands").groupby(["deal", "hand"]):
        if hand == 0:
            game = cy.Game(rules, seed=4, deal=deal)
        else:
            game.next_hand()
        for seat, dealt in enumerate(rows.dealt):
            view = game.view(seat)
            assert len(dealt.split()) == rules.hand_size == len(view.held) - view.seats[seat].draws
            assert [tile for tile in text(view.held).split() if tile in dealt] == dealt.split()
            has_drawn_to_open |= view.seats[seat].draws > 0
        assert set(rows.lead) == {str(bot.choose(game.view()).tile)}
        while not game.hand_over:
            game.play(bot.choose(game.view()))
        assert list(rows.left) == [text(game.view(seat).held) for seat in range(5)]
    assert has_drawn_to_open == (opening == "draw-for-double")


def test_the_tiles_dealt_leave_out_those_drawn_for_the_double(tmp_path):
    """A deal that anyone may open with any tile is never dealt again, and nor is one drawn for."""
    for opening in ("any-tile", "draw-for-double"):
        stored(tmp_path / opening, 200, rules=rules_with(opening), keep_hands=True)
    plain, drawn = (pd.read_parquet(folder / "hands") for folder in sorted(tmp_path.iterdir()))
    assert list(drawn.dealt) == list(plain.dealt)


def test_an_older_folder_is_extended_with_the_columns_that_it_has(tmp_path):
    folder = shutil.copytree(SAMPLES / "tournament-v1", tmp_path / "run")
    old, before = cy.load(folder), pd.read_parquet(folder / "hands")
    assert not set(TILE_COLUMNS) & set(before)
    settings = {"bots": old.bots, "rules": old.rules, "seed": old.seed, "keep_hands": True}
    stored(folder, 3 * old.hands, **settings)
    stored(tmp_path / "new", 3 * old.hands, **settings)
    extended, new = (pd.read_parquet(path / "hands") for path in (folder, tmp_path / "new"))
    pd.testing.assert_frame_equal(extended, new.drop(columns=TILE_COLUMNS))
    assert cy.verify(folder, full=True, workers=1)
