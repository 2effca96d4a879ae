"""Golden transcripts. `python -m tests.app.conformance.transcripts GAME` prints a game's as they are now."""

import hashlib
import json
import os
import sys

import numpy as np

import kortspill
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.features import Layout
from kortspill.envs.views.view import write_view
from tests.support.playing import busy_variant, dealt, fewer


def transcribe(game):
    """Short games between the frozen bots, with a digest of what each feature block made of them."""
    layout = Layout(game.knowledge, (*game.blocks, *game.retired_blocks))
    digests = {name: hashlib.sha256() for name in layout.spans}
    short = {"max_turns": 50}
    settings = [
        Variant.of(game, game.players[0], short),
        Variant.of(game, game.default_players, short),
        busy_variant(game, game.players[0] + 1, slip=0.5, **short),
        busy_variant(game, game.players[-1], **short),
    ]
    bots = [kortspill.load_bot(name, game.name) for name in ("expert-v1", "greedy", "expert-v1", "random")]
    games = []
    for seed, variant in enumerate(settings):
        tables, moves = dealt(variant, seed), []
        while not tables.states[0].over and len(moves) < 150:
            seats = tables.actors(tables.rows)
            features = tables.observe(tables.rows, seats, layout)[0]
            for name, span in layout.spans.items():
                digests[name].update(np.round(features[span] * 10_000).astype("<i4").tobytes())
            move = bots[seats[0] % len(bots)].choose(tables, tables.rows)
            moves.append(f"{seats[0]} {game.moves.names[move[0]]}")
            tables.step(tables.rows, move)
        end = write_view(tables, 0, 0)
        games.append(
            {
                "players": variant.players,
                "rules": variant.changed_rules,
                "moves": ", ".join(moves),
                "end": json.dumps({name: end[name] for name in ("hand", "hand_sizes", "places", "turns")}),
            }
        )
    blocks = {name: digest.hexdigest()[:12] for name, digest in sorted(digests.items())}
    return {"version": game.version, "games": games, "blocks": blocks}


def yardstick(game):
    """Enough games of the frozen expert that any change to its play shows."""
    tables = [Variant.of(game, game.players[0]), Variant.of(game), busy_variant(game, game.default_players)]
    games = fewer(game, 1000)
    results = (
        kortspill.simulate(game.name, "expert-v1", players=v.players, rules=v.rules, games=games) for v in tables
    )
    return [result.mean_turns for result in results]


if __name__ == "__main__":
    chosen = find_game(sys.argv[1])
    compiled_only = {} if os.environ.get("NUMBA_DISABLE_JIT") else {"expert-v1": yardstick(chosen)}
    print(json.dumps({"transcripts": transcribe(chosen), **compiled_only}, indent=1))
