"""A reader who does just what a report says, to repeat its runs."""

import html
import re
import shutil
from pathlib import Path

from cyprus_sim._document.blocks import words_of
from cyprus_sim._document.prose import Reader

_FILE = re.compile(r"<summary>([^:<]+\.(?:py|toml)): ")
_COPY = re.compile(r"Copy (.+) from the run's folder to (.+)\.")


def follow(page, run, desk):
    """Saves and copies the files that a Markdown page asks for into `desk`, and gives its commands."""
    commands, file = [], None
    for token in Reader().parse(page):
        if token.type == "fence" and token.info == "sh":
            commands += token.content.strip().split("\n\n")
        elif token.type == "fence" and file:
            Path(desk, file).write_text(token.content, "utf-8")
            file = None
        elif token.type == "inline" and (named := _FILE.search(token.content)):
            file = html.unescape(named[1])
        elif token.type == "inline" and (copy := _COPY.fullmatch(words_of(token))):
            Path(desk, copy[2]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(Path(run, copy[1]), Path(desk, copy[2]))
    return commands
