"""The public functions that do what the commands do."""

import os

PathLike = str | os.PathLike[str]
