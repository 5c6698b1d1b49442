"""Compiled loops that may never end look for signals, so that Ctrl-C gets through.

Python runs a signal's handler only when it is asked to. A loop asks about once a second, and if the handler
raises, leaves with that error still set.
"""

import os
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, lowering

TURNS_BETWEEN_LOOKS = 256  # at the clock, which is cheap. Taking Python's lock may not be

_CLOCK = "_time64" if os.name == "nt" else "time"
IS_INTERRUPTED = f"""
@second_of_last_look = linkonce_odr global i64 0
declare i64 @{_CLOCK}(ptr)
declare i32 @PyGILState_Ensure()
declare void @PyGILState_Release(i32)
declare i32 @PyErr_CheckSignals()
declare ptr @PyErr_Occurred()
define linkonce_odr i1 @is_interrupted() noinline cold {{
  %now = call i64 @{_CLOCK}(ptr null)
  %last = load volatile i64, ptr @second_of_last_look
  %is_due = icmp ne i64 %now, %last
  br i1 %is_due, label %look, label %no
look:
  %lock = call i32 @PyGILState_Ensure()
  %earlier = call ptr @PyErr_Occurred()
  %is_clear = icmp eq ptr %earlier, null
  br i1 %is_clear, label %check, label %yes
check:
  %status = call i32 @PyErr_CheckSignals()
  %is_quiet = icmp eq i32 %status, 0
  br i1 %is_quiet, label %quiet, label %yes
quiet:
  store volatile i64 %now, ptr @second_of_last_look
  call void @PyGILState_Release(i32 %lock)
  br label %no
yes:
  call void @PyGILState_Release(i32 %lock)
  ret i1 true
no:
  ret i1 false
}}
"""
_MOST_STACK_BYTES = 2**20


def raised_meanwhile(error: SystemError) -> BaseException:
    """Python wraps an error that is left set by a function that returns."""
    return error.__cause__ or error


class LoweringThatLooks(lowering.Lower):  # type: ignore[misc]
    """For a user's function under Numba. It also raises before endless recursion would crash the process."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.library.add_llvm_module(llvm.parse_assembly(IS_INTERRUPTED.replace("linkonce_odr", "weak_odr")))

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        label = next(label for label, each in self.blocks.items() if each is block)
        if label == self.firstblk:
            self._turns = cgutils.alloca_once_value(self.builder, cgutils.intp_t(0))
            if self.context.enable_nrt:  # only then can it call itself
                self._raise_if(self._is_interrupted())
                self._raise_if(self._is_too_deep())
        if any(target <= label for target in block.terminator.get_targets()):
            self._count_turn()

    def _count_turn(self) -> None:
        builder, word = self.builder, cgutils.intp_t
        turns = builder.add(builder.load(self._turns), word(1))
        builder.store(turns, self._turns)
        is_due = cgutils.is_null(builder, builder.and_(turns, word(TURNS_BETWEEN_LOOKS - 1)))
        with builder.if_then(is_due, likely=False):
            self._raise_if(self._is_interrupted())

    def _is_interrupted(self) -> Any:
        look_type = ir.FunctionType(cgutils.bool_t, [])
        look = cgutils.get_or_insert_function(self.module, look_type, "is_interrupted")
        return self.builder.call(look, [])

    def _is_too_deep(self) -> Any:
        """Measured from the shallowest call. One that is far from that is on another thread's stack."""
        builder, word = self.builder, cgutils.intp_t
        top = cgutils.add_global_variable(self.module, word, self.module.get_unique_name("top_of_stack"))
        top.linkage, top.initializer = "internal", word(0)
        here = builder.ptrtoint(cgutils.alloca_once(builder, word), word)
        depth = builder.sub(builder.load(top), here)
        is_afresh = builder.icmp_unsigned(">", depth, word(2 * _MOST_STACK_BYTES))
        builder.store(builder.select(is_afresh, here, builder.load(top)), top)
        is_too_deep = builder.icmp_unsigned(">", depth, word(_MOST_STACK_BYTES))
        return builder.and_(builder.not_(is_afresh), is_too_deep)

    def _raise_if(self, condition: Any) -> None:
        with self.builder.if_then(condition, likely=False):
            self.call_conv.return_user_exc(self.builder, RuntimeError, ())
