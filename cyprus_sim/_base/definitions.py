"""The syntax tree of a user's function or class, from its file or its notebook cell."""

import ast
import dis
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.sources import lines_of

Definition = ast.FunctionDef | ast.Lambda


def _tree(code: CodeType) -> ast.Module:
    try:
        return ast.parse("".join(lines_of(code)))
    except SyntaxError:
        return ast.Module([], [])


def _first_line(node: Definition | ast.ClassDef) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def _steps(code: CodeType) -> Iterator[object]:
    """A function's instructions and their places, less what depends on the code around it."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _steps(step.argval)
        elif step.opname not in ("PUSH_NULL", "EXTENDED_ARG", "RESUME"):
            is_jump = step.opcode in dis.hasjrel
            yield step.opname.replace("METHOD", "ATTR"), None if is_jump else repr(step.argval)
            if step.opname.startswith(("STORE", "RETURN", "BINARY")):
                yield step.positions


def _is_source_of(node: Definition, code: CodeType) -> bool:
    """Tells lambdas on one line apart, and notices a file that was edited after it was imported."""
    module = ast.parse(f"def scope({', '.join(code.co_freevars)}): pass")
    statement = ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.Lambda) else node
    if isinstance(node, ast.FunctionDef) and node.name not in code.co_freevars:
        module.body[0].body = [ast.copy_location(ast.Global([node.name]), node)]  # type: ignore[attr-defined]
    module.body[0].body.append(statement)  # type: ignore[attr-defined]
    with warnings.catch_warnings(action="ignore"):
        try:
            (scope,) = _inner_codes(compile(module, "<bot>", "exec"))
        except SyntaxError:
            return False
    return any(list(_steps(inner)) == list(_steps(code)) for inner in _inner_codes(scope))


def _inner_codes(code: CodeType) -> list[CodeType]:
    return [inner for inner in code.co_consts if isinstance(inner, CodeType)]


def function_tree(function: FunctionType) -> Definition:
    code = function.__code__
    nodes = [node for node in ast.walk(_tree(code)) if isinstance(node, Definition)]
    found = [node for node in nodes if _first_line(node) == code.co_firstlineno and _is_source_of(node, code)]
    if len({ast.dump(node) for node in found}) != 1:
        raise InputError(f"the source of {function.__name__} is missing or has changed since it was loaded")
    return found[0]


def class_tree(cls: type) -> tuple[ast.ClassDef, FunctionType]:
    """The class, and a method from whose scope it reads."""
    members = list(vars(cls).values())
    wrapped = [member.__func__ for member in members if isinstance(member, staticmethod | classmethod)]
    for method in [*members, *wrapped]:
        if isinstance(method, FunctionType):
            line = method.__code__.co_firstlineno
            for node in ast.walk(_tree(method.__code__)):
                if not isinstance(node, ast.ClassDef) or node.name != cls.__name__:
                    continue
                if node.lineno < line <= (node.end_lineno or 0):
                    function_tree(method)
                    return node, method
    raise InputError(f"the source of the class {cls.__name__} is missing")
