"""`replay`: any hand of a stored run, or a record, to read or to step through."""

import os
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import plural, quoted, truth, whole_number
from cyprus_sim._game.notation.names import with_names_line
from cyprus_sim._game.notation.records import read_record
from cyprus_sim._hand.game import Game
from cyprus_sim._replay.display import text_of
from cyprus_sim._replay.played_game import PlayedGame, PlayedHand, last_slide
from cyprus_sim._replay.saved_file import ReplayFile

if TYPE_CHECKING:
    from cyprus_sim._tournament.planning import Bots


class Replay:
    """A hand, or each hand of a match. It prints as text, and in Jupyter it is a page to step through."""

    def __init__(self, played: PlayedGame, seat: int | None) -> None:
        self._played = played
        self._seat = seat

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of the bot in each seat; none for a record."""
        return self._played.bots

    def to_game(self, plays: int | None = None) -> Game:
        """A new `Game` at the end of the last hand shown, or once that many of its tiles are laid."""
        hand = self._played.hands[-1]
        most = len(hand.moves)
        return hand.after(most if plays is None else whole_number("plays", plays, 0, most))

    def to_html(self) -> str:
        """The page that steps through it."""
        from cyprus_sim._replay.page import page_of

        return page_of(self._played, self._seat)

    def to_svg(self) -> str:
        """A picture of the last position, with the bots' names."""
        played = self._played
        game = self.to_game()
        title = f"{played.title}, hand {game.hand}" if played.in_match else played.title
        end = last_slide(game, played.in_match)
        caption = " ".join(end.words_for(self._seat).splitlines())
        names = played.bots or played.names
        return end.position.to_svg(self._seat, f"{title}; {played.facts(self._seat)}", caption, names)

    def __repr__(self) -> str:
        return text_of(self._played, self._seat)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{escape(self.to_html())}" sandbox="allow-scripts" title="Replay" '
            'style="width:100%;height:720px;border:0"></iframe>'
        )

    def _record(self) -> str:
        if (count := len(self._played.hands)) > 1:
            raise InputError(
                f"a record holds one hand, and this match has {plural(count, 'hand')}; "
                f"choose one, 0 to {count - 1}, with --hand (in Python, hand=)"
            )
        return with_names_line(self.to_game().to_record(self._seat), self._played.names)


def replay(
    source: FilePath,
    game: int | str | None = None,
    *,
    hand: int | str | None = None,
    point: int | str | None = None,
    seat: int | str | None = None,
    trust: bool = False,
    bots: "Bots | None" = None,
    out: FilePath | None = None,
) -> Replay:
    """Plays one game of a stored run again, or follows a record.

    Args:
        source: A folder that `out=` wrote; or a whole record, as a file or a text.
        game: The number of a single hand or a match in the run, from 0, as in its kept hands.
        hand: One hand of that match, from 0. By default all of them.
        point: The point of a sweep, from 0, as in its table.
        seat: Shows only what this seat, or a record's named player, sees. By default all hands are open.
        trust: Whether users' code that is stored in the folder may run. Without it, only built-in bots and
            weights do, and a run that needs another bot is an `InputError`.
        bots: Bots to play in place of the stored ones of their names, such as one that could not be stored.
            Each takes the parameters that the run gave it.
        out: A file to write: `.html` for the page, `.svg` for the last position, `.txt` for the record.
    """
    if not isinstance(source, str | os.PathLike):
        cause = f"replay takes a run's folder or a record, not {quoted(type(source).__name__)}"
        if isinstance(source, Game):
            raise InputError(f"{cause}; pass its to_record()")
        raise InputError(f'{cause}; make the run with out="runs/first", and pass that folder')
    file = None if out is None else ReplayFile(out, source)
    if not os.fspath(source) or _is_run(str(user_path(source)), game):
        # Here, as a record needs neither the store nor the bots.
        from cyprus_sim._bots.finding import bot
        from cyprus_sim._replay.stored_game import play_again
        from cyprus_sim._tournament.planning import as_list

        originals = [bot(given) for given in as_list(bots)]
        played = play_again(source, game, hand, point, truth("trust", trust), originals)
    else:
        record = read_record(source)
        played = PlayedGame("A recorded hand", [PlayedHand(*Game._as_dealt(record))], names=record.names)
        if bots or (game, hand, point) != (None, None, None):
            raise InputError("a record is one hand with all its moves; give it no game, hand, point or bot")
    seats_by_name = {name.casefold(): number for number, name in enumerate(played.names)}
    seat = seats_by_name.get(str(seat).strip().casefold(), seat) if seat is not None else None
    shown = Replay(played, None if seat is None else whole_number("seat", seat, 0, played.rules.players - 1))
    if file:
        file.write({".html": shown.to_html, ".svg": shown.to_svg, ".txt": shown._record}[file.kind]())
    return shown


def _is_run(source: str, game: object) -> bool:
    """Whether the source names a run. `os.path` never raises, whatever a record's text is like."""
    if os.path.isfile(source):  # noqa: PTH113
        return Path(source).name == "manifest.json"
    if os.path.isfile(Path(source, "manifest.json")):  # noqa: PTH113
        return True
    for record in (Path(source, "hand-00.txt"), Path(source, "match-1", "hand-00.txt")):
        if os.path.isfile(record):  # noqa: PTH113
            raise InputError(f"{file_name(source)} holds records; name one, such as {file_name(record)}")
    is_numbered = game is not None and "\n" not in source
    return is_numbered or os.path.isdir(source)  # noqa: PTH112
