"""Plain text and parsed Markdown, written as Markdown that any renderer takes the same way."""

import re
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace

from mdformat.plugins import PARSER_EXTENSIONS
from mdformat.renderer import DEFAULT_RENDERERS, MDRenderer, RenderContext, RenderTreeNode

from cyprus_sim._document.blocks import Picture, Prose

_ENTITY = r"&(?=#?\w+;)"
_INLINE_MARKUP = rf"[\\`*\[\]~$]|(?<![^\W_])_|_(?![^\W_])|<(?! )|{_ENTITY}"
_MARKUP = rf"{_INLINE_MARKUP}|\||(?<![^ ])#+$"  # also what would end a cell or a heading
_STARTS_BLOCK = re.compile(r"^(?:(?=#+(?: |$)|>|[-+](?: |$)|[-=: ]+$)|\d+(?=[.)](?: |$)))", re.MULTILINE)


def escaped(text: str, markup: str = _MARKUP) -> str:
    """The text as Markdown, for use inside a line."""
    return re.sub(markup, lambda mark: "&lt;" if mark[0] == "<" else f"\\{mark[0]}", text)


def as_paragraph(markdown: str) -> str:
    """The same Markdown, with no line that starts a heading, a list or a quotation."""
    return _STARTS_BLOCK.sub(lambda start: start[0] + "\\", markdown) if markdown else ""


def fenced(text: str, language: str) -> str:
    longest_run = max(map(len, re.findall("[`~]+", text)), default=0)
    fence = ("~" if "`" in language else "`") * max(3, longest_run + 1)
    return "\n".join([fence + language, text.removesuffix("\n"), fence])


def pipe_table(header: Sequence[str], rules: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    head, *body = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([head, f"|{'|'.join(rules)}|", *body])


def prose_markdown(prose: Prose, picture: Callable[[Picture], str]) -> str:
    """`picture` gives the Markdown that shows an image."""
    own = {"text": _text, "link": _link, "blockquote": _quotation, "fence": _fence}
    own["image"] = lambda node, context: picture(node.meta["picture"])
    plugins = [SimpleNamespace(RENDERERS=own), PARSER_EXTENSIONS["gfm"], PARSER_EXTENSIONS["tables"]]
    options = {"parser_extension": plugins, "mdformat": {"number": True}}
    return MDRenderer().render(prose.tokens, options, {}, finalize=False)


def _text(node: RenderTreeNode, context: RenderContext) -> str:
    """mdformat's own would leave a formula in `$x$`, and a tag in `<<b>`."""
    text = escaped(node.content, _INLINE_MARKUP).replace("\n", "&#10;")
    is_before_link = node.next_sibling is not None and node.next_sibling.type == "link"
    return re.sub("!$", r"\\!", text) if is_before_link else text


def _link(node: RenderTreeNode, context: RenderContext) -> str:
    """mdformat's own would write `javascript&colon;` as it is, and let a backslash end a title early."""
    words = DEFAULT_RENDERERS["inline"](node, context)
    address = escaped(str(node.attrs["href"]), f"[()]|{_ENTITY}") or "<>"
    title = escaped(" ".join(str(node.attrs.get("title", "")).split()), f'"|{_INLINE_MARKUP}')
    return f'[{words}]({address} "{title}")' if title else f"[{words}]({address})"


def _fence(node: RenderTreeNode, context: RenderContext) -> str:
    """mdformat's own would leave open a fence that the user has not closed."""
    return fenced(node.content, node.info)


def _quotation(node: RenderTreeNode, context: RenderContext) -> str:
    """mdformat's own would also break lines at a form feed or U+2028, which can cut inline code open."""
    lines = DEFAULT_RENDERERS["root"](node, context).split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines)
