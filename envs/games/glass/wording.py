"""The table in words."""

from collections.abc import Iterator

from kortspill.envs.games.uno.wording import ColourWording
from kortspill.envs.spec import Scene


class GlassWording(ColourWording):
    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        yield from super().table(view)
        if view["silent"]:
            yield "Silence", "nobody may speak"


WORDING = GlassWording()
