"""Exported sites, and their back end in Node."""

import atexit
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

from tests.support.kits import export_briefly
from tests.support.tools import run_node


def export_site(bot, folder, **arguments):
    """The folder of the site alone."""
    return export_briefly(bot, folder, site=True, **arguments) / "site"


@cache
def site_of(game, bot="expert"):
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return export_site(bot, folder, game=game)


def ask_site(site, requests, stored=None):
    """The status and JSON of each reply, and then the table's stored text. A request is a method, a path and a body."""
    # Node takes .js files for modules only under such a file.
    (site.parent / "package.json").write_text('{"type": "module"}')
    answer = run_node(Path(__file__).with_name("site.mjs"), {"requests": requests, "stored": stored}, site.as_uri())
    return [(reply["status"], json.loads(reply["text"] or "null")) for reply in answer["replies"]], answer["stored"]
