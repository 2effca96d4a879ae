"""What `export` prints."""

from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, table

if TYPE_CHECKING:
    from kortspill import ExportResult


def export(result: "ExportResult") -> Lines:
    yield f"Exported a bot for {result.game} to {result.folder}:"
    yield table(("File", "Size"), ((name, f"{size / 1000:,.0f} kB") for name, size in result.files.items()))
