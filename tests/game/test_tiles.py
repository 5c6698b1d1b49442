"""Tiles and moves, and their notation."""

import pytest

from cyprus_sim._base.errors import InputError
from cyprus_sim._game.tiles import Move, Tile, TypedMove, parse_move, parse_tiles, tile_set


def test_a_tile_is_the_same_either_way_round():
    assert len({Tile(3, 5), Tile(5, 3)}) == 1
    assert (str(Tile(5, 3)), Tile(5, 3).pips, Tile(5, 3).is_double) == ("3-5", 8, False)
    assert Move(3, 5) != Move(5, 3)


def test_of_equal_pips_the_higher_half_is_heavier():
    assert [str(tile) for tile in tile_set(6) if tile.pips == 6] == ["3-3", "2-4", "1-5", "0-6"]


@pytest.mark.parametrize("text", ["3-5", "5-3", "35", "3 5", "3|5", "[3|5]", "3:5", " 3 \u2013 5 "])
def test_a_tile_in_any_usual_notation(text):
    assert parse_tiles(text) == [Tile(3, 5)]
    assert parse_move(text) == TypedMove(Tile(3, 5))


@pytest.mark.parametrize("given", ["3-5 6|6, [0|1]", "35 66 01", ["3-5", (6, 6), Tile(1, 0)]])
def test_several_tiles_keep_their_order(given):
    assert parse_tiles(given) == [Tile(3, 5), Tile(6, 6), Tile(0, 1)]


@pytest.mark.parametrize("given", ["3-", "3-10", "10-3", "12-12", "3-5-6", "3-5 x", "356", [3], [(1, 2, 3)]])
def test_what_is_no_tile(given):
    with pytest.raises(InputError, match="is not a tile; write tiles like 3-5"):
        parse_tiles(given)


@pytest.mark.parametrize(
    ("move", "text", "typed"),
    [
        (Move(5, 3), "3-5 on 5", (5, None)),
        (Move(4, 4), "4-4", (None, None)),
        (Move(3, 5, 1), "3-5 on 3 plain", (3, "plain")),
        (Move(3, 5, 2), "3-5 on 3 unstarted", (3, "unstarted")),
    ],
)
def test_a_move_is_read_as_it_is_printed(move, text, typed):
    assert str(move) == text
    assert parse_move(text) == parse_move(text.upper()) == TypedMove(move.tile, *typed)


@pytest.mark.parametrize("text", ["", "3", "3-5 on", "3-5 on 33", "3-5 4-4", "3-5 sideways"])
def test_what_is_no_move(text):
    with pytest.raises(InputError, match="is not a move"):
        parse_move(text)
