"""The table in words."""

from kortspill.envs.spec import Wording

WORDING = Wording()
