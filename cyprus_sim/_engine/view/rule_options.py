"""The rules, as a bot reads them."""

from dataclasses import dataclass

from cyprus_sim._engine.table import Public
from cyprus_sim._game.presets import CHOICES, OPTIONS, words_of
from cyprus_sim._native.machine import wide
from cyprus_sim._native.structs import struct

_OPENING, _DRAW, _SPINNER_PIPS, _BLOCK_POINTS, _BLOCK_TIE, _PARTNER_PIPS, _TEAM_BLOCK, _FIVES, _TALLY = map(
    words_of, CHOICES
)


@struct
@dataclass(frozen=True, repr=False, eq=False)
class Options:
    """Every option of `Rules`, by the same name. Of `target` and `rounds`, the one not in use is 0."""

    _table: "Public"

    @property
    def players(self) -> int:
        return wide(self._table.players)

    @property
    def top_pip(self) -> int:
        return wide(self._table.top_pip)

    @property
    def hand_size(self) -> int:
        return wide(self._table.hand_size)

    @property
    def target(self) -> int:
        return wide(self._table.target)

    @property
    def rounds(self) -> int:
        return wide(self._table.rounds)

    @property
    def arms(self) -> int:
        return wide(self._table.arms)

    @property
    def reserve(self) -> int:
        return wide(self._table.reserve)

    @property
    def double_blank(self) -> int:
        return wide(self._table.double_blank)

    @property
    def double_again(self) -> bool:
        return self._table.double_again != 0

    @property
    def arms_first(self) -> bool:
        return self._table.arms_first != 0

    @property
    def teams(self) -> bool:
        return self._table.teams != 0

    @property
    def opening(self) -> str:
        return _OPENING[self._table.opening]

    @property
    def draw(self) -> str:
        """Always a word, such as "three"."""
        return _DRAW[self._table.draw]

    @property
    def most_draws(self) -> int:
        """`draw` as the most tiles that a turn may draw: 0 for "never", and the set's size for no limit."""
        return wide(self._table.most_draws)

    @property
    def spinner_pips(self) -> str:
        return _SPINNER_PIPS[self._table.spinner_pips]

    @property
    def block_points(self) -> str:
        return _BLOCK_POINTS[self._table.block_points]

    @property
    def block_tie(self) -> str:
        return _BLOCK_TIE[self._table.block_tie]

    @property
    def partner_pips(self) -> str:
        return _PARTNER_PIPS[self._table.partner_pips]

    @property
    def team_block(self) -> str:
        return _TEAM_BLOCK[self._table.team_block]

    @property
    def fives(self) -> str:
        return _FIVES[self._table.fives]

    @property
    def tally(self) -> str:
        return _TALLY[self._table.tally]

    def __repr__(self) -> str:
        return f"Options({', '.join(f'{option}={getattr(self, option)!r}' for option in OPTIONS)})"
