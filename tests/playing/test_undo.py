"""Taking a choice back."""

import re
from pathlib import Path

import cyprus_sim as cy
from tests.playing.scripts import first_position, flat, whole_match

COUNTS_ITS_TURNS = """\
class Counts:
    def __init__(self):
        self.turns = 0
    def choose(self, views):
        self.turns += 1
        print("asked", views[0].hand, len(views[0].played), self.turns)
        return [view.heaviest_move for view in views]
"""


def from_last_table(out):
    return out[out.rindex("Others") :]


def test_undo_goes_back_to_the_last_choice_and_another_move_can_be_made(play):
    seed, lines, game = first_position(cy.Rules(players=5), lambda view: view.played and len(view.moves) > 1)
    first, second, *_ = game.legal_moves()
    flags = f"heavy-first --players 5 --seed {seed}"
    out = play(flags, [*lines, first, "Undo", second, "history", "save undone.txt"]).out
    plain = play(flags, [*lines, second, "history", "save plain.txt"]).out
    assert f"You take back {first}." in out
    assert from_last_table(out).replace("undone", "plain") == from_last_table(plain)
    assert Path("undone.txt").read_text() == Path("plain.txt").read_text()


def test_undo_passes_over_forced_moves_and_stops_at_the_first_choice(play):
    game, lines, choices = cy.Game(seed=2), [], []
    while not game.hand_over:
        move = game.legal_moves()[0]
        lines += [move] * (game.turn == 0)
        choices += [move] * (game.turn == 0 and len(game.legal_moves()) > 1)
        game.play(move)
    assert 1 < len(choices) < len(lines)
    out = play("heavy-first --seed 2", [*lines, *["undo"] * (len(choices) + 1), "score"]).out
    assert re.findall(r"You take back (.*)\.", out) == [str(move) for move in reversed(choices)]
    assert out.count("nothing to take back") == 1
    assert "total 0 0 0 0" in flat(out.split("> score")[1])


def test_after_an_undo_a_bot_remembers_the_match_up_to_there_and_no_further(play):
    Path("mine.py").write_text(COUNTS_ITS_TURNS)
    lines, _ = whole_match(cy.Rules(rounds=2), seed=2)
    second = lines[lines.index("") + 1 : -1]
    plain = re.findall("asked .*", play("mine.py --seed 2 --set rounds=2", lines).err)
    undone = play("mine.py --seed 2 --set rounds=2", [*lines[:-1], *["undo"] * 9, *second])
    asked = re.findall("asked .*", undone.err)
    assert undone.out.count("the match.") == 2
    assert asked[-len(plain) :] == plain


def test_after_an_undo_bots_that_use_chance_move_as_they_did(play):
    game, lines, choices = cy.Game(seed=1), [], []
    while not game.hand_over:
        move = cy.bot("random").choose(game.view())
        if game.turn == 0:
            choices += [len(lines)] * (len(game.legal_moves()) > 1)
            lines.append(move)
        game.play(move)
    out = play(
        "random --seed 1", [*lines, *["undo"] * len(choices), *lines[choices[0] :], "save hand.txt"]
    ).out
    assert out.count("You take back") == len(choices) > 1
    assert cy.Game.from_record("hand.txt").history == game.history


def test_a_hand_that_is_ended_again_keeps_one_file_with_its_last_state(play):
    lines, hands = whole_match(cy.Rules(), seed=1)
    hand = lines[: lines.index("")]
    play("heavy-first --seed 1 --out games", [*hand, "undo"])
    (path,) = Path("games/match-1").iterdir()
    assert path.read_text().count("holds") == 1
    play("heavy-first --seed 1 --out games", [*hand, *["undo"] * 9, *hand])
    (path,) = Path("games/match-2").iterdir()
    assert cy.Game.from_record(path).history == hands[0].history


def test_a_saved_hand_that_the_player_has_changed_is_not_replaced(play):
    lines, _ = whole_match(cy.Rules(), seed=1)
    typed = iter([*lines[: lines.index("")], "undo"])

    class Keys:
        def isatty(self):
            return False

        def readline(self, limit):
            line = next(typed, None)
            if line == "undo":
                Path("games/match-1/hand-00.txt").write_text("mine")
            return "" if line is None else f"{line}\n"

    play("heavy-first --seed 1 --out games", Keys())
    assert Path("games/match-1/hand-00.txt").read_text() == "mine"
    assert Path("games/match-1/hand-00-2.txt").exists()
