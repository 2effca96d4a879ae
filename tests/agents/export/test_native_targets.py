"""The libraries for other machines. KORTSPILL_ALL_TARGETS=1 builds them all, and runs those that have an emulator."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

import kortspill
from kortspill.agents.export import native
from kortspill.agents.export.native import TARGETS, targets_named
from tests.support.native import FUNCTIONS, REPLAY, Call, Table, compile_for_host, kit_for, replay, run, tool
from tests.support.tools import ROOT

pytestmark = pytest.mark.slow

ALL = bool(os.environ.get("KORTSPILL_ALL_TARGETS"))
ONE_FOR_EACH_SYSTEM = "linux-x64", "windows-x64", "macos-arm64", "android-arm64", "ios-arm64"
FORMATS = {
    "linux-x64": "elf64-x86-64",
    "linux-arm64": "elf64-littleaarch64",
    "windows-x64": "coff-x86-64",
    "windows-arm64": "coff-arm64",
    "macos-x64": "mach-o 64-bit x86-64",
    "macos-arm64": "mach-o arm64",
    "android-arm64": "elf64-littleaarch64",
    "android-arm": "elf32-littlearm",
    "android-x64": "elf64-x86-64",
    "ios-arm64": "mach-o arm64",
    "ios-simulator": "mach-o arm64",
}
FILES = {
    "linux": ["libkortspill.so"],
    "windows": ["kortspill.dll", "kortspill.lib"],
    "macos": ["libkortspill.dylib"],
    "android": ["libkortspill.so"],
    "ios": ["libkortspill.a"],
}
# Zig's name for a machine that can load the library, the emulator, and the folder of its C library.
EMULATED = {
    "linux-arm64": ("aarch64-linux-gnu", "qemu-aarch64", "/usr/aarch64-linux-gnu"),
    "android-arm64": ("aarch64-linux-gnu", "qemu-aarch64", "/usr/aarch64-linux-gnu"),
    "android-arm": ("arm-linux-gnueabi", "qemu-arm", "/usr/arm-linux-gnueabi"),
    "android-x64": ("x86_64-linux-gnu", "qemu-x86_64", "/"),
    "windows-x64": ("x86_64-windows-gnu", "wine", "/"),
}
PUBLIC = {f"kortspill_{name}" for name in FUNCTIONS}


def folder_of(target):
    return kit_for("host" if [target] == targets_named(["host"]) else target) / "native" / target


@pytest.mark.parametrize(
    ("names", "targets"),
    [
        ([], []),
        (["android"], ["android-arm64", "android-arm", "android-x64"]),
        (["Linux-x86_64", "windows-AMD64", "macos-aarch64"], ["linux-x64", "windows-x64", "macos-arm64"]),
        (["android-arm64-v8a", "android-armeabi-v7a"], ["android-arm64", "android-arm"]),
        (["linux-arm64", "linux", "linux"], ["linux-arm64", "linux-x64"]),
    ],
)
def test_names(names, targets):
    assert targets_named(names) == targets


@pytest.mark.parametrize("name", ["andriod", "linux-", "ios-x64", "", None])
def test_an_unknown_target_is_refused_with_the_choices(name, tmp_path):
    with pytest.raises(kortspill.KortspillError, match=r"Unknown native target .* Choose from: host, linux, "):
        kortspill.export("hard", tmp_path, game="uno", native=[name])
    assert not any(tmp_path.iterdir())


def test_a_host_with_no_library(monkeypatch):
    monkeypatch.setattr(native, "_host", lambda: "linux-riscv64")
    with pytest.raises(kortspill.KortspillError, match="no C library for this machine, linux-riscv64"):
        targets_named(["host"])


def test_a_missing_linker_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ziglang", None)
    assert targets_named([]) == []
    with pytest.raises(kortspill.KortspillError, match=r"kortspill\[native\]"):
        targets_named(["host"])


def test_a_failed_link_is_one_line_and_leaves_no_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(native, "OBJECTS", ("shim.o", "core.o"))
    with pytest.raises(kortspill.KortspillError, match=r"\AZig could not make the library for .*kortspill_data\Z"):
        kortspill.export("expert", tmp_path / "kit", game="uno", native="host")
    assert not any(tmp_path.iterdir())


def test_the_header_has_these_functions_and_is_also_cpp():
    header = kit_for("host") / "native" / "kortspill.h"
    assert set(re.findall(r"(kortspill_\w+)\(", header.read_text())) == PUBLIC
    run(tool("c++"), "-fsyntax-only", "-Wall", "-Werror", "-pedantic", "-xc++", header)


@pytest.mark.parametrize("target", TARGETS if ALL else ONE_FOR_EACH_SYSTEM)
def test_a_library_has_what_its_system_asks_for(target):
    objdump, system, folder = tool("llvm-objdump"), target.partition("-")[0], folder_of(target)
    assert sorted(path.name for path in folder.iterdir()) == FILES[system]
    path = folder / FILES[system][0]
    headers = run(objdump, "--private-headers", path)
    assert set(re.findall(r"file format (.*)", headers)) == {FORMATS[target]}
    for private in (ROOT, "site-packages", folder.parents[2]):
        assert str(private).encode() + b"/" not in path.read_bytes()
    if system == "windows":
        assert set(re.findall(r"0x\w+  (\w+)", headers.partition("Export Table")[2])) == PUBLIC
        assert all(name.startswith("api-ms-win-crt-") for name in re.findall(r"DLL Name: (.*)", headers))
    elif system in ("macos", "ios"):
        exported = set(
            re.findall(
                r"\w\) external (?:\[no dead strip\] )?_(\w+)", run(tool("llvm-nm"), "--defined-only", "-m", path)
            )
        )
        # Zig adds these two to each library.
        assert exported - {"__dso_handle", "_mh_dylib_header"} == PUBLIC
        assert set(re.findall(r"minos (.*)", headers)) == {re.search(r"\d+\.\d+", TARGETS[target].zig)[0]}
        assert system == "ios" or "@rpath/libkortspill.dylib" in headers
        assert target != "macos-arm64" or "LC_CODE_SIGNATURE" in headers
    else:
        assert set(run(tool("llvm-nm"), "--dynamic", "--defined-only", "-j", path).split()) == PUBLIC
        needed = set(re.findall(r"(?:NEEDED|SONAME) +(.*)", headers))
        imported = set(run(tool("llvm-nm"), "--dynamic", "--undefined-only", "-j", path).split())
        on_android = {"libc.so", "libm.so"} if imported - {"malloc", "realloc", "free"} else {"libc.so"}
        own = on_android if system == "android" else {"libc.so.6", "libm.so.6"}
        assert needed == {"libkortspill.so", *own}
        assert "TEXTREL" not in headers
        assert all(int(minor) <= 17 for minor in re.findall(r"GLIBC_2\.(\d+)", headers))
        assert system == "linux" or set(re.findall(r"LOAD .* align (.*)", headers)) == {"2**14"}


def whole_games():
    yield Call("about")
    for seed in range(6):
        options = {"players": 2 + seed, "rules": {"jump_in": seed > 2, "stacking": True}, "seed": 2**64 - 1 - seed}
        table = Table(**options).advance(10)
        yield from (Call("deal", json.dumps(options).encode()), Call("save"), Call("restore", table.save().encode()))
        while table.actor >= 0:
            bot = table.about()["bots"][-1 - seed % 4]
            yield from (Call("view", seat=table.actor), Call("bot", bot.encode(), since=-1))
            table.advance(1, bot)
        yield from (Call("events"), Call("payoffs"), Call("save"), Call("view", seat=9), Call("deal", b"{"))


@pytest.mark.parametrize("target", EMULATED if ALL else [])
def test_an_emulated_library_plays_as_this_machines_does(target, tmp_path):
    machine, emulator, root = EMULATED[target]
    emulator, folder = tool(emulator, in_ci=False), folder_of(target)
    if not Path(root).exists():
        pytest.skip(f"There is no C library in {root}")
    calls = list(whole_games())
    expected = replay([compile_for_host(REPLAY, tmp_path / "host")], calls, tmp_path)
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    cc = sys.executable, "-m", "ziglang", "cc", "-target", machine, "-O2", "-s"
    library = FILES[target.partition("-")[0]][-1]
    run(*cc, REPLAY, f"-I{folder.parent}", library, "-o", "replay.exe", cwd=tmp_path)
    if target.startswith("android"):
        # Android's own C library is not at hand, so glibc answers to its names.
        for name in ("libc.so", "libm.so"):
            (found,) = Path(root).glob(f"lib/x86_64-linux-gnu/{name}.6" if root == "/" else f"lib/{name}.6")
            (tmp_path / name).symlink_to(found)
    settings = {"QEMU_LD_PREFIX": root, "QEMU_SET_ENV": "LD_LIBRARY_PATH=.", "WINEPREFIX": str(tmp_path / "wine")}
    # Wine would offer to download .NET and a browser engine.
    settings["WINEDLLOVERRIDES"] = "mscoree,mshtml="
    assert replay([emulator, "replay.exe"], calls, tmp_path, env=os.environ | settings) == expected
