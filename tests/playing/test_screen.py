"""The picture of the layout, and what the terminal can show."""

import io
import re

import pytest

import cyprus_sim as cy
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._playing.screen import Screen
from cyprus_sim._playing.table_text import layout_picture
from tests.playing.scripts import whole_match


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn(game, encoding="utf-8"):
    out = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
    Screen(None, out).show(*layout_picture(game.view(), 79))
    return out.buffer.getvalue().decode(encoding).splitlines()


def game_after(*moves):
    held = ["6-6 3-5 0-0", "3-6 4-4 0-1", "2-6 2-2 0-2", "4-6 1-6 0-3"]
    game = cy.Game(cy.Rules(hand_size=3, draw="never"), held=held, seed=1)
    for move in moves:
        game.play(move)
    return game


def test_arms_that_wait_are_told_from_those_that_are_open(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    game = game_after("6-6", "3-6")
    assert drawn(game) == [
        "┌6┐",
        "├─┼─┬─[6│3] ·· 3 closed",
        "└6┘ │",
        "    ├─ ······· 6 unstarted",
        "    ├─ ······· 6 unstarted",
        "    └─ ······· 6 unstarted",
    ]


def test_a_double_lies_crosswise_also_in_ascii(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    game = game_after("6-6", "3-6", "2-6", "4-6", "1-6", "3-5", "4-4")
    assert drawn(game, "cp1252") == [
        "/6\\",
        "|-+-+-[6|3][3|5] .. 5",
        "\\6/ |",
        "    |-[6|2] ....... 2",
        "    |      /4\\",
        "    |-[6|4]|-| .... 4",
        "    |      \\4/",
        "    \\-[6|1] ....... 1",
    ]


@pytest.mark.parametrize("preset", ["star", "block", "double-nine"])
@pytest.mark.parametrize("width", [29, 50, 79])
def test_every_tile_is_drawn_on_its_arm_within_the_width(preset, width):
    for game in whole_match(cy.Rules(preset, rounds=8), seed=1)[1]:
        lines = [line.plain for line in layout_picture(game.view(), width)]
        assert max(map(len, lines)) <= width
        arms = re.split(r"[┬├└]─(?=[\[├ ])", "\n".join(line[4:] for line in lines))[1:]
        for text, arm in zip(arms, layout_of(game.view()).arms, strict=True):
            pieces = ["├─┤" if m.is_double else f"[{m.covers}│{m.exposes}]" for m in arm.moves]
            assert re.findall(r"├─┤|\[.│.\]", text) == pieces
            assert re.findall(r"· (\d)", text) == [str(arm.shows)]


@pytest.mark.parametrize("columns", [40, 80])
def test_no_line_of_a_large_match_is_wider_than_the_terminal(play, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines, _ = whole_match(cy.Rules("star+scoring", players=10, rounds=2), seed=1)
    flags = "heavy-first --rules star+scoring --players 10 --set rounds=2 --seed 1"
    out = play(flags, ["help", "rules", "hint", *lines]).out
    assert "the match." in out
    assert max(len(line.split("> ")[0]) for line in out.splitlines()) < columns


@pytest.mark.parametrize(
    ("out", "environment", "has_colour"),
    [
        (Terminal, {}, True),
        (Terminal, {"NO_COLOR": "1"}, False),
        (Terminal, {"TERM": "dumb"}, False),
        (io.StringIO, {"FORCE_COLOR": "1"}, False),
    ],
)
def test_colour_is_only_for_a_terminal_that_wants_it(monkeypatch, out, environment, has_colour):
    for name, value in {"NO_COLOR": "", "TERM": "xterm", **environment}.items():
        monkeypatch.setenv(name, value)
    Screen(None, stream := out()).say("[red]a[/red]", "green")
    assert ("\x1b" in stream.getvalue()) == has_colour
    assert "[red]a[/red]" in stream.getvalue()
