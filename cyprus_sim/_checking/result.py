"""What a bot that passes was checked for."""

from dataclasses import dataclass
from typing import Any

from cyprus_sim._base import markup
from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import plural
from cyprus_sim._document.as_text import Table
from cyprus_sim._document.sparklines import html_table
from cyprus_sim._game.rules import Rules


@dataclass(frozen=True, repr=False)
class CheckReport:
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
            "rules": [each.to_dict() for each in self.rules],
            "checks": [{"name": name, "hands": hands} for name, hands in self.checks.items()],
            "compiled": self.compiled,
            "hands_per_second": self.hands_per_second,
            "vectorised": self.vectorised,
            "obstacle": self.obstacle,
        }

    def __repr__(self) -> str:
        checks = (f"  {name:<20}{plural(hands, 'hand'):>13}" for name, hands in self.checks.items())
        return "\n".join([self._verdict(), *checks, f"  {self._manner()}", f"  {self._speed()}"])

    def _repr_html_(self) -> str:
        hands = [f"{each:,}" for each in self.checks.values()]
        table = Table(self._verdict(), "check", list(self.checks), [(["hands"], hands)])
        return markup.cell_output(html_table(table), markup.note(self._manner()), markup.note(self._speed()))

    def _verdict(self) -> str:
        rules = self.rules[0] if len(self.rules) == 1 else f"{len(self.rules)} sets of rules"
        return f"{printable(self.bot)} passes under {rules} (seed {self.seed}, {plural(self.deals, 'deal')})"

    def _manner(self) -> str:
        if self.vectorised:
            return "Compiled and vectorised: each instruction serves several tables"
        if self.compiled:
            return f"Compiled one table at a time, not vectorised: {printable(self.obstacle or '')}"
        return "Not compiled: it is called from Python"

    def _speed(self) -> str:
        rough = float(f"{self.hands_per_second:.2g}")
        speed = f"{rough:,.0f}" if rough >= 10 else f"{rough:g}"
        return f"Speed in every seat: about {speed} hands a second ({self.rules[0]})"
