"""Users' text on its way to a terminal."""

import re


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out so that no terminal obeys them."""
    spaced = re.sub(r"\s", " ", text)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in spaced)
