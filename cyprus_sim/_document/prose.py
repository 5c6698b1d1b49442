"""Reading the user's Markdown. Raw HTML stays text, no link runs code, and no image comes from elsewhere."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cyprus_sim._document import pictures
from cyprus_sim._document.blocks import Prose, words_of

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)


class Reader(MarkdownIt):
    """CommonMark, with GitHub's tables and strikethrough."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "xhtmlOut": False})
        self.enable(["table", "strikethrough"])

    def validateLink(self, url: str) -> bool:  # noqa: N802
        scheme = _SCHEME.match(url.strip())
        return scheme is None or scheme[1].lower() in ("http", "https", "mailto")


def read_prose(text: str, folder: Path) -> Prose:
    """The text's images are looked for in `folder`."""
    tokens = Reader().parse(textwrap.dedent(text))
    for token in tokens:
        if token.children:
            token.children = list(_with_pictures(token.children, folder))
    return Prose(tokens)


def _with_pictures(tokens: Sequence[Token], folder: Path) -> Iterator[Token]:
    """An image from elsewhere becomes a link to it."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type != "image":
            yield token
            continue
        address = str(token.attrs["src"])
        words = words_of(token)
        if not (_SCHEME.match(address) or unquote(address).replace("\\", "/").startswith("//")):
            token.meta["picture"] = pictures.of_file(folder / unquote(address), words)
            yield token
        elif in_link:
            yield Token("text", "", 0, content=words or address)
        else:
            yield Token("link_open", "a", 1, attrs={"href": address})
            yield Token("text", "", 0, content=words or address)
            yield Token("link_close", "a", -1)
