"""Rewrite the parts of the docs that come from the code. A test fails when they are out of date."""

import re
from pathlib import Path

import kortspill
from docs.api_pages import reference, section
from docs.game_pages import game_page, settings_table, view_table
from kortspill import authoring
from kortspill.envs.adapters.aec import CardGameEnv
from kortspill.envs.adapters.batch import BatchEnv, Step
from kortspill.envs.adapters.gym import SeatEnv
from kortspill.envs.adapters.parallel import SimultaneousEnv
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.spec.table import Knowledge
from kortspill.eval.records.record import RecordedMove
from kortspill.eval.tournament.result import Pairing, SeatResult, Standing
from kortspill.training.config.schema import TrainConfig
from kortspill.training.sweep.definition import SweepConfig
from kortspill.training.sweep.result import Score, Setting, SweepRun

DOCS = Path(__file__).parent
GENERATED = re.compile(r"(?<=<!-- generated -->\n).*?(?=<!-- end -->)", re.DOTALL)
PARTS = Standing, Pairing, SeatResult, Setting, Score, SweepRun, RecordedMove, Step
ENVIRONMENTS = {
    "env": (CardGameEnv, "reset step observe state view events report speak notice render"),
    "parallel_env": (SimultaneousEnv, "reset step observe state view events report render"),
    "gym_env": (SeatEnv, "reset step action_masks view events render"),
    "batch_env": (BatchEnv, "reset step observe state bot_actions view clone redeal get_state set_state"),
}


def public_api() -> str:
    members = {"Bot": ["act", "on_events", "reset"], "GameRecord": ["view", "views", "events", "text", "save"]}
    parts = [reference(kortspill, members).strip(), "## Parts of results"]
    parts += (section(f"`{part.__name__}`", part) for part in PARTS)
    parts.append("## Environments")
    for maker, (made, methods) in ENVIRONMENTS.items():
        parts.append(section(f"The object that `{maker}` returns", made, methods.split()))
    return "\n\n".join(parts) + "\n"


def pages() -> dict[Path, str]:
    note = "<!-- Made by `make docs` from the game's guide.md and its code. -->\n"
    texts = {DOCS / "games" / f"{listing.name}.md": note + game_page(find_game(listing.name)) for listing in LISTINGS}
    parts = {
        "views.md": view_table(Knowledge),
        "training.md": settings_table(TrainConfig),
        "sweeps.md": settings_table(SweepConfig),
        "api.md": public_api(),
        "authoring.md": reference(authoring),
    }
    for name, part in parts.items():
        before, after = GENERATED.split((DOCS / name).read_text(encoding="utf-8"))
        texts[DOCS / name] = f"{before}{part}\n{after}"
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
