"""A record, followed to its end, with the table as it stood round each play."""

from typing import NamedTuple

from cyprus_sim._advice.positions import SeatFollower
from cyprus_sim._base.errors import InputError
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.record import PRONOUNS, Record, RecordStep
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.following import Follower


class Play(NamedTuple):
    line: int  # of the record
    move: Move
    before: Tables
    after: Tables  # with none of the draws and passes that follow

    @property
    def view(self) -> View:
        return view_of(self.before, 0)


class PlayedHand(NamedTuple):
    """Each `Tables` is one table. Only the tiles of the seats in `record.dealt` are real."""

    record: Record
    undealt: Tables
    plays: list[Play]
    last: Tables
    is_over: bool

    @property
    def first(self) -> Tables:
        """The table just before the lead."""
        return self.plays[0].before if self.plays else self.last

    def name(self, seat: int) -> str:
        return as_shown(self.record.names[seat]) if self.record.names else f"seat {seat}"


def as_shown(name: str) -> str:
    """Whoever writes "I" or "me" in a record is one player, and reads the review."""
    return "you" if name.lower() in PRONOUNS else name


def follow(record: Record) -> PlayedHand:
    """Raises `InputError` if the hand is impossible."""
    follower = _Watcher(record) if record.is_whole else _SeatWatcher(record)
    undealt = follower.tables.copy()
    follower.run()
    if not follower.plays and not follower.can_play():
        with record.at(record.last_line):
            raise InputError(follower.missing_draw())
    return PlayedHand(record, undealt, follower.plays, follower.tables, follower.is_over)


class _Watcher(Follower):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.plays: list[Play] = []
        self._line = 0

    def _follow(self, step: RecordStep) -> None:
        self._line = step.line
        super()._follow(step)

    def _play(self, text: str) -> None:
        before = self.tables.copy()
        super()._play(text)
        self.plays.append(Play(self._line, self.moves[-1], before, self.tables.copy()))


class _SeatWatcher(_Watcher, SeatFollower):
    pass
