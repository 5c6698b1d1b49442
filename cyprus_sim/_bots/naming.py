"""The text that names a bot: `heavy-first`, `file.py:name`, `search(samples=200)`."""

import ast
import re
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted

_CALL = re.compile(r"(.+?)\s*\((\s*(?:[\w-]+\s*=.*)?)\)", re.DOTALL)
_FILE_ENDING = re.compile(r"\.[a-zA-Z]+(:\w+)?$")  # as in `my bots (1).py:name`


def split_list(text: str) -> list[str]:
    """The items between commas, but not the commas inside brackets or quotes."""
    items = [""]
    depth = 0
    for piece in re.findall(r"""(?<!\w)(?:"[^"]*"|'[^']*')|.""", text, re.DOTALL):
        depth += (piece in "([{") - (piece in ")]}")
        if piece == "," and depth == 0:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items]


def split_call(text: str) -> tuple[str, dict[str, Any]]:
    """The bot's address and its parameters. A value that is no Python literal is text."""
    text = text.strip()
    if (call := _CALL.fullmatch(text)) is None:
        if "(" in Path(text).name and not _FILE_ENDING.search(text):
            raise InputError(
                f"cannot read the bot {quoted(text)}; give parameters like name(weight=2, depth=3)"
            )
        return text, {}
    parameters = {}
    for item in filter(None, split_list(call[2])):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not equals or key in parameters:
            raise InputError(
                f"cannot read {quoted(item)} in {quoted(text)}; give each parameter once, as key=value"
            )
        parameters[key] = _literal(value)
    return call[1], parameters


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
