"""The tutorial, followed as a reader would, and its game in every part of the product."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.playing import run_python
from tests.support.tools import ROOT

pytestmark = pytest.mark.slow

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples" / "auction"
*GAME, TEST = re.findall(r"```py\n(.*?)```", TUTORIAL, re.DOTALL)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    (folder / "auction.py").write_text("\n".join(GAME), encoding="utf-8")
    (folder / "test_auction.py").write_text(TEST, encoding="utf-8")
    return folder


def python(folder, *arguments, **environment):
    # With -P the working directory is not on the path, as for the installed command.
    result = run_python("-P", *arguments, cwd=folder, **environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def printed(folder):
    lines = re.search(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL)[1].splitlines()
    return [json.loads(python(folder, "-m", *shlex.split(line), "--json")) for line in lines]


def test_the_blocks_are_the_example():
    for name, text in (("auction.py", "".join(GAME)), ("test_auction.py", TEST)):
        assert text.split() == (EXAMPLE / name).read_text(encoding="utf-8").split()


def test_the_game_passes_the_conformance_suite(folder):
    summary = python(folder, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_auction.py").splitlines()[-1]
    assert re.match(r"\d+ passed, 2 skipped", summary)


def test_the_bot_learns_with_its_suits_grouped_and_is_searched_and_exported(folder, printed):
    _, _, against_greedy, searched, _ = printed
    assert against_greedy["payoff_ci"][0] > 0
    assert searched["payoff_ci"][0] > 0
    layers = json.loads((folder / "bot" / "manifest.json").read_text())["layers"]
    assert any(layer["kind"] == "select" and len(layer["index"]) == 4 for layer in layers)


def test_it_is_played_in_the_terminal(folder, printed):
    program = """
import sys, kortspill
from kortspill.cli import main
env = kortspill.env("auction:GAME")
env.reset(seed=1)
open("typed", "w").write("".join(f"{move}\\n" for move in env.view("player_0")["legal"]))
sys.stdin, sys.argv = open("typed"), "kortspill play auction:GAME --bot run --seed 1".split()
main()
"""
    told = python(folder, "-c", program)
    assert (told.count("The prize is"), told.count("You bid"), told.count("Bot 2 bids")) == (5, 5, 5)


def test_it_is_served(folder, printed):
    command = [sys.executable, "-P", "-m", "kortspill", "serve", "--port", "0", "--game", "auction:GAME"]
    with subprocess.Popen([*command, "--bot", "mine=run"], stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                table = client.post("/v1/tables", json={"game": "auction", "opponents": "mine"}).json()
                client.headers["authorization"] = f"Bearer {table['token']}"
                kinds = []
                while not table["view"]["over"]:
                    asked = {"version": table["version"], "moves": table["view"]["legal"][:1]}
                    table = client.post("/v1/table/moves", json=asked).json()
                    kinds += [event["kind"] for step in table["steps"] for event in step["events"]]
        finally:
            server.terminate()
    assert (kinds.count("bid"), kinds[-1]) == (15, "game-over")


def test_installed_it_has_its_name_and_is_in_the_parallel_registry(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "source")
    install = "-m pip install --no-deps --no-index --no-build-isolation --target site ./source"
    python(tmp_path, *install.split())
    program = """
import kortspill, pettingzoo
env = pettingzoo.make("parallel", "kortspill/auction-v0", players=2, rules={"hand_size": 1})
seen, _ = env.reset(seed=0)
env.step({agent: one["action_mask"].argmax() for agent, one in seen.items()})
print(env.events("player_0")[-1]["kind"])
try:
    kortspill.env("auction", 4, {"hand_size": 11})
except kortspill.KortspillError as error:
    print(error)
"""
    assert python(tmp_path, "-c", program, PYTHONPATH=str(tmp_path / "site")).splitlines() == [
        "game-over",
        "4 hands of 11 and their prizes take 55 cards, but the pack has 52.",
    ]
