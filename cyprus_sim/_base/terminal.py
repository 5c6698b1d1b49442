"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out so that no terminal obeys them."""
    return "".join(
        each if each.isprintable() else " " if each.isspace() else ascii(each)[1:-1] for each in text
    )
