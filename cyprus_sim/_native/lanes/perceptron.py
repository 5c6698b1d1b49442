"""`perceptron.forward` in lanes. Each lane holds four levels in a word, which one instruction multiplies."""

import functools

import numpy as np

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.byte_products import define_dot, has_vnni
from cyprus_sim._native.lanes.listing import current, operand, write_number
from cyprus_sim._native.lanes.memory import constant_cells
from cyprus_sim._native.lanes.sequences import ParameterArray
from cyprus_sim._native.lanes.values import Number, Scalar, Value, kind_of, vector_of
from cyprus_sim._native.perceptron import BLOCK, IN_A_WORD, MOST_UNITS, TOP_LEVEL
from cyprus_sim._native.processor import lane_count

# The sums of a block of units stay in registers while the inputs go by. `%source` and `%target` swap from
# layer to layer.
_FORWARD = """
define internal {floats} @{name}(ptr %words, {arguments}) noinline #0 {{
entry:
  %one = alloca {ints}, i32 {room}
  %other = alloca {ints}, i32 {room}
  {stores}
  br label %layer
layer:
  %head = phi ptr [%words, %entry], [%next_head, %layer_end]
  %quads = phi i32 [{quads}, %entry], [%next_quads, %layer_end]
  %source = phi ptr [%one, %entry], [%target, %layer_end]
  %target = phi ptr [%other, %entry], [%source, %layer_end]
  %units = load i32, ptr %head
  %is_last = icmp eq i32 %units, 1
  br i1 %is_last, label %last, label %block
block:
  %first = phi i32 [0, %layer], [%next_first, %block]
  call void @block(ptr %head, i32 %first, i32 %quads, ptr %source, ptr %target)
  %next_first = add i32 %first, {block}
  %has_more = icmp slt i32 %next_first, %units
  br i1 %has_more, label %block, label %layer_end
layer_end:
  %rows = add i32 %quads, 2
  %size = mul i32 %rows, %units
  %last_word = getelementptr i32, ptr %head, i32 %size
  %next_head = getelementptr i32, ptr %last_word, i32 1
  %next_quads = lshr i32 %units, 2
  br label %layer
last:
  %output = call {floats} @output(ptr %head, i32 %quads, ptr %source)
  ret {floats} %output
}}"""

# Leaves the values of the units from `%first` on in `%value0`, `%value1`, ...
_UNITS = """
entry:
  %units = load i32, ptr %head
  %after_head = getelementptr i32, ptr %head, i32 1
  %biases = getelementptr i32, ptr %after_head, i32 {first}
  %scales = getelementptr i32, ptr %biases, i32 %units
  %weights = getelementptr i32, ptr %scales, i32 %units
  {before}
  br label %loop
loop:
  %quad = phi i32 [0, %entry], [%next_quad, %loop]
  %row = phi ptr [%weights, %entry], [%next_row, %loop]
  {carried}
  %place = getelementptr {ints}, ptr %source, i32 %quad
  %levels = load {ints}, ptr %place
  {inside}
  %next_quad = add nsw i32 %quad, 1
  %next_row = getelementptr i32, ptr %row, i32 %units
  %has_more = icmp slt i32 %next_quad, %quads
  br i1 %has_more, label %loop, label %end
end:
  {after}"""

_SPREAD_ITEM = """
define internal {ints} @spread_item(ptr %words, i32 %index) alwaysinline #0 {{
  %place = getelementptr i32, ptr %words, i32 %index
  %word = load i32, ptr %place
  %one = insertelement {ints} poison, i32 %word, i32 0
  %all = shufflevector {ints} %one, {ints} poison, {ints} zeroinitializer
  ret {ints} %all
}}"""

_WITH_LEVEL = """
define internal {ints} @with_level({ints} %word, {floats} %value, i32 %shift) alwaysinline #0 {{
  %is_positive = fcmp ogt {floats} %value, zeroinitializer
  %raised = select {mask} %is_positive, {floats} %value, {floats} zeroinitializer
  %is_low = fcmp olt {floats} %raised, splat (float {top}.0)
  %held = select {mask} %is_low, {floats} %raised, {floats} splat (float {top}.0)
  %level = fptosi {floats} %held to {ints}
  %one = insertelement {ints} poison, i32 %shift, i32 0
  %shifts = shufflevector {ints} %one, {ints} poison, {ints} zeroinitializer
  %shifted = shl {ints} %level, %shifts
  %joined = or {ints} %word, %shifted
  ret {ints} %joined
}}"""

_COST = 5000  # in vector instructions, of a typical network


def level(value: Scalar) -> Scalar:
    if kind_of(value) is not float:
        return arith.clamp(arith.whole(value), 0, TOP_LEVEL)
    return arith.truncate(arith.minimum(arith.maximum(0.0, value), float(TOP_LEVEL)), 0, TOP_LEVEL)


def in_words(inputs: tuple[Scalar, ...]) -> tuple[Scalar, ...]:
    return tuple(_word(inputs[start : start + IN_A_WORD]) for start in range(0, len(inputs), IN_A_WORD))


def _word(levels: tuple[Scalar, ...]) -> Scalar:
    shifted = (arith.shift_left(level(value), 8 * place) for place, value in enumerate(levels))
    return functools.reduce(arith.bit_or, shifted)


def forward(inputs: tuple[Scalar, ...], words: Value) -> Scalar:
    ints, floats = vector_of("i32"), vector_of("float")
    quads = in_words(inputs)
    arguments = ", ".join(f"{ints} {operand(quad, int, 32, True)}" for quad in quads)
    name = _define_forward(len(quads))
    instruction = f"call {floats} @{name}(ptr {_address_of(words)}, {arguments})"
    output = write_number(instruction, Number(float, True), _COST)
    return write_number(f"fpext {floats} {output.name} to {output.type}", output)


def _address_of(words: ParameterArray | np.ndarray) -> str:
    if isinstance(words, ParameterArray):
        return words.cells.address
    as_floats = words.view(np.float32)  # since small whole numbers would be kept in fewer bytes
    return constant_cells(as_floats, f"words_{id(words)}").address


def _define_forward(quads: int) -> str:
    """Gives the name of a function of the words of `pack`, and of so many words of levels."""
    types = {"ints": vector_of("i32"), "floats": vector_of("float"), "mask": vector_of("i1")}
    ints = types["ints"]
    block = BLOCK if has_vnni() and lane_count() == 16 else IN_A_WORD  # as many as there are registers for
    stores = (
        f"%place{n} = getelementptr {ints}, ptr %one, i32 {n}\n  store {ints} %quad{n}, ptr %place{n}"
        for n in range(quads)
    )
    name = f"forward_{quads}"
    declarations = current().declarations
    declarations[name] = _FORWARD.format(
        name=name,
        arguments=", ".join(f"{ints} %quad{n}" for n in range(quads)),
        stores="\n  ".join(stores),
        room=MOST_UNITS // IN_A_WORD,
        quads=quads,
        block=block,
        **types,
    )
    declarations["spread_item"] = _SPREAD_ITEM.format(**types)
    declarations["with_level"] = _WITH_LEVEL.format(top=TOP_LEVEL, **types)
    declarations["block"] = _block_function(block)
    declarations["output"] = _output_function()
    define_dot(lane_count())
    return name


def _units(count: int, first: str) -> str:
    ints, floats = vector_of("i32"), vector_of("float")
    dot = f"@dot_{lane_count()}"
    before, carried, inside, after = [], [], [], []
    for n in range(count):
        before.append(f"%bias{n} = call {ints} @spread_item(ptr %biases, i32 {n})")
        carried.append(f"%sum{n} = phi {ints} [%bias{n}, %entry], [%total{n}, %loop]")
        inside += [
            f"%weights{n} = call {ints} @spread_item(ptr %row, i32 {n})",
            f"%total{n} = call {ints} {dot}({ints} %sum{n}, {ints} %levels, {ints} %weights{n})",
        ]
        after += [
            f"%bits{n} = call {ints} @spread_item(ptr %scales, i32 {n})",
            f"%scale{n} = bitcast {ints} %bits{n} to {floats}",
            f"%real{n} = sitofp {ints} %total{n} to {floats}",
            f"%value{n} = fmul {floats} %real{n}, %scale{n}",
        ]
    parts = {"before": before, "carried": carried, "inside": inside, "after": after}
    return _UNITS.format(ints=ints, first=first, **{name: "\n  ".join(part) for name, part in parts.items()})


def _block_function(count: int) -> str:
    """It writes the levels of `count` hidden units."""
    ints, floats = vector_of("i32"), vector_of("float")
    lines = [_units(count, "%first"), "%start = lshr i32 %first, 2"]
    lines.append(f"%written = getelementptr {ints}, ptr %target, i32 %start")
    for n in range(count):
        quad, place = divmod(n, IN_A_WORD)
        word = f"%word{n - 1}" if place else "zeroinitializer"
        arguments = f"{ints} {word}, {floats} %value{n}, i32 {8 * place}"
        lines.append(f"%word{n} = call {ints} @with_level({arguments})")
        if place == IN_A_WORD - 1:
            lines.append(f"%target{quad} = getelementptr {ints}, ptr %written, i32 {quad}")
            lines.append(f"store {ints} %word{n}, ptr %target{quad}")
    head = "void @block(ptr %head, i32 %first, i32 %quads, ptr %source, ptr %target)"
    body = "\n  ".join(lines)
    return f"define internal {head} #0 {{{body}\n  ret void\n}}"


def _output_function() -> str:
    floats = vector_of("float")
    head = f"{floats} @output(ptr %head, i32 %quads, ptr %source)"
    return f"define internal {head} #0 {{{_units(1, '0')}\n  ret {floats} %value0\n}}"
