"""A result as the text that a command returns."""

from typing import TYPE_CHECKING

from cyprus_sim._base.words import plural
from cyprus_sim._cli import streams

if TYPE_CHECKING:
    from cyprus_sim._document.figures import Summary
    from cyprus_sim._document.shown import Shown


def timed_answer(result: "Shown", summary: "Summary", json: bool) -> str:
    """The summary as JSON, or else the result's blocks. How long the play took goes to standard error."""
    if json:
        return streams.as_json(summary)
    from cyprus_sim._document.as_text import as_text

    streams.tell(
        f"Played {plural(summary['hands'], 'hand')} in {summary['seconds']:,.2f} s "
        f"with {plural(summary['workers'], 'worker')}: {summary['hands_per_second']:,.0f} hands a second."
    )
    return as_text(result._blocks())
