"""Portable entries as one object file for a target. WebAssembly needs no linker beyond that."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from llvmlite import ir

from kortspill.envs.jit.cache import Cache
from kortspill.envs.jit.fingerprint import fingerprint
from kortspill.envs.jit.portable import Entry, hide_all_but

WASM_HEADER_BYTES, CUSTOM_SECTION, IMPORT_SECTION = 8, 0, 2
# A module's name, a name with its length, and the 0 of a function.
IMPORTED_FUNCTION = re.compile(rb"\x03env.(\w+)\x00", re.DOTALL)
DATA_ALIGNMENT = 64
# What Python would make an exception of. No host reads it, and it has the path of the rule's source.
EXCEPTION = re.compile(r"^(@\.const\.picklebuf\.\S+ = internal constant) .*", re.MULTILINE)


class Machine(NamedTuple):
    triple: str
    features: str = ""

    def create(self) -> Any:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        target = llvm.Target.from_triple(self.triple)
        relocation = "static" if self == WEBASSEMBLY else "pic"
        return target.create_target_machine(features=self.features, opt=2, reloc=relocation, codemodel="default")


# Node 18, Chrome 91, Firefox 89 and Safari 16.4 have these, and LLVM's defaults.
WEBASSEMBLY = Machine("wasm32-unknown-unknown", "+simd128,-call-indirect-overlong,-reference-types")


def object_of(entries: Sequence[Entry], machine: Machine, report: Callable[[int], None]) -> bytes:
    """Only the first entry can be called from outside, and a native library that holds it does not export it.

    `report` is told of each entry that is begun, and of the linking.
    """
    cache = Cache()
    digest = fingerprint(*(entry.digest for entry in entries), machine, _link.__code__, llvm.llvm_version_info)
    if not (code := cache.read(digest)):
        bitcodes = []
        for number, entry in enumerate(entries):
            report(number)
            bitcodes.append(entry.bitcode())
        report(len(entries))
        cache.write(digest, code := _link(bitcodes, entries[0].name, machine))
    return code


def _link(bitcodes: list[bytes], name: str, machine: Machine) -> bytes:
    # Numba may be using the global context in another thread.
    context, target = llvm.create_context(), machine.create()
    module, *others = (llvm.parse_bitcode(bitcode, context) for bitcode in bitcodes)
    for one in (module, *others):
        one.triple, one.data_layout = target.triple, str(target.target_data)
    for other in others:
        module.link_in(other)
    hide_all_but(module, name)
    if machine != WEBASSEMBLY:
        module.get_function(name).visibility = "hidden"
    source = EXCEPTION.sub(r"\1 { ptr, i32, ptr, ptr, i32 } zeroinitializer", str(module))
    if machine == WEBASSEMBLY:
        head = str(module.get_function(name)).partition("{")[0].rpartition(")")[0] + ")"
        source = source.replace(head, f'{head} "wasm-export-name"="{name}"')
    module = llvm.parse_assembly(source, context)
    builder = llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options(speed_level=2))
    builder.getModulePassManager().run(module, builder)
    code: bytes = target.emit_object(module)
    return code


def data_object(name: str, data: bytes, machine: Machine) -> bytes:
    """An object file with one constant, which a library that holds it does not export."""
    target, module = machine.create(), ir.Module()
    module.triple, module.data_layout = target.triple, str(target.target_data)
    value = ir.Constant(ir.ArrayType(ir.IntType(8), len(data)), bytearray(data))
    constant = ir.GlobalVariable(module, value.type, name)
    constant.initializer, constant.global_constant, constant.align = value, True, DATA_ALIGNMENT
    parsed = llvm.parse_assembly(str(module), llvm.create_context())
    parsed.get_global_variable(name).visibility = "hidden"
    code: bytes = target.emit_object(parsed)
    return code


def wasm_module(code: bytes, name: str, data: bytes) -> bytes:
    """The object file without its notes to a linker, and with `data` as a custom section of this name."""
    kept = (_section(kind, body) for kind, body in _sections(code) if kind != CUSTOM_SECTION)
    own = _section(CUSTOM_SECTION, _leb128(len(name)) + name.encode() + data)
    return b"".join((code[:WASM_HEADER_BYTES], *kept, own))


def wasm_imports(code: bytes) -> list[str]:
    """The functions that it calls and does not hold, such as exp."""
    return [name.decode() for name in IMPORTED_FUNCTION.findall(dict(_sections(code))[IMPORT_SECTION])]


def _sections(code: bytes) -> Iterator[tuple[int, bytes]]:
    at = WASM_HEADER_BYTES
    while at < len(code):
        start = next(place for place in range(at + 1, len(code)) if code[place] < 0x80) + 1
        size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(code[at + 1 : start]))
        yield code[at], code[start : start + size]
        at = start + size


def _section(kind: int, body: bytes) -> bytes:
    return bytes([kind]) + _leb128(len(body)) + body


def _leb128(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _leb128(number >> 7)
