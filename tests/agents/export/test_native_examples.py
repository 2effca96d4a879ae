"""Each example plays the same whole game, and reports an error."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support.native import Table, compile_for_host, host_folder, run, tool
from tests.support.tools import ROOT

pytestmark = pytest.mark.slow

SEED = 7


def build_c(folder):
    return [compile_for_host(folder / "play.c", folder / "play"), "{}"]


def build_csharp(folder):
    run(tool("mcs"), "-langversion:7", "-warnaserror", "Play.cs", "Kortspill.cs", cwd=folder)
    # As Unity compiles it for an iPhone.
    run(tool("mcs"), "-define:UNITY_IOS", "-target:library", "Kortspill.cs", cwd=folder)
    assert b"__Internal" in (folder / "Kortspill.dll").read_bytes()
    (folder / "Kortspill.dll").unlink()
    return [tool("mono"), "Play.exe", "{}"]


def build_dart(folder):
    return [tool("dart", in_ci=False), "play.dart", "{}"]


def build_godot(folder):
    godot, options = tool("godot3-server", in_ci=False), ("-shared", "-fPIC", f"-I{host_folder().parent}", "-L.")
    shutil.copy(host_folder() / "libkortspill.so", folder)
    run(tool("cc"), *options, "bridge.c", "-lkortspill", "-Wl,-rpath,$ORIGIN", "-o", "libbridge.so", cwd=folder)
    return [godot, "--script", "play.gd", "--seed={}"]


@pytest.mark.parametrize("build", [build_c, build_csharp, build_dart, build_godot])
def test_an_example(build, tmp_path):
    language = build.__name__.removeprefix("build_")
    folder = shutil.copytree(ROOT / "examples" / "native" / language, tmp_path / language)
    *command, seed = build(folder)
    paths = dict.fromkeys(["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"], str(host_folder()))
    options = {"cwd": folder, "env": os.environ | paths | {"HOME": str(tmp_path)}}
    lines = run(*command, seed.format(SEED), **options).splitlines()

    def shown(label):
        return [json.loads(line.removeprefix(label)) for line in lines if line.startswith(label)]

    table, views = Table(seed=SEED), []
    while table.actor >= 0:
        if table.actor == 0:
            views.append(table.view(0))
        table.play(views[-1]["legal"][0] if table.actor == 0 else table.bot_move("hard", -1))
    assert shown("Your view: ") == views
    assert shown("Event: ") == table.events(0, 0)
    assert shown("Payoffs: ") == [pytest.approx(table.payoffs(), abs=1e-6)]

    refused = subprocess.run([*command, seed.format(-1)], capture_output=True, text=True, timeout=120, **options)
    assert refused.returncode == 1
    assert "The seed must be a whole number" in refused.stderr
