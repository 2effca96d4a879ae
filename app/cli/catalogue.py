"""What `games` and `rules` print."""

from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text

from kortspill.agents.loading import has_dial, shipped_names
from kortspill.agents.neural.levels import DIAL
from kortspill.cli.output import console, print_json, table
from kortspill.envs.engine.registry import find_listing, working_games
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.options import Options
from kortspill.reference import as_toml, guide, page, setting_rows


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
                    "has_skill_dial": has_dial(game),
                }
                for game, aliases in games
            ]
        )
        return
    rows = []
    for game, aliases in games:
        players = f"{game.players[0]}-{game.players[-1]} ({game.default_players})"
        bots = [*shipped_names(game), *[f"{DIAL}X"] * has_dial(game)]
        rows.append((game.name, players, ", ".join(bots), ", ".join(aliases)))
    console().print(table(("Game", "Players", "Bots", "Also known as"), rows))
    console().print(f"{DIAL}X is any strength from 0 (beginner) to 1 (hard), as in {DIAL}0.4.")


def show_rules(variant: Variant, as_json: bool) -> None:
    game, rules, changed = variant.game, variant.rules, variant.changed_rules
    remarks = list(variant.options.remarks())
    if as_json:
        texts = guide(game)
        about = {"game": game.name, "rules": texts["Rules"], "rulings": texts["Rulings"]}
        in_force = {"players": variant.players, "house_rules": rules, "changed": changed, "remarks": remarks}
        print_json(about | {"options": game.options.schemas()} | in_force)
        return
    out = console()
    out.print(Markdown(page(game, ("Rules", "Rulings", "Payoff")) + "\n## House rules"))
    out.print("\nSet them with --rule key=value or --rules FILE.toml.\n")
    for option, default, values, meaning in setting_rows(game.options, last=Options.model_fields):
        was = f", changed from {default}" * (option in changed)
        out.print(Text(f"{option} = {as_toml(rules[option])}", "bold") + was, Text(f" ({values})", "dim"))
        out.print(Padding(meaning, (0, 4), expand=False))
    out.print(Markdown("## At this table"), new_line_start=True)
    out.print(f"\n{variant.players} players." + " The house rules are the defaults." * (not changed))
    if changed:
        out.print("These house rules go over the text above:")
    for line in (*(f"    {option} = {as_toml(value)}" for option, value in changed.items()), *remarks):
        out.print(line)
