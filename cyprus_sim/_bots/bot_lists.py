"""A text that may name one bot or several, as `--field A,B` does."""

import os

from cyprus_sim._base.files import user_path
from cyprus_sim._bots.naming import split_list


def split_bots(text: str) -> list[str]:
    """The bots between commas. A comma in the path of a file parts nothing."""
    names = split_list(text)
    return [text] if len(names) == 1 or _names_a_file(text) else names


def _names_a_file(text: str) -> bool:
    """Whether a file's path is all of the text, or all but a bot's name or parameters."""
    ends = [place for place, letter in enumerate(text) if letter in ":("]
    paths = [text[:end].strip() for end in [*ends, len(text)]]
    # `Path.is_file` raises for a text that is too long to be a name.
    return any("," in path and os.path.isfile(user_path(path)) for path in paths)  # noqa: PTH113
