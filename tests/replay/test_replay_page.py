import json
import re

import pytest

import cyprus_sim as cy
from cyprus_sim._hand.shapes import FELT, GOLD
from cyprus_sim._replay.played_game import slides_of
from tests.browser import (
    DESKTOP,
    PHONE,
    SMALLEST_TEXT,
    TABLET,
    fits_its_width,
    sideways_overflows,
    smallest_text,
)
from tests.replay.conftest import SEAT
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
    return {
      frame: all("#table, #next, #slider").map(box),
      below: all(".row, #events").map(box),
      tiles: Object.fromEntries(all("#tiles > g").map((tile) => [tile.dataset.tile, place(tile)])),
      marks: all("#marks text").map((mark) => Number(mark.textContent)),
      fits: document.documentElement.scrollWidth <= innerWidth,
    };
  });
}"""
# All the words in the page, shown or not, for the eye or a screen reader; and each tile drawn face up.
READ = r"""() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const labels = all("[aria-label], [title], [data-tile]")
    .flatMap((each) => ["aria-label", "title", "data-tile"].map((name) => each.getAttribute(name)));
  const texts = all("title, body > :not(script)").map((each) => each.textContent);
  const halves = [/M-\d+ -?\d+h0/g, /M\d+ -?\d+h0/g];
  const faces = all("rect + path").map((bar) => bar.parentNode.innerHTML);
  return {
    words: [...texts, ...labels].join(" "),
    pictured: faces.map((face) => halves.map((pip) => face.match(pip)?.length ?? 0)),
    events: all("#events button").map((each) => each.textContent),
  };
}"""
READ_EVERY_STEP = f"""() => {{
  const read = {READ};
  const readings = [read()];
  while (document.getElementById("next").ariaDisabled === "false") {{
    document.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight" }}));
    readings.push(read());
  }}
  return JSON.stringify(readings);
}}"""
RESULT_IS_WHOLE = """() => {
  const [words, now] = ["words", "now"].map((id) => document.getElementById(id).getBoundingClientRect());
  return words.bottom <= now.bottom + 1;
}"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "run"
    bots = [cy.bot("heavy-first")._renamed(NAMES[0]), cy.bot("random")._renamed(NAMES[1])]
    play(bots, rules=cy.Rules(players=6, rounds=2), matches=2, out=folder)
    return lambda **options: cy.replay(folder, 1, bots=bots, **options)


def laid(page, kind=""):
    return page.locator(f"#tiles > g{kind}:visible").evaluate_all("all => all.map(tile => tile.dataset.tile)")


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
        assert len(laid(page)) == page.locator("#table .latest").count() == 1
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
            assert step["below"] == steps[0]["below"]  # only a long result may push them down
            assert step["tiles"].items() <= last["tiles"].items()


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


@pytest.mark.slow
def test_a_seats_view_names_no_tile_that_the_seat_has_not_seen(opened, teams, tmp_path):
    replay = teams(out=tmp_path / "open.html")
    teams(seat=SEAT, out=tmp_path / "seat.html")
    with opened(tmp_path / "open.html", fragment=f"#seat={SEAT}") as page:
        linked = json.loads(page.evaluate(READ_EVERY_STEP))
        page.select_option("#view", "All hands open")
        assert "The 0-0 counts as 50." in page.inner_text("#words")
        assert "seed" in page.inner_text("header")
        page.select_option("#view", f"As seat {SEAT} sees it")
        assert page.evaluate(READ) == linked[-1]
    with opened(tmp_path / "seat.html", fragment="#seat=0") as page:
        assert page.locator("#view").count() == 0
        fixed = json.loads(page.evaluate(READ_EVERY_STEP))

    positions = [slide.position for hand in replay._played.hands for slide in slides_of(hand, True)]
    for position, *readings in zip(positions, linked, fixed, strict=True):
        seen = {*position.held[SEAT], *(move.tile for move in position.layout.plays)}
        for reading in readings:
            assert {cy.Tile(*pips) for pips in reading["pictured"]} == seen
            assert set(re.findall(r"\d-\d", reading["words"])) == set(map(str, seen))
            assert "seed" not in reading["words"]
        assert readings[0]["events"] == readings[1]["events"]


@pytest.mark.slow
def test_pairs_fives_and_the_whole_result_are_shown_and_the_key_explains_them(opened, teams, tmp_path):
    replay = teams(hand=1, out=tmp_path / "a.html")
    hand, game = replay._played.hands[0], replay.to_game()
    plays = [(hand.after(place).view(), move) for place, move in enumerate(hand.moves)]
    scoring = [(view.seat, move, view.fives_for(move)) for view, move in plays if view.fives_for(move)]
    with opened(tmp_path / "a.html", PHONE) as page:
        pairings = page.locator(".row .pairing").all_inner_texts()
        assert pairings == [f"(with {(seat + 4) % 8})" for seat in range(8)]
        marked = page.locator("#events button:has(.fives:not(:empty))")
        assert marked.locator(".fives").all_inner_texts() == [f"+{fives}" for *_, fives in scoring]
        marked.first.click()
        scorer, _, fives = scoring[0]
        gains = [f"+{fives}" if seat % 4 == scorer % 4 else "" for seat in range(8)]
        assert page.locator(".row .fives").all_inner_texts()[:-1] == gains

        page.keyboard.press("End")
        assert laid(page, ".scored") == [str(move.tile) for _, move, _ in scoring]
        first, second = game.winners
        fives = sum(fives for seat, _, fives in scoring if seat in game.winners)
        points = game.points[first]
        told = f"Seats {first} and {second}: {points} ({points - fives} pips, {fives} in fives)."
        assert page.inner_text("#words").splitlines()[1] == told
        for width in (PHONE, TABLET):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(RESULT_IS_WHOLE)
            assert sideways_overflows(page) == []

        key = {each.inner_text().strip().partition(":")[0]: each for each in page.locator("#key li").all()}
        assert key["6\nGolden"].locator("circle").get_attribute("fill") == GOLD
        assert key["6\nHollow"].locator("circle").get_attribute("fill") == FELT
        for mark in (".latest", ".scored", ".fives", ".to-play", ".has-won", ".pairing"):
            assert page.locator(f"#key {mark}").count() == 1


@pytest.mark.slow
def test_the_address_keeps_the_seat_the_hand_and_the_step(opened, teams, tmp_path):
    def place(page):
        return page.input_value("#view"), page.input_value("#hand"), page.input_value("#slider")

    teams(out=tmp_path / "a.html")
    with opened(tmp_path / "a.html", fragment="#seat=8&hand=x&step=-3") as page:
        assert place(page) == ("All hands open", "Hand 0", "0")
        page.select_option("#view", "As seat 0 sees it")
        page.select_option("#hand", "Hand 1")
        page.locator("#slider").fill("7")
        page.keyboard.press("ArrowRight")
        assert page.evaluate("location.hash") == "#seat=0&hand=1&step=8"
        page.reload()
        assert place(page) == ("As seat 0 sees it", "Hand 1", "8")
        page.evaluate(
            "new Promise(done => { onhashchange = () => done(); location.hash = 'seat=3&step=999'; })"
        )
        assert place(page) == ("As seat 3 sees it", "Hand 0", page.get_attribute("#slider", "max"))


@pytest.mark.slow
def test_the_ends_of_a_wide_layout_are_legible_on_a_phone(opened, tmp_path):
    game = cy.Game(cy.Rules("star", players=10), seed=1)
    while not game.hand_over:
        game.play(game.legal_moves()[0])
    cy.replay(game.to_record(), out=tmp_path / "a.html")
    with opened(tmp_path / "a.html", PHONE) as page:
        page.keyboard.press("End")
        assert smallest_text(page)[0] >= SMALLEST_TEXT
        assert sideways_overflows(page) == []
