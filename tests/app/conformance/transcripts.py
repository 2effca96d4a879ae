"""Golden transcripts. `python -m tests.app.conformance.transcripts GAME` records a game's as they are now.

The tables that a file has stay as they are, so that a new house rule changes no transcript.
"""

import hashlib
import json
import sys
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

import kortspill
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.features import Layout
from kortspill.envs.views.view import write_view
from tests.support.playing import busy_variant, dealt, fewer

SHORT = {"max_turns": 50}


def file_of(game):
    return Path(__file__).parent / "golden" / f"{game.name}.json"


def golden(game):
    return json.loads(file_of(game).read_text(encoding="utf-8")) if file_of(game).exists() else {}


def _recorded(game, tables):
    return [Variant.of(game, table["players"], table["rules"], quiet=True) for table in tables]


def _described(variant):
    return {"players": variant.players, "rules": variant.changed_rules}


def transcripts(game):
    stored = golden(game)
    tables = {
        "transcripts": [
            Variant.of(game, game.players[0], SHORT),
            Variant.of(game, game.default_players, SHORT),
            busy_variant(game, game.players[0] + 1, slip=0.5, **SHORT),
            busy_variant(game, game.players[-1], **SHORT),
        ]
    }
    if game.families:
        tables["families"] = list(islice(family_tables(game, Random(0), rules=SHORT), 6))
    tables |= {name: _recorded(game, stored[name]["games"]) for name in tables if name in stored}
    return {name: _transcribe(game, variants) for name, variants in tables.items()}


def _transcribe(game, variants):
    """Short games between the frozen bots, with a digest of what each feature block made of them."""
    layout = Layout(game.knowledge, tuple(game.known_blocks.values()))
    digests = {name: hashlib.sha256() for name in layout.spans}
    bots = [kortspill.load_bot(name, game.name) for name in ("expert-v1", "greedy", "expert-v1", "random")]
    games = []
    for seed, variant in enumerate(variants):
        tables, moves = dealt(variant, seed), []
        while not tables.states[0].over and len(moves) < 150:
            seats = tables.actors(tables.rows)
            features = tables.observe(tables.rows, seats, layout)[0]
            for name, span in layout.spans.items():
                digests[name].update(np.round(features[span] * 10_000).astype("<i4").tobytes())
            move = bots[seats[0] % len(bots)].choose(tables, tables.rows)
            moves.append(f"{seats[0]} {game.moves.names[move[0]]}")
            tables.step(tables.rows, move)
        view = write_view(tables, 0, 0)
        end = json.dumps({name: view[name] for name in ("hand", "hand_sizes", "places", "turns")})
        games.append({**_described(variant), "moves": ", ".join(moves), "end": end})
    blocks = {name: digest.hexdigest()[:12] for name, digest in sorted(digests.items())}
    return {"version": game.version, "games": games, "blocks": blocks}


def yardstick(game):
    """Enough games of the frozen expert that any change to its play shows."""
    variants = _recorded(game, golden(game).get("expert-v1", ())) or [
        Variant.of(game, game.players[0]),
        Variant.of(game),
        busy_variant(game, game.default_players),
    ]
    tables, games = map(_described, variants), fewer(game, 1000)
    return [
        {**table, "turns": kortspill.simulate(game.name, "expert-v1", **table, games=games).mean_turns}
        for table in tables
    ]


if __name__ == "__main__":
    chosen = find_game(sys.argv[1])
    recorded = json.dumps({**transcripts(chosen), "expert-v1": yardstick(chosen)}, indent=1)
    file_of(chosen).write_text(f"{recorded}\n", encoding="utf-8")
