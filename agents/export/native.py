"""The core as a C library."""

from collections.abc import Iterable

from kortspill.agents.export.kit import Kit
from kortspill.agents.export.recording import Report


def targets_named(names: Iterable[str]) -> list[str]:
    return list(names)


def native_files(kit: Kit, data: bytes, targets: list[str], report: Report) -> dict[str, bytes]:
    return {}
