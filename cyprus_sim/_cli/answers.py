"""A result as the text that a command returns."""

import json
from collections.abc import Mapping
from typing import Any

from cyprus_sim._base.words import plural
from cyprus_sim._cli import streams


def as_json(summary: Mapping[str, Any]) -> str:
    return json.dumps(summary, indent=2, allow_nan=False)


def answer(result: Any, wants_json: bool) -> str:
    return as_json(result.to_dict()) if wants_json else str(result)


def timed_answer(result: Any, wants_json: bool) -> str:
    """For a run of deals. How long it took is in the JSON, or else goes to standard error."""
    summary = result._summary
    if wants_json:
        return as_json(summary)
    streams.tell(
        f"Played {plural(summary['hands'], 'hand')} in {summary['seconds']:,.2f} s "
        f"with {plural(summary['workers'], 'worker')}: {summary['hands_per_second']:,.0f} hands a second."
    )
    return str(result._text())  # a sweep is a DataFrame, whose `str` is its raw table
