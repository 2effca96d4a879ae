"""The names that a game is written with: all of `envs.spec` and `envs.rulekit`. Our own games use no others."""

from kortspill.envs import rulekit, spec
from kortspill.envs.rulekit import *  # noqa: F403
from kortspill.envs.spec import *  # noqa: F403

__all__ = []
__all__ += spec.__all__
__all__ += rulekit.__all__
