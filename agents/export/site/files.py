"""The files of a site: the page, the host that stands in for the server, and what makes it work offline."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kortspill.agents.export.fields import compact
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.module import CORE, write_site_module
from kortspill.agents.export.site.facts import facts_of

FOLDER, INDEX, WEB_MANIFEST, SERVICE_WORKER = "site", "index.html", "app.webmanifest", "service-worker.js"
STATIC = Path(__file__).with_name("static")
ICON_SIZES = 192, 512
# The page's background.
COLOUR = "#131b1d"
# The worker, which compiles the core, is not bound by the page's policy.
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'"
TAGS = f"""  <meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <meta name="theme-color" content="{COLOUR}" />
    <link rel="manifest" href="{WEB_MANIFEST}" />
    <link rel="apple-touch-icon" href="icon-{ICON_SIZES[0]}.png" />
  """


@dataclass(frozen=True)
class Frontend:
    """The browser table, and what the server tells it of the kit's game."""

    page: Path
    entry: dict[str, Any]  # in the list of games, without the bots
    details: dict[str, Any]


def site_files(kit: Kit, core: bytes, frontend: Frontend, manifest: Mapping[str, Any]) -> dict[str, bytes]:
    """By their paths in the export. `manifest` is the export's own."""
    page = _read(frontend.page)
    index = page.pop(INDEX).decode()
    # The site's page/backend.js takes the place of the server's.
    files = {f"page/{name}": content for name, content in page.items()} | _read(STATIC)
    script = files.pop(SERVICE_WORKER).decode()
    files |= {
        INDEX: _index(index, kit.game.title).encode(),
        WEB_MANIFEST: json.dumps(_web_manifest(kit.game.title), indent=1).encode(),
        f"host/{CORE}": core,
        "host/kit.js": write_site_module(facts_of(kit, frontend.entry, frontend.details, manifest)).encode(),
    }
    files[SERVICE_WORKER] = _service_worker(script, files).encode()
    return {f"{FOLDER}/{name}": content for name, content in files.items()}


def _read(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file() and path.suffix != ".ts")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _index(page: str, title: str) -> str:
    page = re.sub("(?<=<title>).*(?=</title>)", lambda _: html.escape(title), page)
    return page.replace("</head>", f"{TAGS}</head>")


def _web_manifest(title: str) -> dict[str, Any]:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    place = {"start_url": "./", "scope": "./", "display": "standalone"}
    return {
        "name": title,
        "short_name": title,
        **place,
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "icons": icons,
    }


def _service_worker(script: str, files: Mapping[str, bytes]) -> str:
    """Its text changes with any file's, which is how a browser learns of a new export."""
    digests = {name: f"sha256-{base64.b64encode(hashlib.sha256(one).digest()).decode()}" for name, one in files.items()}
    release = hashlib.sha256(compact(digests).encode()).hexdigest()[:16]
    return f"{script}\nserveOffline({compact(release)}, {json.dumps(digests, indent=1)});\n"
