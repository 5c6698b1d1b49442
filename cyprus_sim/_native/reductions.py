"""Numba cannot compile `sum(... for ...)` or `max(..., key=...)`, so they are rewritten as plain loops."""

import ast
import copy
from types import FunctionType
from typing import Any

from cyprus_sim._base.definitions import function_tree
from cyprus_sim._base.errors import InputError
from cyprus_sim._native import compensated_sum
from cyprus_sim._native.choosing_sums import COMPENSATED, has_sums, rename_calls, without_source
from cyprus_sim._native.machine import is_float
from cyprus_sim._native.numpy_flow import scope_of
from cyprus_sim._native.outline import names_in

# What comes before the loop, what it does with each `_item`, and what comes after.
_BEST = """
if not _found: _best, _best_key, _found = _item, _key, True
elif _key {} _best_key: _best, _best_key = _item, _key
"""
_LOOPS = {
    "sum": ("_total = _start", "_total = _total + _item", "return _total"),
    COMPENSATED: (
        "_total, _lost, _has_float = _start, 0, _is_float(_start)",
        "_total, _lost, _has_float = _add_item(_total, _lost, _has_float, _item)",
        "return _with_lost(_total, _lost)",
    ),
    "len": ("_total = 0", "_total += 1", "return _total"),
    "any": ("", "if _item: return True", "return False"),
    "all": ("", "if not _item: return False", "return True"),
    "min": ("_found = False", _BEST.format("<"), "if not _found: {}\nreturn _best"),
    "max": ("_found = False", _BEST.format(">"), "if not _found: {}\nreturn _best"),
}
_KEYWORDS = {"sum": {"start"}, COMPENSATED: {"start"}, "min": {"key", "default"}, "max": {"key", "default"}}
_NEED_EVERY_ITEM = ("len", "sum", COMPENSATED)
_USED_BY_LOOPS: dict[str, Any] = {
    "_is_float": is_float,
    "_add_item": compensated_sum.add_item,
    "_with_lost": compensated_sum.with_lost,
}


def with_plain_loops(function: FunctionType) -> FunctionType:
    """A function that does the same, with a helper for each such call, if its source can be read."""
    builtins = _LOOPS.keys() & set(names_in(function.__code__)[0]) - function.__globals__.keys()
    compensates = has_sums(function)
    if not (builtins or compensates):
        return function
    try:
        tree = function_tree(function)
    except InputError:
        return without_source(function) if compensates else function
    if any(isinstance(node, ast.Nonlocal | ast.Global) for node in ast.walk(tree)):
        return function
    bound = _names(tree, ast.Store) | {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    added = rename_calls(function, tree, "sum" in builtins - bound) if compensates else {}
    rewriter = _Rewriter((builtins - bound) | {COMPENSATED}, bound)
    given = [ast.Return(tree.body)] if isinstance(tree, ast.Lambda) else tree.body
    body: list[ast.stmt] = [rewriter.visit(statement) for statement in given]
    if not (rewriter.helpers or added):
        return function
    return _rebuilt(function, [*rewriter.helpers, _definition("_whole", tree.args, body, tree)], added)


def _rebuilt(function: FunctionType, definitions: list[ast.stmt], added: dict[str, Any]) -> FunctionType:
    code = function.__code__
    scope = scope_of(function) | _USED_BY_LOOPS | added
    scope["__name__"] = function.__module__
    exec(compile(ast.fix_missing_locations(ast.Module(definitions, [])), code.co_filename, "exec"), scope)
    whole: FunctionType = scope["_whole"]
    whole.__defaults__, whole.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return whole


def _names(tree: ast.AST, use: type) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _statements(text: str, place: ast.AST) -> list[ast.stmt]:
    tree = ast.parse(text)
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree.body


def _definition(name: str, arguments: ast.arguments, body: list[ast.stmt], place: ast.AST) -> ast.stmt:
    """Without defaults and annotations, which would be worked out again."""
    (definition,) = _statements(f"def {name}(): pass", place)
    assert isinstance(definition, ast.FunctionDef)
    definition.args, definition.body = copy.deepcopy(arguments), body
    definition.args.defaults, definition.args.kw_defaults = [], [None] * len(arguments.kwonlyargs)
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return definition


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), value)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, builtins: set[str], bound: set[str]) -> None:
        self.helpers: list[ast.stmt] = []
        self._builtins, self._bound = builtins, bound

    def visit_Call(self, call: ast.Call) -> ast.AST:
        self.generic_visit(call)
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        if name not in self._builtins or len(call.args) != 1 or given.keys() - _KEYWORDS.get(name, set()):
            return call
        source = call.args[0]
        # A list is built whole and first, which shows only if that takes random numbers.
        is_pure = not any(getattr(node, "attr", None) == "random" for node in ast.walk(source))
        is_lazy = isinstance(source, ast.GeneratorExp) and name != "len"
        is_list = isinstance(source, ast.ListComp) and (is_pure or name in _NEED_EVERY_ITEM)
        if any(isinstance(node, ast.NamedExpr | ast.Starred) for node in ast.walk(call)):
            return call
        if isinstance(source, ast.GeneratorExp | ast.ListComp) and (is_lazy or is_list):
            if "key" in given and _names(given["key"], ast.Load) & _names(source, ast.Store):
                return call  # in one scope, the key would read the loop's variable
            return self._lift(call, name, source.elt, source.generators, given)
        if name in _NEED_EVERY_ITEM or isinstance(source, ast.ListComp):
            return call
        each = ast.comprehension(ast.Name("_each", ast.Store()), source, [], 0)
        return self._lift(call, name, ast.Name("_each", ast.Load()), [each], given)

    def _lift(
        self,
        call: ast.Call,
        name: str,
        item: ast.expr,
        loops: list[ast.comprehension],
        given: dict[str | None, ast.expr],
    ) -> ast.AST:
        """Adds a helper, and gives the call of it. The helper takes the local names that it reads."""
        before, step, after = _LOOPS[name]
        start = given.get("start", given.get("default", ast.Constant(0)))
        passed = {"_items": loops[0].iter, "_start": start}
        body = [_assign("_item", item), _assign("_key", self._key(given.get("key")))]
        body += _statements(step, call)
        for loop in reversed(loops):
            for test in reversed(loop.ifs):
                body = [ast.copy_location(ast.If(test, body, []), test)]
            items = ast.Name("_items", ast.Load()) if loop is loops[0] else loop.iter
            body = [ast.copy_location(ast.For(loop.target, items, body, []), call)]
        after = after.format("return _start" if "default" in given else "raise ValueError")
        return self._helper([*_statements(before, call), *body, *_statements(after, call)], passed, call)

    def _key(self, key: ast.expr | None) -> ast.expr:
        item = ast.Name("_item", ast.Load())
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
            return self._helper([ast.Return(key.body)], {key.args.args[0].arg: item}, key)
        return item if key is None else ast.copy_location(ast.Call(key, [item], []), key)

    def _helper(self, body: list[ast.stmt], passed: dict[str, ast.expr], place: ast.AST) -> ast.expr:
        whole = ast.Module(body, [])
        targets = [_names(node.target, ast.Store) for node in ast.walk(whole) if isinstance(node, ast.For)]
        read = sorted((_names(whole, ast.Load) & self._bound).difference(passed, *targets))
        passed = passed | {free: ast.Name(free, ast.Load()) for free in read}
        name = f"_loop_{len(self.helpers)}"
        arguments = ast.arguments([], [ast.arg(given) for given in passed], None, [], [], None, [])
        self.helpers.append(_definition(name, arguments, body, place))
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(passed.values()), []), place)
