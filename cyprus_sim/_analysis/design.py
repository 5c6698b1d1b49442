"""Who plays whom, under which rules and from which seed: a tournament without its bots' code."""

from dataclasses import dataclass

from cyprus_sim._analysis.layout import Layout
from cyprus_sim._game.rules import Rules, sides


@dataclass(frozen=True)
class Design:
    rules: Rules
    seed: int
    names: tuple[str, ...]  # of the bots that are reported
    in_matches: bool = False
    field: str | None = None
    lineup: tuple[int, ...] | None = None  # by seat, a place in `names`

    @property
    def format(self) -> str:
        return "lineup" if self.lineup else "shared" if self.field is None else "field"

    @property
    def par(self) -> float:
        return 1 / sides(self.rules)

    @property
    def layout(self) -> Layout:
        return Layout(len(self.names), self.rules.players)
