"""A function's blocks and the jumps between them, read from its bytecode by Numba's front end."""

import dis
import inspect
from collections import defaultdict
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from numba.core import analysis, compiler, ir

from cyprus_sim._native.lanes.values import NotInLanesError

RETURN = -1  # the label that a `return` jumps to
RESULT = "$result"  # the variable that it sets


@dataclass(frozen=True)
class Loop:
    assigned: set[str]  # the variables that its body sets
    cursor: str | None  # the variable that a `for` steps
    followers: list[int]  # the blocks outside it that only it leads to, in an order in which they can run


@dataclass(frozen=True)
class Flow:
    start: int
    blocks: dict[int, list[Any]]  # statements, the jump last
    live: dict[int, set[str]]  # the variables that may be read from a block's start on
    followers: dict[int, list[int]]  # the children in the dominator tree that are in the same loops
    loops: dict[int, Loop]  # by first block

    @property
    def raises(self) -> bool:
        return any(is_raise(block[-1]) for block in self.blocks.values())


def is_raise(jump: Any) -> bool:
    return isinstance(jump, ir.Raise | ir.StaticRaise)


def flow_of(function: FunctionType) -> Flow:
    blocks = _blocks_of(function)
    _merge_split_heads(blocks)
    cursors = {label: _take_item_in_body(block, blocks) for label, block in blocks.items()}
    graph = analysis.compute_cfg_from_blocks(blocks)
    uses = analysis.compute_use_defs(blocks)
    bodies = {header: loop.body for header, loop in graph.loops().items()}
    followers, after_loop = defaultdict(list), defaultdict(list)
    for label in _reverse_postorder(graph)[1:]:
        dominator = graph.immediate_dominators()[label]
        left = [header for header, body in bodies.items() if dominator in body and label not in body]
        if left:
            after_loop[max(left, key=lambda header: len(bodies[header]))].append(label)
        else:
            followers[dominator].append(label)
    loops = {}
    for header, body in bodies.items():
        assigned = {line.target.name for label in body for line in blocks[label].find_insts(ir.Assign)}
        if cursor := cursors[header]:
            assigned.add(cursor)
        loops[header] = Loop(assigned, cursor, after_loop[header])
    live = analysis.compute_live_map(graph, blocks, uses.usemap, uses.defmap) | {RETURN: {RESULT}}
    return Flow(min(blocks), {label: block.body for label, block in blocks.items()}, live, followers, loops)


def _blocks_of(function: FunctionType) -> dict[int, Any]:
    code = function.__code__
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        raise NotInLanesError("is a generator, or takes any number of arguments")
    if any(step.opname == "PUSH_EXC_INFO" for step in dis.get_instructions(code)):
        raise NotInLanesError("has a try or a with")
    has_inner_functions = any(isinstance(constant, CodeType) for constant in code.co_consts)
    try:
        return dict(compiler.run_frontend(function, inline_closures=has_inner_functions).blocks)
    except Exception as error:
        raise NotInLanesError("has a statement that cannot be compiled") from error


def _merge_split_heads(blocks: dict[int, Any]) -> None:
    """A `for` with a long body starts with a block that only jumps to its head. The head takes its place."""
    for label, block in list(blocks.items()):
        jump = block.body[0]
        if isinstance(jump, ir.Jump) and any(blocks[jump.target].find_exprs("iternext")):
            ways_in = sum(jump.target in other.terminator.get_targets() for other in blocks.values())
            if ways_in == 1:
                blocks[label] = blocks.pop(jump.target)


def _take_item_in_body(block: Any, blocks: dict[int, Any]) -> str | None:
    """The cursor of a `for`, whose head now only asks whether there is more. Its body takes the item."""
    steps = {getattr(getattr(line, "value", None), "op", None): line for line in block.body}
    if "iternext" not in steps:
        return None
    cursor, taking = steps["iternext"].value.value, steps.get("pair_first")
    if taking is None:
        taking = ir.Assign(cursor, ir.Var(block.scope, "$unused", block.loc), block.loc)
    taking.value = ir.Expr(op="take_item", loc=taking.loc, value=cursor)
    sources = {taking.target.name, cursor.name}
    copies = [line for line in block.body if isinstance(getattr(line, "value", None), ir.Var)]
    moved = [taking, *(line for line in copies if line.value.name in sources)]
    block.body = [line for line in block.body if not any(line is other for other in moved)]
    blocks[block.terminator.truebr].body[:0] = moved
    return str(cursor.name)


def _reverse_postorder(graph: Any) -> list[int]:
    """Each block comes after all that lead to it, except by a jump back to a loop's start."""
    seen, finished = set(), []

    def visit(label: int) -> None:
        seen.add(label)
        for target in sorted((target for target, _ in graph.successors(label)), reverse=True):
            if target not in seen:
                visit(target)
        finished.append(label)

    visit(graph.entry_point())
    return finished[::-1]
