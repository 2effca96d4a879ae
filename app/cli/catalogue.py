"""What `games` and `rules` print."""

from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text

from kortspill.agents.loading import shipped_names
from kortspill.cli.output import console, print_json, table
from kortspill.envs.engine.registry import find_listing, named_game, working_games
from kortspill.envs.spec.options import Options
from kortspill.reference import page, sections, setting_rows


def show_games(as_json: bool) -> None:
    games = [(game, find_listing(game.name).aliases) for game in working_games()]
    if as_json:
        print_json(
            [
                {
                    "name": game.name,
                    "title": game.title,
                    "aliases": aliases,
                    "players": list(game.players),
                    "default_players": game.default_players,
                    "bots": shipped_names(game),
                }
                for game, aliases in games
            ]
        )
        return
    rows = [
        (
            game.name,
            f"{game.players[0]}-{game.players[-1]} ({game.default_players})",
            ", ".join(shipped_names(game)),
            ", ".join(aliases),
        )
        for game, aliases in games
    ]
    console().print(table(("Game", "Players", "Bots", "Also known as"), rows))


def show_rules(name: str, as_json: bool) -> None:
    game = named_game(name)
    if as_json:
        texts = sections(game)
        options = game.options.schemas()
        print_json({"game": game.name, "rules": texts["Rules"], "rulings": texts["Rulings"], "options": options})
        return
    out = console()
    out.print(Markdown(page(game, ("Rules", "Rulings", "Payoff")) + "\n## House rules"))
    out.print("\nSet them with --rule key=value or --rules FILE.toml. These are the defaults.\n")
    for option, default, values, meaning in setting_rows(game.options, last=Options.model_fields):
        out.print(Text(f"{option} = {default}", "bold"), Text(f" ({values})", "dim"))
        out.print(Padding(meaning, (0, 4), expand=False))
