"""Who plays whom, under which rules and from which seed: a tournament without its bots' code."""

from dataclasses import dataclass

from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._stats.sums_layout import SumsLayout


@dataclass(frozen=True)
class Design:
    rules: Rules
    seed: int
    names: tuple[str, ...]  # of the bots that are reported
    in_matches: bool = False
    field: str | None = None
    lineup: tuple[int, ...] | None = None  # by seat, a place in `names`
    league: bool = False  # each bot against a field of each other
    twins: tuple[int, ...] = ()  # by entrant, the first that is the very same bot; empty if all differ
    own_table_once: bool = False  # a bot against a field of itself plays each deal once, not in every seat

    @property
    def format(self) -> str:
        if self.league:
            return "league"
        if self.lineup:
            return "lineup"
        return "shared" if self.field is None else "field"

    @property
    def entrant_names(self) -> tuple[str, ...]:
        """By entrant: the bots that are reported, then the field."""
        return self.names if self.field is None else (*self.names, self.field)

    @property
    def par(self) -> float:
        return 1 / sides(self.rules)

    @property
    def layout(self) -> SumsLayout:
        bots = len(self.names)
        if self.league:
            return SumsLayout(bots * (bots - 1), self.rules.players, league=bots)
        return SumsLayout(bots, self.rules.players)

    def are_twins(self, first: int, second: int) -> bool:
        """Whether two entrants are known to be the same bot. The field comes after `names`."""
        return first == second or (bool(self.twins) and self.twins[first] == self.twins[second])
