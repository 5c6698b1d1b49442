"""`Entrant`: a bot under given rules, which sets a move at each of many tables."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._base.errors import BotError
from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._bots.packing import Packed
from cyprus_sim._bots.seen_tables import seen_at
from cyprus_sim._bots.views_kernels import read_moves
from cyprus_sim._engine.deciders import IN_PYTHON, Decider
from cyprus_sim._engine.table import EVERYTHING, Numbers, Tables, all_of
from cyprus_sim._native.watch import Watch

if TYPE_CHECKING:
    from cyprus_sim._bots.views import Views


class Entrant(Packed, ABC):
    """A bot made ready for one set of rules. It travels to workers, so it must pickle."""

    name: str
    extras: int = EVERYTHING  # what the engine must keep for it
    warning: str | None = None  # that it is slow, and why
    not_in_lanes: str | None = None  # if it is compiled one table at a time: the line in the way, and why
    runs_outside_python: bool = False  # code that is not the package's, and may leave traces in its process
    has_memory: bool = False  # so it must be asked at each of its turns, even if its move is not played
    memory: Any = None  # what it has learnt at its tables, which pickling leaves behind

    def decider(self) -> Decider:
        """How the engine calls it in this process."""
        return Decider()

    @property
    def values(self) -> Sequence[float]:
        """The `parameters` of its compiled loop, in this process."""
        return ()

    @property
    def is_compiled(self) -> bool:
        return self.decider().manner != IN_PYTHON

    def begin(self, tables: Tables) -> None:
        """Called before it plays at a new batch of tables."""

    @abstractmethod
    def decide(self, tables: Tables, numbers: Numbers) -> None:
        """Sets `move` at each of those tables, and plays none. Raises `BotError` if the bot fails."""

    @abstractmethod
    def blame(self, tables: Tables, number: int) -> Exception:
        """The `BotError` for a table where it left an illegal move, or its compiled loop raised."""

    def checked_moves(self, tables: Tables, numbers: Numbers) -> Ints:
        """Decides, and gives the moves' codes, a lead's higher half first. Blames an illegal move."""
        self.decide(tables, numbers)
        codes = np.empty(len(numbers), np.int64)
        if (row := read_moves(tables, numbers, codes)) >= 0:
            raise self.blame(tables, int(numbers[row]))
        return codes

    def compiled_actions(self, views: "Views") -> Ints | None:
        """An action for each row. `None` if it is not compiled, or fails: plain Python gives the error."""
        if not self.is_compiled:
            return None
        numbers = all_of(views._seen)
        try:
            codes = self.checked_moves(seen_at(views._seen, numbers), numbers)
        except BotError:
            return None
        return np.asarray(views.actions._by_code[codes], np.int64)

    def compiled_scores(self, views: "Views", rows: Ints, actions: Ints) -> NDArray[np.float64] | None:
        """The score of `actions[i]` in the row `rows[i]`. `None` if plain Python must give them."""
        return None

    def watch(self) -> Watch | None:
        """On the code and data that it would be compiled from now, if a user can edit any."""
        return None
