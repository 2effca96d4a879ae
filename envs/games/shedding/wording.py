"""A shedding game's table in words."""

from collections.abc import Iterator

from kortspill.envs.spec import Scene, Wording, amount


class SheddingWording(Wording):
    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        size = view["hand_sizes"][seat]
        yield amount(size, "card") if size else "out"
        if any(view.get("scores", ())):
            yield amount(view["scores"][seat], "point")

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        named = self.named(view)
        yield "Top", f"{view['top']}, as {named}" if named else view["top"]
        yield "Stock", amount(view["stock_size"], "card")
        if view["pending"]:
            yield "To draw", amount(view["pending"], "card")

    def question(self, view: Scene) -> str:
        if "decline" in view["legal"]:
            return f"Jump in on {view['top']}?"
        return "One more of the same?" if view["phase"] == "more" else super().question(view)

    def named(self, view: Scene) -> str | None:
        """The suit or colour in force, unless it is the top card's own."""
        raise NotImplementedError
