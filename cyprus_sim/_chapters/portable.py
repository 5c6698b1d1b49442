"""A bot's source without the paths of its author's machine."""

import ast
import posixpath
import re
from collections.abc import Iterable

_ABSOLUTE = re.compile(r"([A-Za-z]:)?/")


class Portable:
    """Each absolute path that a bot holds or reads, as one from the folder that has them all.

    Attributes:
        source: The bot's source, with those paths.
    """

    def __init__(self, source: str, files_read: Iterable[str]) -> None:
        tree = _parsed(source)
        files = [path for path in map(_slashed, [*files_read, *_own_file(tree)]) if _ABSOLUTE.match(path)]
        texts = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        paths = [(node, _slashed(node.value)) for node in texts if isinstance(node.value, str)]
        paths = [(node, path) for node, path in paths if _leads_to_one_of(path, files)]
        folders = [*map(posixpath.dirname, files), *(path for _, path in paths if path not in files)]
        self._root = posixpath.commonpath(folders) if folders else ""
        for node, path in paths:
            node.value = self.path(path) + "/" * path.endswith("/")
        self.source = f"{ast.unparse(tree)}\n" if paths else source

    def path(self, given: str) -> str:
        path = _slashed(given)
        if not _ABSOLUTE.match(path):
            return path
        return posixpath.normpath(path).removeprefix(self._root).lstrip("/") or "."


def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # as from a newer Python
        return ast.parse("")


def _slashed(path: str) -> str:
    return path.replace("\\", "/")


def _own_file(tree: ast.Module) -> Iterable[str]:
    """A saved bot that reads `__file__` has it as a constant."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(id=name)], ast.Constant(str(path))) if name.startswith("__file__"):
                yield path


def _leads_to_one_of(path: str, files: Iterable[str]) -> bool:
    folder = path.rstrip("/")
    return bool(folder) and any(f"{file}/".startswith(f"{folder}/") for file in files)
