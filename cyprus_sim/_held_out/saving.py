"""The file of a bot that a run has found."""

import pprint
from collections.abc import Sequence
from pathlib import Path

from cyprus_sim._base.writing import write_atomically
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.export import export
from cyprus_sim._bots.user_code import COPIES
from cyprus_sim._game.rules import Rules
from cyprus_sim._store import bot_files
from cyprus_sim._store.folders import check_free
from cyprus_sim._store.stored_bot import StoredBot, record


def save_bot(folder: Path, bot: Bot) -> str:
    """Returns the file's name. A run killed just after this finds the same file when it resumes."""
    suffix, text = export(bot)
    if isinstance(text, str) and (files := bot_files.files_of(bot)):
        copies = [(file.path, file.copy_path, file.sha256, file.size, file.module) for file in files]
        text += f"\n{COPIES} = {pprint.pformat(copies)}\n"
    path = folder / f"bot{suffix}"
    content = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    if not (path.is_file() and path.read_bytes() == content):
        check_free(folder, [path.name])
        write_atomically(path, content)
    return path.name


def keep_bots(folder: Path, bots: Sequence[Bot], rules: Rules) -> list[StoredBot]:
    """Copies the files of the bots that a run is given, and gives the rest of them for its record."""
    stored = [record(bot, rules) for bot in bots]
    files = [file for bot in stored for file in bot.files]
    bot_files.save_copies(folder, files, files)
    return stored
