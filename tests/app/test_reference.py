from dataclasses import replace

from docs.game_pages import game_page, sections
from kortspill.envs.engine.registry import find_game
from kortspill.reference import page


def test_a_page_shows_no_value_of_pythons(game):
    assert not [word for word in ("Ellipsis", "PydanticUndefined", "object at", "| None") if word in game_page(game)]


def test_a_page_has_each_kind_of_move_and_each_event_and_cause(game):
    texts = sections(game)
    assert all(f"| `{move.kind}` |" in texts["Moves"] for move in game.typed_moves)
    assert all(f"| `{kind.name}` |" in texts["Events"] for kind in game.events.kinds)
    assert all(f"`{cause.name}`" in texts["Events"] for cause in game.events.causes)


def test_a_player_is_shown_the_guide_alone_and_told_what_it_lacks():
    game = replace(find_game("uno"), guide="## Moves \nPlay a card.")
    assert page(game, ("Rules", "Moves")).endswith("has no section `## Rules`.\n\n## Moves\n\nPlay a card.\n")
