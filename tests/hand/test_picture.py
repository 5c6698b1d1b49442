import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import cyprus_sim as cy
from cyprus_sim._game.presets import PRESETS
from cyprus_sim._hand.layout import Layout, layout_of
from cyprus_sim._hand.picture import Row, Scene, svg_of
from cyprus_sim._hand.shapes import GOLD
from tests.engine.rule_sets import random_rules
from tests.hand import pictures
from tests.hand.pictures import HALF, SLACK, gap, made_up, near_pairs, numbers, pieces_in, tiles_in_rows


def played(rules, seed, plays=99):
    game, chance = cy.Game(rules, seed=seed), random.Random(seed)
    for _ in range(plays):
        if not game.hand_over:
            game.play(chance.choice(game.legal_moves()))
    return game


def assert_lies_well(layout, svg):
    """Gives the layout's greater side, in halves of a tile."""
    pieces = pieces_in(svg)
    tiles, marks = [each for each in pieces if each.pips], [each for each in pieces if not each.pips]
    moves = [move for arm in layout.arms for move in arm.moves]
    assert Counter(each.tile for each in tiles) == Counter(move.tile for move in [layout.lead, *moves])
    assert [int(mark.words) for mark in marks] == [arm.shows for arm in layout.arms]

    gaps = [(gap(a, b), a, b) for a, b in near_pairs(pieces)]
    assert all(each > -SLACK for each, _, _ in gaps)
    joints = [(a, b) for each, a, b in gaps if each < SLACK]
    beside_hub = sum(bool(arm.moves) for arm in layout.arms) if len(layout.arms) == 8 else 0
    assert len(joints) == len(moves) - beside_hub  # so no tile touches one that it was not laid on
    for a, b in joints:
        assert a.half_nearest(b.centre) == b.half_nearest(a.centre)
    for double in (each for each in tiles if each.tile.is_double and abs(each.centre) > SLACK):
        others = [a if b is double else b for a, b in joints if double is a or double is b]
        assert any(abs(((other.centre - double.centre) / double.axis).real) < SLACK for other in others)

    x, y, scale = numbers(pictures.table_of(svg).get("transform"))
    _, _, width, height = numbers(ElementTree.fromstring(svg).get("viewBox"))
    corners = [corner for piece in pieces for corner in piece.corners()]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    assert 0 < x + scale * HALF * min(xs) < x + scale * HALF * max(xs) < width
    assert 0 < y + scale * HALF * min(ys) < y + scale * HALF * max(ys) < height
    return max(max(xs) - min(xs), max(ys) - min(ys))


@pytest.mark.mostly_slow
@pytest.mark.parametrize("preset", PRESETS)
def test_tiles_match_and_never_overlap_under_any_preset(preset):
    for seed in range(8):
        largest = {"block": 4, "sebastopol": 4}.get(preset, 10)
        game = played(cy.Rules(preset, players=largest) if seed % 2 else preset, seed, 99 if seed else 3)
        assert assert_lies_well(layout_of(game.view()), game.to_svg()) < 30


def test_tiles_match_and_never_overlap_under_any_options():
    for seed in range(25):
        preset, options = random_rules(random.Random(seed))
        game = played(cy.Rules(preset, **options), seed)
        assert_lies_well(layout_of(game.view()), game.to_svg())


DOUBLES = {
    "none": lambda place: False,
    "every other tile": lambda place: True,
    "every fourth": lambda place: place % 4 == 0,
}
LINES_AND_CROSSES = [(54, 0), (27, 27), (54, 0, 0, 0), (27, 27, 0, 0), (27, 0, 27, 0), (14, 13, 14, 13)]
STARS = [(54, *[0] * 7), (0, 54, *[0] * 6), (27, 27, *[0] * 6), (27, 0, 0, 0, 27, 0, 0, 0), (7,) * 8]


@pytest.mark.mostly_slow
@pytest.mark.parametrize("doubles", DOUBLES)
@pytest.mark.parametrize("lengths", LINES_AND_CROSSES + STARS, ids=str)
def test_the_longest_layouts_wind_into_a_small_square(lengths, doubles):
    assert assert_lies_well(*made_up(lengths, DOUBLES[doubles])) < (52 if len(lengths) == 8 else 32)


@pytest.mark.parametrize("arms", [2, 4, 8])
def test_doubles_may_fall_anywhere(arms):
    chance = random.Random(arms)
    for _ in range(10):
        lengths = [chance.randint(0, 22) for _ in range(arms)]
        assert_lies_well(*made_up(lengths, lambda place: chance.random() < 0.3))


def test_the_last_play_and_the_open_ends_are_marked():
    game = cy.Game(cy.Rules(hand_size=3), seed=4)
    for move in ["4-4", "4-6", "2-4"]:
        game.play(move)
    golden = [piece for piece in pieces_in(game.to_svg()) if GOLD in piece.xml]
    assert [piece.tile for piece in golden if piece.pips] == [cy.Tile(2, 4)]
    assert [piece.words for piece in golden if not piece.pips] == ["4", "4"]  # the 6 and the 2 must wait


def test_all_hands_are_open_by_default():
    game = played(cy.Rules(players=6), 3, plays=9)
    assert tiles_in_rows(game.to_svg()) == [*map(list, game.held), list(game.boneyard)]
    assert f"Seat {game.turn} to play." in game.to_svg()
    assert game._repr_svg_() == game.to_svg()


def test_a_seat_sees_its_own_tiles_and_the_backs_of_the_rest():
    game = played(cy.Rules(players=6), 3, plays=9)
    backs = [[None] * len(tiles) for tiles in (*game.held, game.boneyard)]
    assert tiles_in_rows(game.to_svg(seat=2)) == [*backs[:2], list(game.held[2]), *backs[3:]]


def test_a_seats_picture_does_not_depend_on_what_is_hidden():
    rules = cy.Rules(hand_size=2)
    first = cy.Game(rules, seed=1, held=["66 01", "61 23", "45 33", "02 04"])
    second = cy.Game(rules, seed=2, deal=5, held=["66 01", "62 55", "11 13", "14 15"])
    for game in (first, second):
        game.play("6-6")
    assert first.to_svg(seat=0) == second.to_svg(seat=0)
    assert first.to_svg(seat=1) != second.to_svg(seat=1)


def test_there_is_a_picture_before_the_lead():
    game = cy.Game(seed=1)
    assert f"Seat {game.opener} to lead." in "".join(ElementTree.fromstring(game.to_svg()).itertext())


def test_a_seat_must_be_at_the_table():
    with pytest.raises(cy.InputError, match="seat must be at most 3"):
        cy.Game(seed=1).to_svg(seat=4)


@pytest.mark.parametrize("name", ['<b>&amp;"x"', "]]>--\0\x1b\ud800\uffff", "é中😀", "W" * 10_000], ids=len)
def test_any_name_gives_valid_xml(name):
    svg = svg_of(Scene(name[:50], Layout(None, [], True, False), None, [Row(name, [], 0)], name[:50]))
    root = ElementTree.fromstring(svg.encode())
    assert {each.tag.removeprefix(pictures.SVG) for each in root.iter()} == {"svg", "g", "rect", "text"}
    assert name[:4] in "".join(root.itertext())
    assert len(svg) < 2000


def test_a_picture_is_small_and_depends_on_nothing_outside_it():
    svg = played(cy.Rules("star", players=10), 1).to_svg()
    assert len(svg.encode()) < 25_000
    assert not re.search(r"\bid=|class=|href|url\(|<style|<script|currentColor", svg)
