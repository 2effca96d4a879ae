"""All that is settled before a run starts. With our networks it needs no torch, so a mistake is reported at once."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.loading import load_bot
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.common.files import locked, new_folder
from kortspill.common.settings import blaming
from kortspill.envs.engine.registry import find_game
from kortspill.training.config.memory import check_memory
from kortspill.training.config.resolve import Source, Values, citing_lines, resolve_config
from kortspill.training.config.schema import TrainConfig
from kortspill.training.config.start import check_unchanged, first_checkpoint
from kortspill.training.run.corrections import with_versions
from kortspill.training.run.folder import CONFIG, STATE, check_new, holds_run, mend_config, read_state, write_config
from kortspill.training.state import State

log = logging.getLogger("kortspill")


@dataclass(frozen=True)
class Plan:
    config: TrainConfig
    metadata: BotMetadata
    state: State  # a saved one, or the `weights` to start from, and the versions of its game and bots
    bots: Mapping[str, list[Bot]]  # by config key
    folder: Path | None  # only the leader has it


def torchrun_rank() -> int | None:
    """This process's rank, if torchrun started it as one of several."""
    several = {"RANK", "MASTER_ADDR"} <= os.environ.keys() and int(os.environ.get("WORLD_SIZE", 1)) > 1
    return int(os.environ["RANK"]) if several else None


def load_bots(config: TrainConfig, live: Bot | None = None) -> dict[str, list[Bot]]:
    """`live` is a bot that its name would not find."""
    game, bots = find_game(config.game), {}
    for key, names in config.bot_names().items():
        with blaming(key):
            bots[key] = [live if live and name == live.name else load_bot(name, game) for name in names]
            if config.any_rules and key != "evaluation.opponents":
                for bot in bots[key]:
                    if not isinstance(bot, RuleBot | TrainedBot):
                        raise KortspillError(
                            f"With any_rules, {key} must be rule-based or trained, and {bot.name} is not."
                        )
    return bots


@contextmanager
def planned(
    source: Source, overrides: Sequence[Values], out: Path | None, resume: bool, live: Bot | None = None
) -> Iterator[Plan]:
    """Check everything, and then hold the folder. A run that is refused leaves no trace."""
    if resume and out is None:
        raise KortspillError(f"There is no run in {source}. Give the folder of the run to resume, alone or as --out.")
    under_torchrun = torchrun_rank() is not None
    overrides = [*overrides, {"workers": os.environ["WORLD_SIZE"]} if under_torchrun else {}]
    folder = out if resume and out and holds_run(out) else None
    with ExitStack() as stack:
        if folder:
            stack.enter_context(locked(folder, "run"))
            mend_config(folder)
        elif out:
            check_new(out)
        with citing_lines(source, *overrides):
            config = resolve_config(source, *overrides, saved=folder and folder / CONFIG)
            bots = load_bots(config, live)
            metadata, state = _origin(config, folder)
        state = with_versions(state, find_game(config.game), chain(*bots.values()))
        if live and config.workers > 1:
            raise KortspillError(
                f"Other workers cannot reach the object {live.name}. Give it as a path or module:name."
            )
        check_memory(config, metadata, int(os.environ.get("LOCAL_WORLD_SIZE", 1)) if under_torchrun else config.workers)
        if config.device != "cpu":
            from kortspill.training.learner import find_device

            find_device(config.device)
        if not folder:
            folder = out or new_folder(config.game)
            stack.enter_context(locked(folder, "run"))
            # Another run may have come and gone since the first look.
            check_new(folder, is_locked=True)
            if resume:
                log.warning(f"There is no run to resume in {folder}, so one is started.")
        write_config(folder, config)
        yield Plan(config, metadata, state, bots, folder)


def _origin(config: TrainConfig, resumed: Path | None) -> tuple[BotMetadata, State]:
    if resumed and (state := read_state(resumed, config)):
        metadata = BotMetadata.read(state["card"], resumed / STATE)
        check_unchanged(config, metadata)
        return metadata.playing(config.temperature, config.near_miss_margin, config.beginner_margin), state
    first = first_checkpoint(config)
    return first.metadata, {"weights": first.weights}
