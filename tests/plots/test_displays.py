"""How things show themselves in Jupyter."""

import html
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import cyprus_sim as cy
from tests.browser import PHONE, fits_its_width
from tests.plots.conftest import QUIET, SCRIPT, mine, odd_bots


@pytest.fixture(scope="module")
def things(odd, duel, fit):
    named = mine(bonus=20.0)._renamed(SCRIPT)
    explained = cy.compare(named, "heavy-first", hands=4000, why=True, **QUIET)
    return {
        "result": odd,
        "comparison": duel,
        "explained": explained,
        "why": explained.why,
        "agreement": cy.compare(mine._renamed(SCRIPT), "heavy-first", hands=400, why=True, **QUIET),
        "tuning": fit,
        "sweep": cy.sweep(odd_bots()[:3], players=[4, 6], hands=600, **QUIET),
        "advice": cy.advise(cy.Game(seed=3), samples=100, rollout="heavy-first", opponents=named),
        "check": cy.check(named, rules="standard", deals=32, seed=1),
    }


def plain(page):
    return html.unescape(re.sub("<[^>]+>", " ", page))


def pictures(page):
    return [
        ElementTree.fromstring(unquote(each)) for each in re.findall(r'src="data:image/svg\+xml,(.*?)"', page)
    ]


def test_each_has_the_figures_that_it_prints_and_is_light(things):
    for name, thing in things.items():
        page = thing._repr_html_()
        assert len(page.encode()) < 15_000, name
        if name != "sweep":
            figures = [set(re.findall(r"-?\d[\d,.]*\d", each)) for each in (plain(page), repr(thing))]
            assert figures[0] == figures[1], name


@pytest.mark.slow
def test_names_stay_text_and_nothing_is_fetched(opened, things, tmp_path):
    pages = {name: thing._repr_html_() for name, thing in things.items()}
    body = "".join(f'<section id="{name}">{page}</section>' for name, page in pages.items())
    (file := tmp_path / "cells.html").write_text(f"<meta charset=utf-8>{body}", encoding="utf-8")
    with opened(file, PHONE) as page:
        assert [name for name in things if SCRIPT not in page.text_content(f"#{name}")] == []
        assert page.evaluate("document.images.length && [...document.images].every(i => i.naturalWidth)")
        assert fits_its_width(page)


def test_the_theme_chooses_the_colours_of_text(things):
    for thing in [*things.values(), cy.Rules("team")]:
        assert not re.search("color:|background|<style|<script|<svg", thing._repr_html_())


def test_pictures_put_each_rate_on_its_side_of_par(league):
    rates = league.win_rates.sort_values("mean", ascending=False)
    drawn = pictures(league._repr_html_())
    for row, (par, bar, dot) in zip(rates.itertuples(), drawn, strict=True):
        line, start, end = (
            float(re.findall(r"\d+", e.get("d"))[n]) for e, n in [(par, 0), (bar, 0), (bar, -1)]
        )
        assert start < float(dot.get("cx")) < end
        assert (float(dot.get("cx")) > line) == (row.mean > league.par)
        assert dot.get("fill") == cy.plots.color(row.bot)


def test_a_run_without_intervals_has_dots_alone(tiny):
    assert [len(each) for each in pictures(tiny._repr_html_())] == [2, 2]
    assert "too few deals" in cy.compare("heavy-first", "random", hands=4, **QUIET)._repr_html_()


def test_rules_are_told_in_words_with_a_dot_for_each_seat():
    rules = cy.Rules("team", players=8)
    page = rules._repr_html_()
    assert all(line.partition(": ")[2] in plain(page) for line in rules.describe().splitlines())
    seats = [each.get("fill") for each in pictures(page)[0][0] if each.get("cx")]
    assert (len(set(seats)), seats[:4]) == (4, seats[4:])


def test_a_sweep_that_was_changed_shows_what_it_now_holds():
    table = cy.sweep(["heavy-first", "random"], players=[4, 6], hands=600, **QUIET)
    assert len(pictures(table._repr_html_())) == 4
    table["remark"] = "added later"
    assert "added later" in table._repr_html_()
