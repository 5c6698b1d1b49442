"""A quicker compiler for functions that only ever run as parts of others.

Numba optimises every function and turns it into machine code, and then does so again inside each
caller. For a part, the outermost caller's work is all that counts, so the rest is left out.
"""

import functools
from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler, lowering
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering


class _PartLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """A part has no environment, so it cannot make Python objects, as `print` does."""
        return SimpleNamespace(set_env=lambda *_: None)


@functools.cache
def pipeline_class(*attributes: str, base: type = lowering.Lower, is_part: bool = True) -> type:
    """A compiler that writes each block with `base`, and gives each function these LLVM attributes."""

    class Lower(base):  # type: ignore[misc]
        def setup_function(self, description: Any) -> None:
            super().setup_function(description)
            for attribute in attributes:
                self.function.attributes.add(attribute)

    class Lowering(NativeLowering):  # type: ignore[misc]
        _name = "_".join(["cyprus_sim_part" if is_part else "cyprus_sim_whole", base.__name__, *attributes])
        lowering_class = Lower

        def run_pass(self, state: Any) -> Any:
            if is_part:
                state.library = _PartLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
            return super().run_pass(state)

    class Compiler(compiler.CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            pipeline.passes = [
                (Lowering if step is NativeLowering else step, text) for step, text in pipeline.passes
            ]
            pipeline.finalize()
            return [pipeline]

    register_pass(mutates_CFG=True, analysis_only=False)(Lowering)
    return Compiler
