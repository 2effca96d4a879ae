"""What programs can rely on, as JSON, seen only from outside.

`python -m tests.released.surface FOLDER` writes a file for each part. Run it on a release, into a new folder.
"""

import dataclasses
import hashlib
import inspect
import json
import re
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, Popen

import gymnasium
import httpx
import numpy as np
import pettingzoo
import typer

import kortspill
from kortspill.agents.naming import frozen_name
from kortspill.cli.commands import app
from kortspill.envs.engine.registry import find_game
from tests.support.playing import run_python
from tests.support.tools import V1, run_node

GAMES = ("uno", "vri-atter", "idioten", "glass", "gris", "krig", "liverpool", "remi", "kort-og-lang")
BOTS = ("hard", "expert-v1", "medium", "greedy", "easy", "random")
DECISIONS = 120
VIEW = {"game": "uno", "players": 2, "seat": 0, "hand": ["red-7", "blue-2", "wild"], "hand_sizes": [3, 4]}
VIEW |= {"top": "red-2", "colour": "red"}
# What the docs offer of each object. The rest is internal, whatever its name.
MEMBERS = {
    "Bot": "act reset",
    "GameRecord": "view views save",
    "env": "reset step last observe view report speak notice render close observation_space action_space",
    "parallel_env": "reset step observe view report render close observation_space action_space",
    "gym_env": "reset step action_masks view render",
    "vec_env": "reset step action_masks env_method seed",
    "batch_env": "reset step observe view clone redeal get_state set_state",
    "Options": "check prepare",
    "Vocabulary": "of",
}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    by_place = [one for one in parameters if one.kind != one.KEYWORD_ONLY]
    plain = (bool, int, float, str, tuple, type(None))
    return {
        "positions": {str(place): one.name for place, one in enumerate(by_place)},
        "required": [one.name for one in parameters if one.default is one.empty],
        "defaults": {
            one.name: repr(one.default) if isinstance(one.default, plain) else "any"
            for one in parameters
            if one.default is not one.empty
        },
    }


def _described(name, value):
    members = {member: signature(getattr(value, member)) for member in MEMBERS.get(name, "").split()}
    if inspect.isclass(value) and issubclass(value, BaseException):
        return {"bases": {base.__name__: True for base in value.__mro__}}
    if dataclasses.is_dataclass(value) and name in kortspill.__all__:
        return {"fields": {field.name: True for field in dataclasses.fields(value)}}
    if name == "Form":
        return {form.name: form.value for form in value}
    if name == "rule" or dataclasses.is_dataclass(value) or name == "Vocabulary":
        return {"call": signature(value), **members}
    return members


def names():
    result = {}
    for module in map(import_module, ("kortspill", "kortspill.authoring", "kortspill.conformance")):
        values = {name: getattr(module, name) for name in module.__all__}
        result[module.__name__] = {
            name: signature(value) if inspect.isfunction(value) else _described(name, value)
            for name, value in values.items()
        }
    made = {name: getattr(kortspill, name)("gris") for name in ("env", "parallel_env", "gym_env")}
    made |= {name: getattr(kortspill, name)("gris", 2) for name in ("vec_env", "batch_env")}
    return result | {"environments": {name: _described(name, env) for name, env in made.items()}}


def flags():
    def described(command):
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        return {
            "arguments": {str(place): one.required for place, one in enumerate(arguments)},
            "flags": {
                flag: {"default": one.default, "repeats": one.multiple, "switch": one.is_flag, "required": one.required}
                for one in command.params
                if one not in arguments
                for flag in one.opts
            },
        }

    return {name: described(command) for name, command in typer.main.get_command(app).commands.items()}


def outline(value):
    """The keys and the types in a JSON value."""
    if isinstance(value, dict):
        return {key: outline(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return {"first": outline(value[0])} if value else {}
    return "number" if type(value) in (int, float) else type(value).__name__


def printed():
    small = "--decisions 512 --set ppo.games=32 --set ppo.steps=16 --set evaluation.games=8 --set evaluation.times=1"
    lines = (
        "games",
        "rules uno",
        "simulate uno --games 4",
        "match uno expert greedy --games 4",
        "tournament uno expert greedy --games 16 --workers 1",
        "replay record.json --seat 0",
        "advise view.json --bot expert-v1 --seed 0",
        f"train uno --out run {small}",
        f"exploit uno greedy --out response --games 8 {small}",
        "export run --out bot",
    )
    # One process for all, as each would spend seconds on imports.
    program = """
import contextlib, sys
from kortspill.cli import main
for line in sys.argv[1:]:
    sys.argv = ["kortspill", *line.split(), "--json"]
    with open(line.split()[0] + ".out", "w") as out, contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
        main()
"""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "view.json").write_text(json.dumps(VIEW))
        (folder / "record.json").write_bytes((V1 / "record.json").read_bytes())
        result = run_python("-c", program, *lines, cwd=folder)
        assert result.returncode == 0, result.stderr
        files = [*sorted(folder.glob("*.out")), folder / "bot" / "manifest.json"]
        found = {path.stem: outline(json.loads(path.read_text())) for path in files}
    # These follow the network and the view, which other parts hold.
    for key in ("layers", "features", "fields", "view_schema"):
        found["manifest"][key] = {}
    return found


@contextmanager
def _served():
    with Popen([sys.executable, "-m", "kortspill", "serve", "--port", "0"], stdout=PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def routes():
    with _served() as client:
        described = client.get("/openapi.json").json()
        opened = client.post("/v1/tables", json={"game": "uno", "players": 2, "seed": 1, "opponents": "expert-v1"})
        client.headers["authorization"] = f"Bearer {opened.json()['token']}"
        replies = {
            "tables": opened,
            "games": client.get("/v1/games"),
            "game": client.get("/v1/games/uno"),
            "advice": client.post("/v1/advice", json={"view": VIEW}),
            "table": client.get("/v1/table"),
            "hint": client.get("/v1/table/hint"),
            "moves": client.post("/v1/table/moves", json={"version": 0, "moves": opened.json()["view"]["legal"][-1:]}),
            "reaction": client.post("/v1/table/reaction", json={"version": 1, "seconds": 1}),
            "replay": client.post("/v1/replay", content=(V1 / "record.json").read_bytes()),
        }
    return {
        "paths": {
            path: {
                method: {one["name"]: one["in"] for one in route.get("parameters", ())}
                for method, route in methods.items()
            }
            for path, methods in described["paths"].items()
        },
        "messages": {
            name: {field: repr(about.get("default")) for field, about in schema["properties"].items()}
            for name, schema in described["components"]["schemas"].items()
        },
        "replies": {name: {str(reply.status_code): outline(reply.json())} for name, reply in replies.items()},
    }


def _course(name, players, seed):
    """The first moves of the shipped bots, with a digest of each field of the views and of the observations."""
    env, moves, digests = kortspill.env(name, players), [], {}
    bots = [kortspill.load_bot(frozen_name(bot, find_game(name)), name, seed=seed) for bot in BOTS]
    env.reset(seed=seed)
    dealt = env.view("player_0")
    while len(moves) < DECISIONS and not (view := env.view(env.agent_selection))["over"]:
        shown = {key: value for key, value in view.items() if key != "rules"}
        shown["observation"] = np.round(env.last()[0]["observation"] * 10_000).astype(int).tolist()
        for key, value in shown.items():
            digests.setdefault(key, hashlib.sha256()).update(json.dumps(value).encode())
        moves.append(bots[(view["seat"] + 2 * seed) % len(bots)].act(view))
        env.step(env.action_names.index(moves[-1]))
    seen = {key: digest.hexdigest()[:10] for key, digest in digests.items()}
    return {"dealt": dealt, "moves": ", ".join(moves), "seen": seen}


def game(name):
    env, gym = pettingzoo.make("aec", f"kortspill/{name}-v0"), gymnasium.make(f"kortspill/{name}-v0")
    env.reset(seed=0)
    batch = kortspill.batch_env(name, 3).reset(seed=1)
    return {
        "moves": ", ".join(env.action_names),
        "spaces": [str(space) for space in (env.observation_space("player_0"), env.action_space("player_0"))],
        "gym spaces": [str(gym.observation_space), str(gym.action_space)],
        "info": outline(env.infos["player_0"]),
        "batch": {field: f"{array.dtype} {array.shape}" for field, array in batch._asdict().items()},
        "batch seats": batch.seat.tolist(),
        "games": {str(seed): _course(name, players, seed) for seed, players in enumerate((None, 3, None))},
    }


def module():
    answers = {}
    for name in ("uno", "remi"):
        env, bot, views = kortspill.env(name), kortspill.load_bot("expert-v1", name, seed=0), []
        env.reset(seed=3)
        while len(views) < 6 or (name == "remi" and "lay-down" not in views[-1]["legal"]):
            views.append(env.view(env.agent_selection))
            env.step(env.action_names.index(bot.act(views[-1])))
        with tempfile.TemporaryDirectory() as folder:
            kortspill.export("hard-v1", folder, game=name)
            answers[name] = run_node(Path(__file__).with_name("ask.mjs"), views[-6:], Path(folder) / "bot.mjs")
    return answers


PARTS = {part.__name__: part for part in (names, flags, printed, routes, module)}
PARTS |= {name: partial(game, name) for name in GAMES}

if __name__ == "__main__":
    (out := Path(sys.argv[1])).mkdir()
    for title, part in PARTS.items():
        (out / f"{title}.json").write_text(json.dumps(part(), sort_keys=True) + "\n")
