"""Reading the files that users write, however their editor saved them."""

import codecs
import contextlib
import os
import re
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# The parser's time and memory grow with the square of a dotted key's length, so long ones never reach it.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{100}}", re.MULTILINE)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_HINTS = {
    r"^\s*```": "remove the lines of backticks",
    r"[\u2018\u2019\u201c\u201d]": 'use straight quotes (")',
    r"\xa0": "use plain spaces, not no-break spaces",
    r"=\s*(?:True|False|TRUE|FALSE)\b": "write true and false in small letters",
    r"=\s*\d{1,3}(?:,\d{3})+": "write numbers like 1_000_000",
    r"=\s*(?:[A-Za-z]|[\d.]+[kKmM]\b)": 'put text in quotes, as in name = "text"',
    r'=\s*"[^"]*\\': "put a path with backslashes in single quotes",
    r"^[^=\[]*$": "write each setting as name = value",
}


class _Anchored(type(Path())):  # type: ignore[misc]
    """A path that was given as a relative one, and is shown so."""


def anchored(path: Path) -> Path:
    """A path that names the same place even if another thread changes the current folder."""
    return path if path.is_absolute() else _Anchored(path.absolute())


def file_name(path: FilePath) -> str:
    """A path inside a message: as the user gave it, but on one line and of bounded length."""
    with contextlib.suppress(OSError, ValueError):
        path = path.relative_to(Path.cwd()) if isinstance(path, _Anchored) else path
    name = "".join(letter if letter.isprintable() else "?" for letter in os.fspath(path))
    return name if len(name) <= 200 else "..." + name[-197:]


def user_path(path: FilePath) -> Path:
    """A path as a shell reads it: `~` and `~user` are home folders, and `~mine.py` is just a name."""
    text = os.fspath(path)
    first = re.split(r"[/\\]", text, maxsplit=1)[0]
    with contextlib.suppress(ValueError):  # a name that no system can look up
        # `Path.expanduser` raises for an unknown user, and on Windows both make a home up for one.
        if first == "~" or os.path.isdir(os.path.expanduser(first)):  # noqa: PTH111, PTH112
            return Path(os.path.expanduser(text))  # noqa: PTH111
    return Path(text)


def read_text(path: FilePath) -> str:
    """The file's text, as `decode_text` gives it."""
    return decode_text(read_bytes(path), file_name(path))


def decode_text(content: bytes, name: str) -> str:
    """The text, with no byte-order mark and every line ending as a newline. `name` begins an error."""
    if content in _EMPTY_FILES:
        return ""  # the library would log a warning
    from bs4 import UnicodeDammit  # slow to import

    # Any bytes pass for Latin-1, so the library never goes on to ask whichever guesser is installed.
    read = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = read.unicode_markup or ""
    belies_mark = read.detector.sniffed_encoding not in (None, read.original_encoding)
    if read.original_encoding == "latin-1" or belies_mark or "\0" in text:
        raise InputError(f"{name} is not text, or is UTF-16 with no byte-order mark; save it as UTF-8 text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: FilePath) -> dict[str, Any]:
    """The tables of a TOML file."""
    text = read_text(path)
    name = file_name(path)
    too_deep = InputError(f"{name} is nested more than {limits.FILE_NESTING} levels deep; flatten it")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        content = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_error(name, text, str(error))) from None
    except ValueError:
        raise InputError(f"{name} has a number that is too long to read; shorten it") from None
    if _is_deeper(content, limits.FILE_NESTING):
        raise too_deep
    return content


def read_bytes(path: FilePath, most: int = limits.FILE_BYTES) -> bytes:
    name = file_name(path)
    file = user_path(path)
    try:
        if file.is_dir():
            raise InputError(f"{name or '.'} is a folder; name a file in it")
        with file.open("rb") as stream:
            content = stream.read(most + 1)
    except InputError:
        raise
    except (FileNotFoundError, NotADirectoryError):
        lacking = "file" if file.parent.is_dir() else f"folder {file_name(file.parent)}"
        raise InputError(f"cannot read {name}: there is no such {lacking}; check the path") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
    if len(content) > most:
        raise InputError(f"{name} is over the limit of {most // 10**6} MB; check the path")
    return content


def _syntax_error(name: str, text: str, message: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = _PLACE.search(message)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    cause = _PLACE.sub("", message)[:100]
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return f"{name}, line {number}: this is given twice; keep one"
    line = lines[number - 1][:500]
    hints = (hint for sign, hint in _HINTS.items() if re.search(sign, line))
    hint = next(hints, "see toml.io for the syntax")
    return f"{name}, line {number}: not valid TOML ({cause[:1].lower()}{cause[1:]}); {hint}"


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    members = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(member, levels - 1) for member in members)
