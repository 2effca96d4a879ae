"""The games' entries in PettingZoo's and Gymnasium's registries."""

import gymnasium
import pettingzoo

from kortspill.envs.engine.registry import Listing, listings


def register_games() -> None:
    for listing in listings():
        for version in range(listing.env_versions):
            _register(listing, version)


def _register(listing: Listing, version: int) -> None:
    name, arguments = f"kortspill/{listing.name}-v{version}", {"game": listing.name, "env_version": version}
    pettingzoo.register("aec", name, "kortspill:env", kwargs=arguments)
    if listing.parallel:
        pettingzoo.register("parallel", name, "kortspill:parallel_env", kwargs=arguments)
    # Without the wrappers, which would hide `action_masks`. The env checks the order of calls itself.
    gymnasium.register(name, "kortspill:gym_env", kwargs=arguments, order_enforce=False, disable_env_checker=True)
