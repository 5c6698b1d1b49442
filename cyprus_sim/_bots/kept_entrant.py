"""A bot's compiled code, kept from one call of `choose` to the next, and used only while it is up to date."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.event_arrays import Ints
from cyprus_sim._native.watch import Watch

if TYPE_CHECKING:
    from cyprus_sim._bots.views import Views

# Plain Python answers for so many rows in about the time that compiling takes. Waiting for them after an
# edit spares a bot whose globals change all the time from being compiled for every call.
ROWS_BEFORE_COMPILING_AGAIN = 2000


class _Entrant(Protocol):
    @property
    def is_compiled(self) -> bool: ...
    def watch(self) -> Watch | None: ...
    def compiled_actions(self, views: "Views") -> Ints | None: ...
    def compiled_scores(self, views: "Views", rows: Ints, actions: Ints) -> NDArray[np.float64] | None: ...


class KeptEntrant:
    """For one set of rules. `may_change` is whether the bot holds anything that its user could edit."""

    def __init__(self, make: Callable[[], _Entrant], may_change: bool) -> None:
        self._make = make
        self._may_change = may_change
        self._renew()

    def actions(self, views: "Views") -> Ints | None:
        """An action for each row; `None` where the caller must ask the bot in plain Python."""
        return self._entrant.compiled_actions(views) if self._is_up_to_date(len(views)) else None

    def scores(self, views: "Views", rows: Ints, actions: Ints) -> NDArray[np.float64] | None:
        """The score of `actions[i]` in the row `rows[i]`, or `None` likewise."""
        return (
            self._entrant.compiled_scores(views, rows, actions) if self._is_up_to_date(len(views)) else None
        )

    def _is_up_to_date(self, rows: int) -> bool:
        if self._watch and self._watch.sees_change():
            self._note_change()
        if self._rows_to_wait is not None:
            if self._rows_to_wait > 0:
                self._rows_to_wait -= rows
                return False
            self._renew()
        return self._watch is None or self._watch.is_complete

    def _renew(self) -> None:
        self._entrant = self._make()
        self._watch = self._entrant.watch() if self._may_change and self._entrant.is_compiled else None
        self._compiled_as = self._watch.fingerprint if self._watch else None
        self._rows_to_wait: int | None = None  # a number while the entrant is out of date

    def _note_change(self) -> None:
        """New values in an array that is a parameter need no compiling, and so no wait."""
        self._watch = self._entrant.watch()
        needs_compiling = self._watch is None or self._watch.fingerprint != self._compiled_as
        self._rows_to_wait = ROWS_BEFORE_COMPILING_AGAIN if needs_compiling else 0
