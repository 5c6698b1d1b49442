"""Who plays whom, under which rules and from which seed: a tournament without its bots' code."""

from dataclasses import dataclass

from cyprus_sim._game.rules import Rules, scorers, sides
from cyprus_sim._stats.sums_layout import SumsLayout


@dataclass(frozen=True)
class Design:
    rules: Rules
    seed: int
    names: tuple[str, ...]  # of the bots that are reported
    in_matches: bool = False
    field: str | None = None  # its bot's name, or for a mixed one such as "tuned + random"
    lineup: tuple[int, ...] | None = None  # by seat, a place in `names`
    league: bool = False  # each bot against a field of each other
    twins: tuple[int, ...] = ()  # by entrant, the first that is the very same bot; empty if all differ
    own_table_once: bool = False  # a bot against a field of itself plays each deal once, not in every seat
    mixed_field: tuple[str, ...] = ()  # each side draws one of these names; empty for a field of one bot

    @property
    def format(self) -> str:
        if self.league:
            return "league"
        if self.lineup:
            return "lineup"
        return "shared" if self.field is None else "field"

    @property
    def entrant_names(self) -> tuple[str, ...]:
        """By entrant: the bots that are reported, then those of the field."""
        return (*self.names, *self.field_names)

    @property
    def field_names(self) -> tuple[str, ...]:
        """The distinct bots of the field."""
        if self.mixed_field:
            return tuple(dict.fromkeys(self.mixed_field))
        return () if self.field is None else (self.field,)

    @property
    def field_draws(self) -> tuple[int, ...]:
        """What a side draws from, as places in `field_names`."""
        return tuple(map(self.field_names.index, self.mixed_field or self.field_names))

    @property
    def par(self) -> float:
        return 1 / sides(self.rules)

    @property
    def scorers(self) -> int:
        return scorers(self.rules)

    @property
    def layout(self) -> SumsLayout:
        bots = len(self.names)
        if self.league:
            return SumsLayout(bots * (bots - 1), self.rules.players, league=bots)
        return SumsLayout(bots, self.rules.players)

    def are_twins(self, first: int, second: int) -> bool:
        """Whether two entrants are known to be the same bot. The field comes after `names`."""
        return first == second or (bool(self.twins) and self.twins[first] == self.twins[second])

    def is_the_field(self, bot: int) -> bool:
        """Whether a bot is sure to meet only itself, which it never is in a mixed field."""
        return len(self.field_names) == 1 and self.are_twins(bot, len(self.names))
