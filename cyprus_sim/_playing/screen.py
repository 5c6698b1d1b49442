"""The terminal: text that fits its width, characters and colours, and the lines that the player types."""

import io
import os
from typing import TextIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from cyprus_sim._base.terminal import printable

GLUE = "\u2423"  # shown as a space, at which no line is broken

_NARROWEST, _USUAL, _WIDEST = 30, 80, 100
_LONGEST_LINE = 4096
_DRAWING = "─│┌┐└┘├┤┬┼·"
_AS_ASCII = str.maketrans(_DRAWING, "-|/\\\\/||++.")


class Screen:
    def __init__(self, keys: TextIO | None, out: TextIO) -> None:
        self._keys, self._out = keys, out
        if isinstance(keys, io.TextIOWrapper):
            keys.reconfigure(errors="replace")
        self._is_echoed = keys is not None and keys.isatty() and out.isatty()
        self._encoding = out.encoding or "utf-8"
        self._has_lines = _DRAWING.encode(self._encoding, "replace").decode(self._encoding) == _DRAWING
        self._is_mid_line = False
        self._in_colour = out.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    @property
    def width(self) -> int:
        """The window's width now, less the last column, where some terminals wrap."""
        try:
            columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(self._out.fileno()).columns)
        except (OSError, ValueError):
            columns = 0
        return max(min(columns or _USUAL, _WIDEST), _NARROWEST) - 1

    def say(self, text: str = "", style: str = "", indent: int = 0) -> None:
        """One paragraph, which may hold users' text."""
        self.show(Text(printable(text), style), indent=indent)

    def show(self, *blocks: RenderableType, indent: int = 0) -> None:
        for block in blocks:
            lines = self._rendered(Padding(block, (0, 0, 0, indent), expand=False) if indent else block)
            self._write("".join(f"{line.rstrip()}\n" for line in lines.splitlines()) or "\n")

    def ask(self, prompt: str) -> str:
        """The next line typed. Raises `EOFError` at the end of input."""
        self._write(self._rendered(Text(printable(prompt), "bold")).rstrip() + " ")
        self._is_mid_line = True
        line = rest = self._keys.readline(_LONGEST_LINE) if self._keys else ""
        while self._keys and len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = self._keys.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        self._is_mid_line = False
        line = line.lstrip("\ufeff").strip()
        if not self._is_echoed:
            self._write(printable(line) + "\n")
        return line

    def _rendered(self, block: RenderableType) -> str:
        page = Console(
            file=(text := io.StringIO()),
            width=self.width,
            height=25,
            force_terminal=self._in_colour,
            force_jupyter=False,
            color_system="standard" if self._in_colour else None,
            markup=False,
            emoji=False,
            highlight=False,
        )
        page.print(block)
        return text.getvalue().replace(GLUE, " ")

    def _write(self, text: str) -> None:
        if not self._has_lines:
            text = text.translate(_AS_ASCII)
        if self._is_mid_line:
            text = "\n" + text
            self._is_mid_line = False
        self._out.write(text.encode(self._encoding, "backslashreplace").decode(self._encoding))
        self._out.flush()
