"""The port of the solver that an exported bot carries."""

from pathlib import Path

from kortspill.envs.spec import JavaScript

FOLDER = Path(__file__).with_name("javascript")

JAVASCRIPT = JavaScript(
    sources=[FOLDER / f"{name}.mjs" for name in ("cards", "survey", "solver", "lay_down", "views")],
    exports=["melds"],
    declarations="""\
/** The melds that `lay-down` lays, as `view.melds` would list them. Throws if the hand does not hold the contract. */
export function melds(view: View): NonNullable<View["melds"]>;""",
    readme="""\
When the move is `lay-down`, `melds(view)` gives the melds to lay. The module works out the solver's fields, such as
`wanted`, by itself.""",
)
