"""The flag `--field`, of the commands in which several bots make a mixed field."""

import os
from typing import Any

from cyprus_sim._base.files import user_path
from cyprus_sim._bots.naming import split_list


def with_field(keywords: dict[str, Any]) -> dict[str, Any]:
    """A command's keywords, in which `--field A,B` is `--field A --field B`."""
    if "field" not in keywords:
        return keywords
    return keywords | {"field": [name for text in keywords["field"] for name in _names_in(text)]}


def _names_in(text: str) -> list[str]:
    """A comma in the path of a file parts nothing."""
    names = split_list(text)
    if len(names) == 1 or _names_a_file(text):
        return [text]
    return names


def _names_a_file(text: str) -> bool:
    """Whether a file's path is all of the text, or all but a bot's name or parameters."""
    ends = [place for place, letter in enumerate(text) if letter in ":("]
    paths = [text[:end].strip() for end in [*ends, len(text)]]
    # `Path.is_file` raises for a text that is too long to be a name.
    return any("," in path and os.path.isfile(user_path(path)) for path in paths)  # noqa: PTH113
