"""Rewrite the parts of the docs that come from the code. A test fails when they are out of date."""

import re
from pathlib import Path

from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.spec.table import Knowledge
from kortspill.reference import page, settings_table, view_table
from kortspill.training.config.schema import TrainConfig

DOCS = Path(__file__).parent
GENERATED = re.compile(r"(?<=<!-- generated -->\n).*?(?=<!-- end -->)", re.DOTALL)


def pages() -> dict[Path, str]:
    note = "<!-- Made by `make docs` from the game's guide.md and its code. -->\n"
    texts = {DOCS / "games" / f"{listing.name}.md": note + page(find_game(listing.name)) for listing in LISTINGS}
    for name, table in (("views.md", view_table(Knowledge)), ("training.md", settings_table(TrainConfig))):
        before, after = GENERATED.split((DOCS / name).read_text(encoding="utf-8"))
        texts[DOCS / name] = f"{before}{table}\n{after}"
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
