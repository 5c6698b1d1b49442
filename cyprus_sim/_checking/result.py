"""What a bot that passes was checked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import Block, Lines, Table
from cyprus_sim._document.shown import Shown
from cyprus_sim._game.rules import Rules


@dataclass(frozen=True, repr=False)
class CheckReport(Shown):
    """The checks that a bot passed, and its speed.

    Attributes:
        bot: Its name.
        seed: With `deals`, repeats the check.
        deals: The size of the sample.
        rules: Those that it played under. Its speed is under the first.
        checks: For each check, how many hands it covered.
        compiled: Whether the engine calls it as machine code.
        hands_per_second: With the bot in every seat, on one core; a rough figure.
        vectorised: Whether that code serves many tables in each instruction.
        obstacle: For a function that is compiled but not vectorised, the line in the way and what it does.
    """

    bot: str
    seed: int
    deals: int
    rules: tuple[Rules, ...]
    checks: dict[str, int]
    compiled: bool
    hands_per_second: float
    vectorised: bool = False
    obstacle: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """As in `cyprus check --json`."""
        return {
            "name": self.bot,
            "passed": True,
            "seed": self.seed,
            "deals": self.deals,
            "rules": [rules.to_dict() for rules in self.rules],
            "checks": [{"name": name, "hands": hands} for name, hands in self.checks.items()],
            "compiled": self.compiled,
            "hands_per_second": self.hands_per_second,
            "vectorised": self.vectorised,
            "obstacle": self.obstacle,
        }

    def _blocks(self) -> Iterator[Block]:
        rules = self.rules[0] if len(self.rules) == 1 else f"{len(self.rules)} sets of rules"
        title = f"{self.bot} passes under {rules} (seed {self.seed}, {plural(self.deals, 'deal')})"
        hands = [f"{count:,}" for count in self.checks.values()]
        yield Table("checks", title, "check", list(self.checks), [(["hands"], hands)])
        yield Lines([self._manner(), self._speed()])

    def _manner(self) -> str:
        if self.vectorised:
            return "Compiled and vectorised: each instruction serves several tables"
        if self.compiled:
            return f"Compiled one table at a time, not vectorised: {self.obstacle or ''}"
        return "Not compiled: it is called from Python"

    def _speed(self) -> str:
        rough = float(f"{self.hands_per_second:.2g}")
        speed = f"{rough:,.0f}" if rough >= 10 else f"{rough:g}"
        return f"Speed in every seat: about {speed} hands a second ({self.rules[0]})"
