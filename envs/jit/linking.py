"""Optimise each kernel once, as a whole program.

Numba would optimise each rule and make machine code of it, and do both again inside each of its callers. Nothing runs a
rule's own machine code, so here a rule stays LLVM code until a kernel is linked.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core import config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import infer_global, make_overload_template

NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
NARROW = types.int8, types.int16, types.int32


class _Library(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Only put the variables in registers, which makes the code several times smaller."""
        module.data_layout = self._codegen._data_layout
        # For a kit, whose target may have other sizes than this machine.
        if config.OPT == 0:  # type: ignore[attr-defined]  # Numba sets it at run time
            return
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())


class _RuleLibrary(_Library):
    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to put the address of the rule's Python objects."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _get_module_for_linking(self) -> Any:
        """The rule with all that it calls. A caller that is not a rule asks for this."""
        libraries = [self]
        for library in libraries:
            if isinstance(library, _RuleLibrary):
                libraries += [one for one in dict.fromkeys(library._linking_libraries) if one not in libraries]
        module = self._final_module.clone()
        # What Numba has finished is linked only where it is called, and so comes last.
        for library in sorted(libraries[1:], key=lambda library: not isinstance(library, _RuleLibrary)):
            is_rule = isinstance(library, _RuleLibrary)
            module.link_in(library._final_module if is_rule else library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = llvm.Linkage.linkonce_odr
        return module


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        # LLVM then knows all the calls of a rule, and drops the arguments that it does not read.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        # Loops over cards and seats are too short for several vectors at a time.
        tuning.loop_vectorization, tuning.loop_interleaving, tuning.slp_vectorization = True, False, False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _compiler_with(library: type[_Library]) -> type[Compiler]:
    class OwnCompiler(Compiler):
        def define_pipelines(self) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
            self.state.library.enable_object_caching()
            return super().define_pipelines()  # type: ignore[no-untyped-call]

    return OwnCompiler


_RuleCompiler, KernelCompiler = _compiler_with(_RuleLibrary), _compiler_with(_KernelLibrary)


def register_rule(function: Callable[..., Any], compiled: Callable[..., Any], options: dict[str, Any]) -> None:
    """As `numba.extending.overload`, which would compile it anew for each size of integer and each kind of caller."""
    options = {"forceinline": False, **options, **NO_WRAPPERS, "pipeline_class": _RuleCompiler}
    overloaded: Any = make_overload_template(function, lambda *args, **kwargs: compiled, options, False, "never")

    class Template(overloaded):  # type: ignore[misc]  # Numba makes its base at run time
        def _get_impl(self, args: Any, kws: Any) -> Any:
            args, caller = tuple(types.int64 if kind in NARROW else kind for kind in args), ConfigStack.top_or_none()
            key = args, tuple(kws.items()), frozenset(caller.fastmath.flags if caller and caller.fastmath else ())
            return self._impl_cache.get(key) or self._build_impl(key, args, kws)

    infer_global(function, types.Function(Template))
