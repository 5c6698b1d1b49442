"""The match: hand after hand, with the player's commands in between."""

from collections.abc import Callable
from typing import TypeVar

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.words import listed, near_miss, plural, quoted, seed_or_fresh
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.plain_words import describe
from cyprus_sim._game.record import move_text
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._playing import sheets, table_text
from cyprus_sim._playing.coach import Coach
from cyprus_sim._playing.course import Course
from cyprus_sim._playing.saving import MatchFolder, save_as
from cyprus_sim._playing.screen import Screen
from cyprus_sim._playing.seating import Seating
from cyprus_sim._playing.typing_moves import bare_move, read_move, which_end, with_end

HELP = {
    "3-5": "Play that tile. 53, 5|3 and the like also do.",
    "3-5 on 3": "Say which end, where a tile fits two.",
    "Enter": "Play your only move, or deal the next hand.",
    "hint": "Each move's chance to win, from what you can see.",
    "undo": "Take back your last choice in this hand, and all that followed.",
    "table": "Show the table again.",
    "history": "This hand's plays, draws and passes.",
    "score": "The score sheet.",
    "rules": "The rules of this game.",
    "save FILE": "Save this hand: what you know of it, or all once it is over.",
    "help": "This list.",
    "quit": "Leave the match.",
}
_OTHER_NAMES = {
    "?": "help",
    "h": "hint",
    "q": "quit",
    "exit": "quit",
    "scores": "score",
    "u": "undo",
    "back": "undo",
}
_RECENT_HANDS = 5  # on the score sheet after a hand

Answer = TypeVar("Answer")


class _QuitError(Exception):
    pass


class _UndoneError(Exception):
    """The question that was being asked belongs to a moment that is gone."""


class Match:
    def __init__(
        self, rules: Rules, seating: Seating, coach: Coach, screen: Screen, seed: str | None, out: str | None
    ) -> None:
        """Whatever is refused is refused here, before the first tile."""
        self._seating, self._coach, self._screen = seating, coach, screen
        self._course = Course(rules, seed_or_fresh(seed), seating)
        self._folder = None if out is None else MatchFolder(out)
        self._kept = ""  # the record that was last saved there, or that could not be
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "undo": self._undo,
            "table": self._show_table,
            "history": lambda: screen.show(*self._course.commentary.lines),
            "score": self._show_score,
            "rules": lambda: screen.show(sheets.side_by_side(describe(rules.to_dict()).items())),
            "help": lambda: screen.show(sheets.side_by_side(HELP.items())),
            "quit": self._quit,
        }

    @property
    def _game(self) -> Game:
        return self._course.game

    def play(self) -> str:
        """Gives the last line to show. If anything else ends the match, that is shown before it goes on."""
        try:
            self._screen.show(*sheets.welcome(self._game, self._seating))
            self._play_hands()
        except (_QuitError, EOFError):
            pass
        except BaseException:
            self._screen.say(self._leave())
            raise
        return self._leave()

    def _play_hands(self) -> None:
        self._open_hand()
        while True:
            try:
                self._play_to_end_of_hand()
            except _UndoneError:
                continue
            if self._game.match_over:
                return
            self._course.next_hand()
            self._open_hand()

    def _open_hand(self) -> None:
        screen = self._screen
        screen.say()
        screen.say(f"── Hand {self._game.hand} ".ljust(min(screen.width, 60), "─"), "bold")
        screen.show(*self._course.commentary.lines)

    def _play_to_end_of_hand(self) -> None:
        game = self._game
        while not game.hand_over:
            move = self._your_move() if game.turn == self._seating.you else self._seating.move_of_bot(game)
            self._screen.show(*self._course.play(move))
        self._end_hand()
        next_step = "leave" if game.match_over else "deal the next hand"
        self._listen(f"Enter to {next_step} (or save FILE, history, help) >", self._go_on)

    def _your_move(self) -> Move:
        view = self._game.view(self._seating.you)
        self._show_table()
        prompt = "Your move" if view.played else "Your lead"
        if _follows_own_double(view):
            prompt += " again, after a double"
        if len(view.moves) == 1:
            prompt += f" (Enter for {move_text(view.moves[0], not view.played)})"
        move = self._listen(f"{prompt} >", lambda line: self._move_in(view, line))
        self._screen.say()
        return move

    def _end_hand(self) -> None:
        game, screen = self._game, self._screen
        saved = self._keep()
        self._show_table()
        screen.say()
        screen.show(*self._coach.review(game, self._seating.you))
        screen.say()
        self._show_score(_RECENT_HANDS)
        if game.match_over:
            screen.say()
            screen.say(f"{self._seating.subject(game.match_winners, 'win')} the match.", "bold yellow")
            if game.hand:
                screen.show(self._coach.review_of_match())
        screen.say()
        if saved:
            screen.say(saved)

    def _undo(self) -> None:
        move = self._course.last_choice
        if move is None:
            raise InputError("You have made no choice in this hand, so there is nothing to take back.")
        self._course = self._course.before_last_choice()
        self._screen.say(f"You take back {move_text(move, not self._game.view().played)}.", "bold")
        raise _UndoneError

    def _listen(self, prompt: str, understand: Callable[[str], Answer | None]) -> Answer:
        """Obeys commands until `understand` makes an answer of some other line."""
        while True:
            line = self._screen.ask(prompt)
            try:
                if not self._obeys(line) and (answer := understand(line)) is not None:
                    return answer
            except InputError as error:
                self._screen.say(str(error), "red")

    def _obeys(self, line: str) -> bool:
        word = line.split()[0] if line else ""
        rest = line.removeprefix(word).strip()
        word = _OTHER_NAMES.get(word.lower(), word.lower())
        if word == "save":
            self._save(rest)
        elif word in self._commands:
            if rest:
                raise InputError(f'Type "{word}" alone, without {quoted(rest)}.')
            self._commands[word]()
        elif word.isalpha() and word not in ("play", "lead", "draw", "pass"):
            meant = near_miss(word, [*self._commands, "save"])
            way_out = f'Did you mean "{meant}"?' if meant else 'Type "help" for the list.'
            raise InputError(f"There is no command {quoted(word)}. {way_out}")
        else:
            return False
        return True

    def _move_in(self, view: View, line: str) -> Move | None:
        if not line:
            if len(view.moves) == 1:
                return view.moves[0]
            tiles = sorted({move.tile for move in view.moves}, key=str)
            raise InputError(f'Type a tile: {listed(tiles)}. Or try "hint" or "help".')
        line = bare_move(line)
        if question := which_end(view, line):
            line = with_end(line, self._screen.ask(question))
            return None if not line or self._obeys(line) else self._move_in(view, line)
        return read_move(view, line)

    def _go_on(self, line: str) -> bool:
        if line:
            raise InputError("The hand is over. Press Enter to go on.")
        return True

    def _show_table(self) -> None:
        game, screen, seating = self._game, self._screen, self._seating
        view = game.view(seating.you)
        screen.say()
        if layout := table_text.layout_picture(view, screen.width):
            screen.show(*layout, "")
        if game.hand_over:
            screen.show(*sheets.showdown(game, seating, self._course.commentary.fives))
        else:
            screen.show(sheets.tiles_in_play(view, seating))

    def _show_score(self, last: int = 0) -> None:
        lines = sheets.score_sheet(self._game, self._seating, self._course.hands, self._screen.width, last)
        self._screen.show(*lines)

    def _hint(self) -> None:
        if self._game.hand_over:
            raise InputError("The hand is over, so there is no move to hint at.")
        self._screen.show(*self._coach.hint(self._game.view(self._seating.you)))

    def _quit(self) -> None:
        raise _QuitError

    def _save(self, name: str) -> None:
        path = save_as(name, self._course.record(), self._screen)
        what = "the whole hand" if self._game.hand_over else "what you know of the hand"
        self._screen.say(f"Saved {what} in {file_name(path)}." if path else "Not saved.")

    def _keep(self) -> str:
        """Saves the hand under `--out`, and says how that went. A failure does not end the match."""
        if self._folder is None or self._kept == self._course.record():
            return ""
        self._kept = self._course.record()
        try:
            return f"Saved in {file_name(self._folder.keep(self._game.hand, self._kept))}."
        except InputError as error:
            return f"Not saved: {error}."

    def _leave(self) -> str:
        game, screen = self._game, self._screen
        saved = self._keep()
        screen.say()
        when = "Final score" if game.match_over else "Score"
        when += f" after {plural(game.hand + 1, 'hand')}" if game.hand_over else f" in hand {game.hand}"
        screen.say(f"{when}: {sheets.scores_in_words(game, self._seating)}.")
        if saved:
            screen.say(saved)
        return f"For the same deals: --seed {game.seed}"


def _follows_own_double(view: View) -> bool:
    """Whether this is the further turn that a double gives, with no more than draws since."""
    if not view.rules.double_again or len(view.played) < 2:
        return False
    last = [event for event in view.history if not event.is_draw][-1]
    return last.is_play and last.seat == view.seat
