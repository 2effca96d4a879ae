"""A view as text for a person."""

from typing import Any

from kortspill.envs.spec import Game, amount
from kortspill.envs.spec.wording import own_fields
from kortspill.envs.views.view import View


def _words(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_words, value)) or "none"
    return "yes" if value is True else str(value)


def render_view(game: Game, view: View) -> str:
    """The table as the viewer sees it, without memories and the fields that stand at their default."""
    own = {name: field.shown for name, field in own_fields(game.knowledge).items() if not field.shown.memory}

    def facts(values: dict[str, Any]) -> list[str]:
        return [
            f"{name.replace('_', ' ')}: {_words(value)}" for name, value in values.items() if value != own[name].default
        ]

    status = "over" if view["over"] else f"turn {view['turns'] + 1}"
    lines = [f"{game.title}, {status}, as player_{view['seat']} sees it"]
    for seat, size in enumerate(view["hand_sizes"]):
        about = [amount(size, "card")]
        about += facts({name: view[name][seat] for name, shown in own.items() if shown.by_seat})
        if view["over"]:
            about.append(f"place {view['places'][seat] + 1}")
        marker = ">" if seat == view["turn"] and not view["over"] else " "
        lines.append(f"{marker} player_{seat}: {', '.join(about)}")
    lines += facts({name: view[name] for name, shown in own.items() if not shown.by_seat})
    lines.append(f"hand: {_words(view['hand'])}")
    if view["legal"]:
        lines.append(f"legal: {', '.join(view['legal'])}")
    return "\n".join(lines)
