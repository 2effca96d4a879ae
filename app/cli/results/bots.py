"""What `export` and `advise` print."""

from collections import Counter
from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, table

if TYPE_CHECKING:
    from kortspill import Advice, ExportResult

# Its many files are one row.
SITE = "site/"


def export(result: "ExportResult") -> Lines:
    yield f"Exported a kit for {result.game} to {result.folder}. Its README.md tells how to use it."
    sizes = Counter[str]()
    for name, size in result.files.items():
        sizes[SITE if name.startswith(SITE) else name] += size
    yield table(("File", "Size"), ((name, f"{size / 1000:,.0f} kB") for name, size in sizes.items()))
    if SITE in sizes:
        yield f"To play, run `python3 -m http.server` in {result.folder / SITE} and open http://localhost:8000."
    if result.checked:
        yield f"Checked {', '.join(result.checked)} against Python on {result.positions:,} recorded positions."
    if "bot.mjs" not in result.checked:
        yield "The modules were not run, since that needs Node 18 or later. `node check.mjs` in the folder does it."


def advice(result: "Advice") -> Lines:
    yield f"{result.bot} says: {result.move}"
    yield table(("Move", "Probability"), ((move, f"{share:6.1%}") for move, share in result.probabilities.items()))
