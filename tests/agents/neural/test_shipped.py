"""The trained bots in the package."""

from itertools import islice
from random import Random

import pytest

import kortspill
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.naming import SHIPPED, masters_file
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.engine.variant import Variant
from kortspill.training.config.resolve import resolve_config
from kortspill.training.config.start import first_checkpoint
from tests.support.playing import fewer
from tests.support.tools import ROOT

GAMES = [game for listing in LISTINGS if (game := find_game(listing.name)).has_choices]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_is_small_covers_all_tables_and_is_what_its_recipe_trains(game):
    assert (SHIPPED / f"{game.name}.safetensors").stat().st_size < 500_000
    card, config = (
        load_checkpoint("hard", game).metadata,
        resolve_config(ROOT / "configs" / "hard" / f"{game.name}.toml"),
    )
    assert card.restrained
    assert not any(map(card.untrained, islice(family_tables(game, Random(0)), 100)))
    assert not card.variant.changed_rules
    assert card.model_copy(update={"decisions": 0}) == first_checkpoint(config).metadata
    assert card.decisions < 1.01 * config.decisions


@pytest.mark.parametrize("game", [game for game in GAMES if masters_file(game).exists()], ids=lambda game: game.name)
def test_masters_own_network_is_what_its_recipe_trains_and_fits_a_kit_of_hard(game):
    own, hard = (load_checkpoint(bot, game).metadata for bot in (masters_file(game), "hard"))
    config = resolve_config(ROOT / "configs" / "master" / f"{game.name}.toml")
    assert own.model_copy(update={"decisions": 0}) == first_checkpoint(config).metadata
    assert own.decisions < 1.01 * config.decisions
    assert (own.layers, own.blocks, own.temperature) == (hard.layers, hard.blocks, hard.temperature)


def test_master_plays_unrestrained_only_under_the_default_rules():
    def is_restrained(players, **rules):
        return (
            kortspill.load_bot("master", "uno")
            .at(Variant.of("uno", players, rules))
            .base.checkpoint.metadata.restrained
        )

    assert [is_restrained(2), is_restrained(7, max_turns=50)] == [False, False]
    assert [is_restrained(2, stacking=True), is_restrained(2, target=500)] == [True, True]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_hard_beats_greedy(game):
    """Its edge over `expert` takes too many games for a test: see benchmarks/strength.py."""
    # In Gris the edge is only 0.02.
    games = 12_800 if game.name == "gris" else fewer(game, 3200) // (1 + game.has_penalty_points)
    assert kortspill.match(game.name, "hard", "greedy", games=games).payoff_ci[0] > 0


def test_hard_beats_expert_where_the_special_cards_are_others():
    powers = {"2": "reset", "10": "burn", "7": "lower", "3": "transparent", "8": "skip"}
    rules = {"powers": powers, "no_finish": ["2", "10", "A"]}
    assert kortspill.match("idioten", "hard", "expert", players=3, rules=rules, games=600).payoff_ci[0] > 0


def test_the_levels_are_in_order():
    results = [kortspill.match("uno", level, "expert", players=2, games=8000) for level in ("easy", "medium", "hard")]
    easy, medium, hard = (result.payoff_ci for result in results)
    assert easy[1] < medium[0] < medium[1] < hard[0]


def test_the_dial_rises_from_a_beginner_who_is_no_better_than_greedy():
    def payoff(bot):
        return kortspill.match("vri-atter", bot, "expert-v1", players=2, games=8000).payoff

    payoffs = [payoff(f"skill@{skill}") for skill in (0, 0.2, 0.4, 0.7, 0.85, 1)]
    assert payoffs == sorted(payoffs)
    assert payoffs[0] < payoff("greedy") + 0.02


def test_krig_has_the_levels_too():
    assert kortspill.match("krig", "hard", "easy", games=4).payoff == 0


def test_a_rummy_can_start_from_anothers_bot_but_keeps_its_own_rules():
    config = resolve_config("liverpool", {"start_from": SHIPPED / "remi.safetensors"})
    assert config.rules == resolve_config("liverpool").rules
    assert first_checkpoint(config).metadata.game == "liverpool"
    with pytest.raises(kortspill.KortspillError, match="for remi, not for uno"):
        resolve_config("uno", {"start_from": SHIPPED / "remi.safetensors"})
