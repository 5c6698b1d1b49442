import pytest

import cyprus_sim as cy
from tests.browser import DESKTOP, PHONE, fits_its_width
from tests.tournament.helpers import play

SCRIPT = "<script>alert(1)</script>"
NAMES = [SCRIPT, '"><img src=x onerror=alert(2)>{{7*7}}&amp;' + "W" * 40]

# After each step: where everything is, and what is shown.
WALK = """() => {
  const box = (each) => { const r = each.getBoundingClientRect(); return [r.x, r.y, r.width, r.height]; };
  const place = (tile) => { const m = tile.firstChild.getScreenCTM(); return [m.a, m.b, m.e, m.f]; };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return all("#events button").map((button) => {
    button.click();
    const laid = all("#tiles > g").filter((tile) => tile.style.display !== "none");
    return {
      frame: all("#table, #next, #slider, .row, #events").map(box),
      tiles: Object.fromEntries(laid.map((tile) => [tile.dataset.tile, place(tile)])),
      marks: all("#marks text").map((mark) => Number(mark.textContent)),
      fits: document.documentElement.scrollWidth <= innerWidth,
    };
  });
}"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "run"
    bots = [cy.bot("heavy-first")._renamed(NAMES[0]), cy.bot("random")._renamed(NAMES[1])]
    play(bots, rules=cy.Rules(players=6, rounds=2), matches=2, out=folder)
    return lambda **options: cy.replay(folder, 1, bots=bots, **options)


def laid(page):
    return page.locator("#tiles > g:visible").evaluate_all("all => all.map(tile => tile.dataset.tile)")


def held(page):
    return page.locator(".held").evaluate_all(
        "all => all.map(row => [...row.children].map(tile => tile.ariaLabel).filter(Boolean))"
    )


def assert_shows(page, game):
    assert laid(page) == [str(event.move.tile) for event in game.history if event.is_play]
    assert held(page) == [list(map(str, tiles)) for tiles in (*game.held, game.boneyard)]
    assert page.locator(".row .score").all_inner_texts()[:-1] == list(map(str, game.scores))


def test_buttons_keys_slider_and_events_step_through_a_match(opened, run, tmp_path):
    first, second = run(hand=0), run(out=tmp_path / "a.html")
    with opened(tmp_path / "a.html") as page:
        assert_shows(page, first.to_game(0))
        page.keyboard.press("ArrowLeft")
        page.click("#next")
        assert len(laid(page)) == page.locator(".latest").count() == 1
        assert " leads " in page.inner_text("#words")
        page.locator("#slider").fill("7")
        page.keyboard.press("ArrowRight")  # once, although the slider has the focus
        assert page.inner_text("#count").startswith("8 of ")
        page.click("#back")
        assert page.inner_text("#words") == page.locator("#events button").nth(7).inner_text()
        assert page.locator("#events button").nth(7).get_attribute("aria-current") == "step"
        page.click("#last")
        assert_shows(page, first.to_game())
        page.keyboard.press("ArrowRight")
        assert page.input_value("#hand") == "Hand 1"
        assert_shows(page, second.to_game(0))
        page.keyboard.press("End")
        page.keyboard.press("ArrowRight")
        assert_shows(page, second.to_game())
        assert "The match goes to" in page.inner_text("#words")
        page.select_option("#hand", "Hand 0")
        assert_shows(page, first.to_game(0))


@pytest.mark.slow
@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_nothing_moves_between_steps_and_names_are_text(opened, run, tmp_path, width):
    game = run(hand=0, out=tmp_path / "a.html").to_game()
    with opened(tmp_path / "a.html", width) as page:
        assert set(page.locator("bdi").all_inner_texts()) == set(NAMES)
        *steps, last = page.evaluate(WALK)
        assert len(last["tiles"]) == len(game.view().played)
        assert sorted(last["marks"]) == sorted(game.view().ends)
        for step in steps:
            assert step["fits"]
            assert step["frame"] == last["frame"]
            assert step["tiles"].items() <= last["tiles"].items()


@pytest.mark.slow
def test_switching_to_a_seat_shows_what_that_seats_page_does(opened, run, tmp_path):
    def shown(page):
        page.locator("#slider").fill("20")
        return held(page), page.locator("#events button").all_inner_texts()

    run(hand=0, out=tmp_path / "open.html")
    run(hand=0, seat=2, out=tmp_path / "seat.html")
    with opened(tmp_path / "open.html") as page:
        all_open = shown(page)
        page.select_option("#view", "As seat 2 sees it")
        rows, events = shown(page)
    with opened(tmp_path / "seat.html") as page:
        assert shown(page) == (rows, events)
        assert page.locator("#view").count() == 0
    assert events != all_open[1]
    assert rows.pop(2) == all_open[0][2]
    assert {tile for row in rows for tile in row} == {"hidden tile"}


@pytest.mark.slow
def test_replays_and_pictures_share_a_notebooks_page(opened, run, tmp_path):
    replay = run(hand=0)
    outputs = [replay._repr_html_(), replay._repr_svg_(), cy.Game(seed=1)._repr_svg_()]
    (tmp_path / "a.html").write_text(f'<meta charset="utf-8">{"".join(outputs)}', "utf-8")
    with opened(tmp_path / "a.html", PHONE) as page:
        frame = page.frames[1]
        frame.click("#last")
        assert_shows(frame, replay.to_game())
        assert SCRIPT in frame.inner_text("#seats")
        assert SCRIPT in page.locator("svg").first.text_content()
        assert fits_its_width(page)
