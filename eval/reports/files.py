"""The files that a finished tournament leaves in its folder."""

import json
from dataclasses import asdict
from pathlib import Path

from kortspill.common.files import write_atomically
from kortspill.eval.reports.findings import PAGE
from kortspill.eval.reports.page import render_page
from kortspill.eval.reports.spreadsheet import render_csv
from kortspill.eval.tournament.result import TournamentResult


def write_reports(result: TournamentResult, folder: Path) -> None:
    files = {
        "results.json": json.dumps(asdict(result), indent=2, default=str).encode(),
        "standings.csv": render_csv(result.standings),
        "head-to-head.csv": render_csv(result.head_to_head),
        PAGE: render_page(result).encode(),
    }
    for name, data in files.items():
        write_atomically(folder / name, data)
