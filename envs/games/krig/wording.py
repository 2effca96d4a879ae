"""The table in words."""

from collections.abc import Iterator

from kortspill.envs.spec import Scene, Wording, amount


class KrigWording(Wording):
    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        yield "out" if view["out_in"][seat] else amount(view["hand_sizes"][seat], "card")
        if view["rules"]["teams"] and seat == (view["seat"] + 2) % view["players"]:
            yield "your partner"

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        """Nothing lies on it between battles."""
        yield from ()


WORDING = KrigWording()
