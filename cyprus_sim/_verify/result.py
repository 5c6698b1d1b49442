"""`Verification`: what `verify` found."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import Block, Lines
from cyprus_sim._document.shown import Shown


@dataclass(repr=False)
class Verification(Shown):
    """What `verify` found. It is true if nothing differs.

    Attributes:
        differences: A line for each thing that is not as stored.
        notes: A line for each thing that has changed without being a fault, such as a library's version.
        hands: How many are stored.
        hands_replayed: How many of those were played again.
    """

    differences: list[str] = dataclasses.field(default_factory=list)
    notes: list[str] = dataclasses.field(default_factory=list)
    hands: int = 0
    hands_replayed: int = 0

    @property
    def passed(self) -> bool:
        """Whether nothing differs."""
        return not self.differences

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {"passed": self.passed, **dataclasses.asdict(self)}

    def __bool__(self) -> bool:
        return self.passed

    def _blocks(self) -> Iterator[Block]:
        verdict = "Verified: no difference" if self.passed else plural(len(self.differences), "difference")
        replayed = f"Replayed {self.hands_replayed:,} of {plural(self.hands, 'stored hand')}."
        differences = [f"difference: {line}" for line in self.differences]
        notes = [f"note: {line}" for line in self.notes]
        yield Lines([f"{verdict}. {replayed}", *differences, *notes])
