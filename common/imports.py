"""A user's own object, named as `module:name`."""

import re
import sys
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from kortspill.common.errors import KortspillError, unknown

MODULE_AND_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*:\w+")
SCRIPT = re.compile(r"(?P<path>.+\.py)(:(?P<name>\w+))?")
# The modules that may stand between us and a user's code.
CALLERS = "kortspill.", "importlib", "concurrent.", "torch.nn.modules.module"


def refuse_script(reference: object, what: str, usual_name: str) -> None:
    if isinstance(reference, str) and (script := SCRIPT.fullmatch(reference)):
        meant = f"{Path(script['path']).stem}:{script['name'] or usual_name}"
        raise KortspillError(f"{what} is named by its module, not its file. From that folder, write {meant}.")


def import_named(reference: str, what: str) -> object:
    """It runs the module, which may be in the working directory. Pass only what the user typed, never stored text."""
    module_name, _, name = reference.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        raise KortspillError(f"Cannot import the {what} {reference!r}: {error}.") from None
    except (Exception, SystemExit) as error:
        raise KortspillError(f"Cannot import the {what} {reference!r}: it {raised(error)}.") from error
    if not hasattr(module, name):
        public = [attribute for attribute in vars(module) if not attribute.startswith("_")]
        raise KortspillError(unknown(f"name in the module {module_name}", name, public))
    return getattr(module, name)


def last_line(error: BaseException) -> str:
    """Where the user's code was, in place of a traceback. The frames of libraries that it called say less."""
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(CALLERS)
    ]
    if not frames:
        return ""
    file, line = next(frame for frame in reversed(frames) if frame[0] == frames[0][0])
    return f" ({Path(file).name}, line {line})"


def raised(error: BaseException) -> str:
    return f"raised {traceback.format_exception_only(error)[-1].strip()}{last_line(error)}"


def need_extra(module: str, extra: str, what: str) -> None:
    """Refuse at once what needs a library that only an extra installs."""
    if find_spec(module) is None:
        raise KortspillError(f'{what} needs {module}. In a clone of kortspill, run: pip install ".[{extra}]"')
