"""Tools that some tests need beside Python. Without one the test is skipped, but in CI it fails."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
V1 = ROOT / "tests" / "formats" / "v1"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def _missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def node(*packages):
    """The path of Node, which can import these packages of package.json from a script in this repository."""
    path = shutil.which("node") or _missing("Node is not installed, so JavaScript cannot be run")
    for package in packages:
        if not (ROOT / "node_modules" / package).is_dir():
            _missing(f"{package} is not installed: run `npm ci`")
    return path


def run_node(script, question, *arguments, packages=()):
    """The JSON that a script prints, given JSON."""
    # Optimising onnxruntime's WebAssembly takes longer than the test.
    command = [node(*packages), "--no-wasm-tier-up", "--no-wasm-dynamic-tiering", script, *arguments]
    outcome = subprocess.run(command, input=json.dumps(question), capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    return json.loads(outcome.stdout)


def check_types(script):
    """Of a TypeScript module and what it imports."""
    compiler = [node("typescript"), ROOT / "node_modules/typescript/bin/tsc", "--noEmit", "--strict"]
    command = [*compiler, "--module", "nodenext", "--lib", "es2023,dom", script.name]
    outcome = subprocess.run(command, cwd=script.parent, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout


def chromium():
    """The path of Chromium or Chrome."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    return found or _missing(f"No browser is installed: none of {', '.join(BROWSERS)} is on the PATH")


def firefox():
    """The path of Firefox."""
    return shutil.which("firefox-esr") or shutil.which("firefox") or _missing("Firefox is not installed")
