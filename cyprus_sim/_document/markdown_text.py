"""Plain text and parsed Markdown, written as Markdown that any renderer takes the same way."""

import re
from collections.abc import Callable, Iterable, Sequence

from markdown_it.tree import SyntaxTreeNode

from cyprus_sim._document.blocks import Picture, Prose

_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w+;)|(?<![^ ])#+$")
_STARTS_BLOCK = re.compile(r"^(?:(?=#+(?: |$)|>|[-+](?: |$)|[-=: ]+$)|\d+(?=[.)](?: |$)))", re.MULTILINE)
_RULES = {"": "---", "text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}
_WRAPPERS = ("em", "strong", "s")


def escaped(text: str) -> str:
    """For inside a line."""
    return _MARKUP.sub(lambda mark: "&lt;" if mark[0] == "<" else f"\\{mark[0]}", text)


def as_paragraph(markdown: str) -> str:
    """No line of it starts a heading, a list or a quotation."""
    return _STARTS_BLOCK.sub(lambda start: start[0] + "\\", markdown) if markdown else ""


def fenced(text: str, language: str) -> str:
    fence = ("~" if "`" in language else "`") * max(3, 1 + _longest_run(text, "[`~]"))
    return f"{fence}{language}\n{text.removesuffix(chr(10))}\n{fence}"


def pipe_table(header: Sequence[str], rules: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """From cells that are Markdown already."""
    head, *body = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([head, f"|{'|'.join(rules)}|", *body])


class ProseWriter:
    def __init__(self, picture: Callable[[Picture], str]) -> None:
        self._picture = picture

    def write(self, prose: Prose) -> str:
        return self._blocks(SyntaxTreeNode(prose.tokens))

    def _blocks(self, parent: SyntaxTreeNode, gap: str = "\n\n") -> str:
        return gap.join(map(self._block, parent.children))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "heading":
                return f"{'#' * int(node.tag[1])} {' '.join(self._inline(node).splitlines())}"
            case "fence" | "code_block":
                return fenced(node.content, node.info)
            case "hr":
                return "___"
            case "blockquote":
                return "\n".join(f"> {line}".rstrip() for line in self._blocks(node).split("\n"))
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "table":
                head, *rows = (row.children for part in node.children for row in part.children)
                rules = [_RULES[str(cell.attrs.get("style", ""))] for cell in head]
                cells = [[self._inline(cell, in_table=True) for cell in row] for row in (head, *rows)]
                return pipe_table(cells[0], rules, cells[1:])
        return as_paragraph(self._inline(node))

    def _list(self, node: SyntaxTreeNode) -> str:
        paragraphs = [each for item in node.children for each in item.children if each.type == "paragraph"]
        gap, items = "\n" if all(each.hidden for each in paragraphs) else "\n\n", []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            mark = f"{number if node.type == 'ordered_list' else ''}{node.markup} "
            items.append(mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), self._blocks(item, gap)))
        return gap.join(items)

    def _inline(self, node: SyntaxTreeNode, in_table: bool = False) -> str:
        match node.type:
            case "text":
                before_link = node.next_sibling is not None and node.next_sibling.type == "link"
                text = escaped(node.content).replace("\n", "&#10;")
                return re.sub(r"!$", r"\\!", text) if before_link else text
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "\\\n"
            case "code_inline":
                code = node.content.replace("|", "\\|") if in_table else node.content
                ticks = "`" * (1 + _longest_run(code, "`"))
                pad = " " * bool(code.strip() and {code[0], code[-1]} & {"`", " "})
                return f"{ticks}{pad}{code}{pad}{ticks}"
            case "image":
                return self._picture(node.meta["picture"])
        inside = "".join(self._inline(each, in_table) for each in node.children)
        if node.type == "link":
            address = re.sub(r"[()]|&(?=#?\w+;)", r"\\\g<0>", str(node.attrs["href"]))
            title = escaped(" ".join(str(node.attrs.get("title", "")).split())).replace('"', '\\"')
            return f'[{inside}]({address or "<>"} "{title}")' if title else f"[{inside}]({address})"
        mark = node.markup if node.type in _WRAPPERS else ""
        return f"{mark}{inside}{mark}"


def _longest_run(text: str, letter: str) -> int:
    return max(map(len, re.findall(f"{letter}+", text)), default=0)
