"""The flag `--field`, of the commands in which several bots make a mixed field."""

from typing import Any

from cyprus_sim._bots.bot_lists import split_bots


def with_field(keywords: dict[str, Any]) -> dict[str, Any]:
    """A command's keywords, in which `--field A,B` is `--field A --field B`."""
    if "field" not in keywords:
        return keywords
    return keywords | {"field": [name for text in keywords["field"] for name in split_bots(text)]}
