"""One line for a bot's failure: which bot, what it did, where in its code, and in which deal."""

import contextlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from cyprus_sim._base import sources
from cyprus_sim._base.errors import BotError, one_line
from cyprus_sim._base.origins import PACKAGE_FOLDER, is_installed
from cyprus_sim._base.words import near_miss, quoted
from cyprus_sim._engine.table import Tables


class WrongAnswerError(Exception):
    """What a bot answered, as the rest of a sentence that starts with its name."""


def line_of(code: CodeType, line: int) -> str:
    return code_line(code.co_filename, line, sources.lines_of(code))


def code_line(file: str, line: int, lines: list[str]) -> str:
    """A place in a file that has those lines, with the code there."""
    code = "".join(lines[line - 1 : line]).strip()
    path = Path(file)
    with contextlib.suppress(OSError, ValueError):
        path = path.relative_to(Path.cwd())
    return f"{path}, line {line}" + (f" (`{code if len(code) <= 80 else code[:77] + '...'}`)" if code else "")


def where_raised(error: BaseException) -> str:
    """The innermost line of the user's own code; or else the outermost that is not ours."""
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    foreign = [(code, line) for code, line in frames if not _is_plumbing(code.co_filename)]
    own = [(code, line) for code, line in foreign if not is_installed(code.co_filename)]
    return line_of(*(own[-1] if own else foreign[0])) if foreign else ""


def _is_plumbing(file: str) -> bool:
    is_ours = Path(file).is_relative_to(PACKAGE_FOLDER)
    return is_ours or file in ("<bot>", contextlib.__file__) or file.startswith("<frozen")


def where_returned(function: Any, call: Callable[[], object]) -> str:
    """The line at which `function` last returns while `call` runs."""
    code = getattr(function, "__code__", None)
    if code is None:
        return ""
    lines = [code.co_firstlineno]

    def watch(frame: Any, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        call()
    except Exception:  # the caller already knows what went wrong
        pass
    finally:
        sys.setprofile(before)
    return "" if code.co_filename == "<bot>" else line_of(code, lines[-1])


def position(tables: Tables, number: int, seat: int | None = None) -> str:
    seed, deal, hand, turn = (tables[field][number] for field in ("seed", "deal", "hand", "turn"))
    seat = turn if seat is None else seat
    return f"seed {seed}, deal {deal}{f', hand {hand}' if hand else ''}, seat {seat}"


def bot_error(name: str, deed: str, place: str, moment: str, noun: str = "bot") -> BotError:
    parts = [f"{noun} {quoted(name)} {deed}", place and f"at {place}", moment]
    error = BotError("; ".join(filter(None, parts)))
    error._bot_name = name
    return error


def _hint(error: BaseException) -> str:
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    if isinstance(error.obj, str | tuple | int) and error.name in ("high", "covers"):
        return " (write a tile as cy.Tile(3, 5), and a move as cy.Move(covers=3, exposes=5))"
    meant = near_miss(error.name, [name for name in dir(error.obj) if name[0] != "_"])
    return f' (did you mean "{meant}"?)' if meant else ""


def raised(name: str, error: BaseException, moment: str, noun: str = "bot") -> BotError:
    fault = bot_error(name, f"raised {one_line(error)}{_hint(error)}", where_raised(error), moment, noun)
    fault.__cause__ = error
    return fault
