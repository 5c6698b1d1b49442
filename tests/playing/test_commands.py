"""Slips, hints, the review and saving."""

import re
from pathlib import Path

import pytest

import cyprus_sim as cy
from tests.playing.scripts import first_position, flat, tiles_in, whole_match

STANDARD = cy.Rules()


def unplayable(view):
    return [tile for tile in view.held if tile not in {move.tile for move in view.moves}]


def closed(view):
    return [tile for tile in unplayable(view) if any(tile.has(suit) for suit in view.ends)]


def two_ways(view):
    tiles = [move.tile for move in view.moves]
    return [tile for tile in tiles if tiles.count(tile) > 1]


@pytest.mark.parametrize(
    ("slips", "rule"),
    [
        (lambda view: [] if view.played else unplayable(view), "the opener must lead a double"),
        (closed, "all 4 arms must be started before any is extended"),
        (lambda view: len(view.played) > 4 and unplayable(view), "a tile must match an open end"),
        (lambda view: list(view.unseen), "you do not hold"),
        (lambda view: list(view.played), "already on the table"),
        (lambda view: ["pass"], "a player who can play may neither draw nor pass, and you can play"),
        (lambda view: ["DRAW"], "You cannot draw"),
        (lambda view: ["hnit"], 'Did you mean "hint"?'),
        (lambda view: ["hint 500"], 'Type "hint" alone, without "500"'),
        (lambda view: ["5" * 10_000], "is not a move"),
        (lambda view: len(view.moves) > 1 and [""], "Type a tile"),
    ],
)
def test_a_slip_is_explained_and_taken_back(play, slips, rule):
    seed, lines, game = first_position(STANDARD, slips)
    flags, move = f"heavy-first --seed {seed}", game.legal_moves()[0]
    slipped = play(flags, [*lines, slips(game.view())[0], move]).out
    before, slip, after = re.split(r"(?ms)(^Your [^\n]*> [^\n]*\n[^\n].*?)(?=^Your [^\n]*> )", slipped)
    assert rule in flat(slip)
    assert before + after == play(flags, [*lines, move]).out


@pytest.mark.parametrize(
    "spelling", ["{0}-{1}", "{1}{0}", "[{0}|{1}]", " {1}:{0} ", "{0} {1}", "Play {0}\u2013{1}"]
)
def test_a_tile_in_any_spelling_is_played(play, spelling):
    seed, lines, game = first_position(STANDARD, lambda view: view.played and not view.moves[-1].is_double)
    move = game.legal_moves()[-1]
    typed = spelling.format(move.covers, move.exposes)
    assert f"You play {move}." in play(f"heavy-first --seed {seed}", [*lines, typed]).out


def test_enter_plays_the_only_move(play):
    seed, lines, game = first_position(STANDARD, lambda view: view.played and len(view.moves) == 1)
    assert f"You play {game.legal_moves()[0]}." in play(f"heavy-first --seed {seed}", [*lines, ""]).out


def test_a_tile_that_fits_two_ends_gets_a_question(play):
    seed, lines, game = first_position(STANDARD, two_ways)
    tile = two_ways(game.view())[0]
    for suit in (tile.low, tile.high):
        out = play(f"heavy-first --seed {seed}", [*lines, tile, "", tile, "score", tile, 9, tile, suit]).out
        assert out.count(f"On which end: {tile.low} or {tile.high}?") == 4
        assert "it has no 9" in out
        assert re.findall(f"You play {tile}.*", out) == [f"You play {tile} on {suit}."]


def test_under_sum_of_ends_the_question_tells_ends_of_one_suit_apart(play):
    seed, lines, game = first_position(cy.Rules(fives="sum-of-ends"), lambda v: any(m.end for m in v.moves))
    move = next(move for move in game.legal_moves() if move.end)
    typed = [*lines, move.tile, f"{move.covers} plain"]
    out = play(f"heavy-first --set fives=sum-of-ends --seed {seed}", typed).out
    assert f"{move.covers} crosswise" in out
    assert f"You play {move}" in out


def test_the_table_marks_the_playable_tiles_and_counts_the_rest(play):
    seed, lines, game = first_position(cy.Rules(players=5), lambda view: view.seats[2].draws > 1)
    table = (
        flat(play(f"heavy-first --players 5 --seed {seed}", lines).out)
        .split("Others")[-1]
        .split("Your move")[0]
    )
    assert set(tiles_in(" ".join(re.findall(r"\*\S+", table)))) == {move.tile for move in game.legal_moves()}
    assert set(tiles_in(table)) == set(game.held[0])
    assert re.findall(r"has (\d+)", table) == [str(len(held)) for held in game.held[1:]]
    assert f"Boneyard {len(game.boneyard)} tiles" in table


def test_history_tells_the_hand_again_and_quit_leaves(play):
    seed, lines, game = first_position(STANDARD, lambda view: len(view.played) > 8)
    out = play(f"heavy-first --seed {seed}", [*lines, "History", "rules", "quit", "help"]).out
    history, rules = out.split("> History")[1].split("> rules")
    assert tiles_in(history)[7:][: len(game.view().played)] == [
        e.move.tile for e in game.history if e.is_play
    ]
    assert "There is no boneyard" in rules
    assert "help" not in rules


def test_a_hint_is_the_advice_for_your_view(play):
    seed, lines, game = first_position(STANDARD, lambda view: len(view.moves) > 2)
    out = flat(play(f"heavy-first --seed {seed} --samples 300", [*lines, "hint"]).out)
    rows = cy.advise(game.view(), samples=300, seed=0).moves
    assert f"Hint: {rows.move[0]}." in out
    for row in rows.itertuples():
        assert f"{row.move} {row.wins_mean:.1%} {100 * row.wins_low:.1f} to {100 * row.wins_high:.1f}" in out


def test_after_a_hand_come_the_worst_slips_and_the_luck_that_review_finds(play):
    counts = set()
    for seed in (2, 3):
        lines, hands = whole_match(cy.Rules(rounds=1), seed)
        out = flat(play(f"heavy-first --seed {seed} --samples 400", lines[: lines.index("")]).out)
        review = cy.review(hands[0], only=0, samples=400)
        assert re.findall(
            r"played (.+?), and better was (.+?) cost (\S+) of hands \(95% interval (\S+) to (\S+)\)", out
        ) == [
            (
                row.move,
                row.best,
                f"{row.cost_mean:.1%}",
                f"{100 * row.cost_low:.1f}",
                f"{100 * row.cost_high:.1f}",
            )
            for row in review.slips[:3].itertuples()
        ]
        assert f"chance to win by {100 * review.players.luck_mean[0]:+z.0f} percentage points" in out
        counts.add(min(len(review.slips), 2))
    assert 2 in counts


def test_the_review_finds_no_fault_with_hints(play):
    game, lines = cy.Game(seed=2), []
    while not game.hand_over:
        move = cy.advise(game, samples=100).best if game.turn == 0 else game.legal_moves()[0]
        lines += [move] * (game.turn == 0)
        game.play(move)
    assert "the samples show no better move" in play("heavy-first --seed 2", lines).out
    assert (cy.review(game, only=0, samples=100).moves.cost_mean == 0).all()


def test_a_match_ends_with_the_review_of_all_its_hands(play):
    lines, hands = whole_match(cy.Rules(rounds=2), seed=1)
    (you,) = cy.review(hands, only=0, samples=100).players.itertuples()
    out = flat(play("heavy-first --set rounds=2 --seed 1", lines).out)
    assert f"You won {you.result:.1%} of the hands, where par is 25.0%" in out
    assert f"your moves cost {100 * you.cost_mean:.1f}, with {you.slips} slip" in out


def test_a_hand_saved_in_play_holds_only_what_you_know(play):
    seed, lines, game = first_position(
        cy.Rules(players=6), lambda view: view.seats[1].draws and len(view.moves) > 1
    )
    play(f"heavy-first --players 6 --seed {seed}", [*lines, 'save "My Hand.txt"'])
    record = Path("My Hand.txt").read_text()
    assert set(tiles_in(record)) == {*game.held[0], *game.view().played}
    assert "seed" not in record
    assert cy.advise("My Hand.txt", samples=100).best in game.legal_moves()


def test_a_file_is_replaced_only_on_a_yes_and_a_bad_name_ends_nothing(play):
    for name in ("kept", "gone", "unanswered"):
        Path(name).write_text("mine")
    Path("folder").mkdir()
    typed = ["save", "save folder", "save kept/a", f"save {'a' * 300}", "save kept", "", "save gone", "Yes"]
    outcome = play("heavy-first --seed 1", [*typed, "save unanswered"])
    assert outcome.status == 0
    assert [Path(name).read_text() == "mine" for name in ("kept", "gone", "unanswered")] == [
        True,
        False,
        True,
    ]
    assert "folder is not a file" in outcome.out
    assert outcome.out.count("cannot write") == 2


def test_out_keeps_each_hand_of_each_match_without_the_seed_of_hands_to_come(play):
    lines, hands = whole_match(cy.Rules(players=5, rounds=2), seed=3)
    flags = "heavy-first --players 5 --set rounds=2 --seed 3 --out games"
    play(flags, lines)
    play(flags, lines[:1])
    records = [path.read_text() for path in sorted(Path("games/match-1").iterdir())]
    for record, game in zip(records, hands, strict=True):
        read = cy.Game.from_record(record)
        assert (read.history, read.held, read.scores) == (game.history, game.held, game.scores)
        assert ("seed" in record) == game.match_over
    assert Path("games/match-2/hand-00.txt").read_text().count("holds") == 1
