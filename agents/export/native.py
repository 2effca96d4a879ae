"""A kit for C: the core as a library for each target. Zig, from the extra `native`, links them all on any machine."""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from kortspill.agents.export.entries import entries_of
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.recording import Report
from kortspill.common.errors import KortspillError, unknown
from kortspill.envs.jit.cache import Cache
from kortspill.envs.jit.targets import Machine, data_object, object_of

SOURCES, HEADER, SHIM = Path(__file__).with_name("c"), "kortspill.h", "kortspill.c"
OBJECTS = "shim.o", "core.o", "data.o"
LINKER = "ziglang"
LONGEST_REASON = 300

# What the library may ask of a system whose own libraries Zig lacks. Zig's runtime has the rest, such as memcpy.
HEAP = ["malloc", "realloc", "free"]
MATH = [
    name + width
    for name in (
        *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cosh", "expm1", "hypot"),
        *("ldexp", "llrint", "log1p", "nearbyint", "pow", "rint", "sinh", "tanh"),
    )
    for width in ("", "f")
]


class Target(NamedTuple):
    machine: Machine
    # Zig's name for it. A number is the oldest version of the system that the library runs on.
    zig: str


TARGETS = {
    "linux-x64": Target(Machine("x86_64-unknown-linux-gnu"), "x86_64-linux-gnu.2.17"),
    "linux-arm64": Target(Machine("aarch64-unknown-linux-gnu"), "aarch64-linux-gnu.2.17"),
    "windows-x64": Target(Machine("x86_64-pc-windows-gnu"), "x86_64-windows-gnu"),
    "windows-arm64": Target(Machine("aarch64-pc-windows-gnu"), "aarch64-windows-gnu"),
    "macos-x64": Target(Machine("x86_64-apple-macosx10.15"), "x86_64-macos.10.15"),
    "macos-arm64": Target(Machine("arm64-apple-macosx11.0"), "aarch64-macos.11.0"),
    "android-arm64": Target(Machine("aarch64-unknown-linux-android21"), "aarch64-linux-android"),
    "android-arm": Target(Machine("armv7-unknown-linux-androideabi21", "+neon"), "arm-linux-androideabi"),
    "android-x64": Target(Machine("x86_64-unknown-linux-android21"), "x86_64-linux-android"),
    "ios-arm64": Target(Machine("arm64-apple-ios13.0"), "aarch64-ios.13.0"),
    "ios-simulator": Target(Machine("arm64-apple-ios14.0-simulator"), "aarch64-ios.14.0-simulator"),
}
SPELLINGS = {
    "x86_64": "x64",
    "x86-64": "x64",
    "amd64": "x64",
    "aarch64": "arm64",
    "arm64-v8a": "arm64",
    "armeabi-v7a": "arm",
    "armv7": "arm",
    "darwin": "macos",
    "win": "windows",
}


def targets_named(names: Iterable[str]) -> list[str]:
    """Each target once. A name is a target, a system for all of its targets, or `host`."""
    targets = list(dict.fromkeys(target for name in names for target in _meant_by(name)))
    if targets and not find_spec(LINKER):
        raise KortspillError(
            "A C library needs a linker. Install kortspill with the extra kortspill[native], "
            "as `pip install '.[native]'` does in its folder."
        )
    return targets


def _meant_by(name: str) -> list[str]:
    plain = _plain(str(name))
    if plain == "host":
        if (host := _host()) not in TARGETS:
            raise KortspillError(f"There is no C library for this machine, {host}. Choose from: {', '.join(TARGETS)}.")
        return [host]
    if found := [target for target in TARGETS if plain in (target, _system(target))]:
        return found
    raise KortspillError(unknown("native target", name, ["host", *dict.fromkeys(map(_system, TARGETS)), *TARGETS]))


def _plain(name: str) -> str:
    return "-".join(SPELLINGS.get(part, part) for part in name.casefold().split("-", 1))


def _system(target: str) -> str:
    return target.partition("-")[0]


def _host() -> str:
    """What this Python can load. On Windows `platform.machine` names the processor even under emulation."""
    return _plain(sysconfig.get_platform() if os.name == "nt" else f"{platform.system()}-{platform.machine()}")


def native_files(kit: Kit, data: bytes, targets: list[str], report: Report) -> dict[str, bytes]:
    files = {f"native/{HEADER}": (SOURCES / HEADER).read_bytes()} if targets else {}
    for number, name in enumerate(targets):
        report(0.5 + 0.1 * number / len(targets), f"making the library for {name}")
        machine = TARGETS[name].machine
        core = object_of(entries_of(kit.game), machine, lambda stage: None)
        libraries = _libraries(name, core, data_object("kortspill_data", data, machine))
        files |= {f"native/{name}/{file}": content for file, content in libraries.items()}
    return files


def _libraries(target: str, core: bytes, data: bytes) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="kortspill-") as folder:
        zig = _Zig(target, Path(folder))
        for name, content in {"core.o": core, "data.o": data}.items():
            (zig.folder / name).write_bytes(content)
        for name in (HEADER, SHIM):
            (zig.folder / name).write_bytes((SOURCES / name).read_bytes())
        zig.build("build-obj", "shim.o", "-cflags", "-ffreestanding", "--", SHIM)
        return {name: (zig.folder / name).read_bytes() for name in _LINKS[_system(target)](zig)}


class _Zig:
    """Works in one folder with relative names, so that no path of this machine gets into a library."""

    def __init__(self, target: str, folder: Path) -> None:
        self.target, self.folder = target, folder
        # Only Zig's own runtime is kept, which takes seconds to compile for each target.
        caches = {"ZIG_GLOBAL_CACHE_DIR": (Cache().writable or folder) / "zig", "ZIG_LOCAL_CACHE_DIR": folder / "local"}
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("ZIG_")}
        self._environment |= {name: str(path.absolute()) for name, path in caches.items()}

    def run(self, *arguments: str) -> None:
        command = [sys.executable, "-m", LINKER, *arguments]
        outcome = subprocess.run(
            command, cwd=self.folder, env=self._environment, capture_output=True, text=True, errors="replace"
        )
        if outcome.returncode:
            lines = outcome.stderr.strip().splitlines() or [f"It ended with status {outcome.returncode}"]
            reason = next((line for line in lines if "error" in line.casefold()), lines[-1]).strip()[:LONGEST_REASON]
            raise KortspillError(f"Zig could not make the library for {self.target}: {reason}")

    def build(self, command: str, file: str, *arguments: str) -> None:
        options = "-target", TARGETS[self.target].zig, "-OReleaseFast", "-fstrip", "-fPIC", "--name", "kortspill"
        self.run(command, *options, f"-femit-bin={file}", *arguments)

    def link(self, file: str, *arguments: str) -> None:
        self.build("build-lib", file, "-dynamic", *arguments)

    def write(self, file: str, lines: Iterable[str]) -> str:
        (self.folder / file).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return file


def _link_elf(zig: _Zig, *arguments: str) -> list[str]:
    name = "libkortspill.so"
    zig.link(name, *OBJECTS, f"-fsoname={name}", "-z", "defs", *arguments)
    return [name]


def _link_linux(zig: _Zig) -> list[str]:
    return _link_elf(zig, "-lc")


def _link_android(zig: _Zig) -> list[str]:
    """Android looks for a function only in the libraries that are named as needed, so stubs stand in for those."""
    for part, functions in {"c": HEAP, "m": MATH}.items():
        source = zig.write("stub.c", (f"void {function}(void) {{}}" for function in functions))
        zig.link(f"{part}.so", f"-fsoname=lib{part}.so", "-fno-compiler-rt", "-cflags", "-ffreestanding", "--", source)
    return _link_elf(zig, "c.so", "m.so", "-z", "max-page-size=16384", "-z", "common-page-size=16384")


def _link_windows(zig: _Zig) -> list[str]:
    """Straight against the system's C library, since Zig would take minutes to compile MinGW's start-up code."""
    machine = "arm64" if zig.target.endswith("arm64") else "i386:x86-64"
    for part, functions in {"heap": HEAP, "math": MATH}.items():
        # Windows has hypotf by another name, and no ldexpf.
        names = ("hypotf == _hypotf" if name == "hypotf" else name for name in functions if name != "ldexpf")
        listed = zig.write(f"{part}.def", [f"LIBRARY api-ms-win-crt-{part}-l1-1-0.dll", "EXPORTS", *names])
        zig.run("dlltool", "-m", machine, "-d", listed, "-l", f"{part}.lib")
    zig.link("kortspill.dll", *OBJECTS, "heap.lib", "math.lib", "-fno-entry", "-femit-implib=kortspill.lib")
    return ["kortspill.dll", "kortspill.lib"]


def _link_macos(zig: _Zig) -> list[str]:
    name = "libkortspill.dylib"
    # The padding lets a packager change the install name, and sign.
    zig.link(name, *OBJECTS, "-lc", "-install_name", f"@rpath/{name}", "-headerpad_max_install_names")
    return [name]


def _link_ios(zig: _Zig) -> list[str]:
    zig.run("ar", "rcsD", "--format=darwin", name := "libkortspill.a", *OBJECTS)
    return [name]


_LINKS: dict[str, Callable[[_Zig], list[str]]] = {
    "linux": _link_linux,
    "windows": _link_windows,
    "macos": _link_macos,
    "android": _link_android,
    "ios": _link_ios,
}
