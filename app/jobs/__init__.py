"""The public functions that do what the commands do."""

import os
from typing import Any

PathLike = str | os.PathLike[str]


def stated(**arguments: object) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if value is not None}
