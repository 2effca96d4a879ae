"""The files that a finished tournament leaves in its folder."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kortspill.common.files import write_atomically
from kortspill.eval.reports.findings import PAGE
from kortspill.eval.reports.page import render_page
from kortspill.eval.reports.spreadsheet import write_csv
from kortspill.eval.tournament.result import TournamentResult


def write_reports(result: TournamentResult, folder: Path) -> None:
    write_json(folder, result)
    write_csv(folder / "standings.csv", map(asdict, result.standings))
    write_csv(folder / "head-to-head.csv", map(asdict, result.head_to_head))
    write_atomically(folder / PAGE, render_page(result).encode())


def write_json(folder: Path, result: Any) -> None:
    write_atomically(folder / "results.json", json.dumps(asdict(result), indent=2, default=str).encode())
