"""What the screen says under the house rules."""

import re

import cyprus_sim as cy
from tests.playing.scripts import first_position, flat, tiles_in, whole_match


def test_your_tiles_as_dealt_come_before_the_draws_for_the_double(play):
    rules = cy.Rules(players=5, opening="draw-for-double")
    game = next(game for seed in range(99) if len((game := cy.Game(rules, seed=seed)).history) > 5)
    out = play(f"heavy-first --players 5 --set opening=draw-for-double --seed {game.seed}").out
    dealt = tiles_in(re.search("You are dealt.*", out)[0])
    drawn = tiles_in(" ".join(re.findall("^You draw .*", out, re.MULTILINE)))
    assert (len(dealt), {*dealt, *drawn}) == (rules.hand_size, set(game.held[0]))
    assert len(re.findall(r"^Seat \d draws 1 tile\.", out, re.MULTILINE)) == len(game.history) - len(drawn)


def test_under_last_winner_those_who_are_passed_over_are_named(play):
    rules = cy.Rules(rounds=2, opening="last-winner")
    seed, (lines, _) = next(
        (seed, match)
        for seed in range(99)
        if (match := whole_match(rules, seed))[1][0].winners == (2,) and match[1][1].opener == 3
    )
    out = play(f"heavy-first --set rounds=2 --set opening=last-winner --seed {seed}", lines).out
    assert re.findall(".* no double .*", out.split("── Hand ")[2]) == ["Seat 2 holds no double to open with."]
    assert "no double" not in out.split("── Hand ")[1]


def test_the_turn_that_a_double_gives_is_asked_for_as_such(play):
    def is_again(view):
        return len(view.played) > 1 and view.history[-1].is_play and view.history[-1].seat == view.seat

    seed, lines, _ = first_position(cy.Rules(double_again=True), is_again)
    prompts = re.findall(
        "^Your (?:move|lead).*", play(f"heavy-first --set double_again=true --seed {seed}", lines).out, re.M
    )
    assert ["again, after a double" in prompt for prompt in prompts] == [False] * len(lines) + [True]


def test_under_penalty_the_lowest_score_wins_and_comes_first(play):
    lines, hands = whole_match(cy.Rules(rounds=2, tally="penalty"), seed=1)
    out = flat(play("heavy-first --set rounds=2 --set tally=penalty --seed 1", ["hint", *lines]).out)
    scores = hands[-1].scores
    winner = scores.index(min(scores))
    assert "The match lasts 2 hands, and the lowest score wins." in out
    assert (f"Seat {winner} wins the match" if winner else "You win the match") in out
    assert re.findall(r"(\d+) for", out.split("Final score")[1]) == [str(score) for score in sorted(scores)]
    assert "tiles left pips penalty" in out
    assert "95% interval penalty" in out


def test_the_showdown_counts_what_a_double_blank_costs(play):
    for seed in range(99):
        lines, (game, *_) = whole_match(cy.Rules(rounds=1, double_blank=50), seed)
        if cy.Tile(0, 0) in game.held[1]:
            break
    out = play(f"heavy-first --set double_blank=50 --seed {seed}", lines[: lines.index("")]).out
    assert re.search(rf"^seat 1 .* {50 + sum(tile.pips for tile in game.held[1])} +\d+$", out, re.MULTILINE)
    assert "A 0-0 left in hand counts as 50 pips." in out
