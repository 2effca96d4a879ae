"""The names that a game is written with: all of `envs.spec` and `envs.rulekit`. Our own games use no others."""

import inspect
import typing

from kortspill.envs.rulekit import *  # noqa: F403
from kortspill.envs.spec import *  # noqa: F403

# A type checker cannot work this list out, and would take it for empty.
if not typing.TYPE_CHECKING:
    __all__ = sorted(name for name, value in globals().items() if name[0] != "_" and not inspect.ismodule(value))
