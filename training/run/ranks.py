"""A run from start to end, as its leader sees it and as each other rank does."""

import shlex
import signal
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import torch

from kortspill.agents.neural.checkpoint import BEST
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.registry import named_game
from kortspill.eval.runner import Progress
from kortspill.training.config.recipes import reference_of
from kortspill.training.config.schema import TrainConfig
from kortspill.training.distributed.launch import local_group, torchrun_group
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.run.corrections import corrections
from kortspill.training.run.plan import Plan, load_bots, torchrun_rank
from kortspill.training.run.result import TrainResult
from kortspill.training.run.trainer import Trainer
from kortspill.training.stopping import Stopped, StopRequest


def lead(plan: Plan, progress: Progress, final_games: int | None = None) -> TrainResult:
    config, folder = plan.config, str(plan.folder)
    game = reference_of(config.game)
    try:
        with StopRequest() as stop, _threads(config.threads):
            with local_group(config.workers) if torchrun_rank() is None else nullcontext(torchrun_group()) as group:
                brief = {"config": config.model_dump(mode="json"), "metadata": plan.metadata.model_dump_json()}
                group.share({**brief, "state": plan.state, "folder": folder, "game": game})
                trainer = Trainer(plan, group)
                trainer.run(stop, progress)
            progress(1, "measuring the best checkpoint")
            strength = trainer.judge.report(folder, final_games or config.evaluation.games, stop.check)
    except KeyboardInterrupt as stopped:
        run = [folder] if game == config.game else [game, "--out", folder]
        advice = f"The run is saved in {folder}. Go on with: kortspill train {shlex.join(run)} --resume"
        raise Stopped(advice, getattr(stopped, "signal_number", signal.SIGINT)) from None
    return TrainResult(Path(folder), Path(folder, BEST), *trainer.totals(), strength, corrections(plan.state))


def follow(group: ProcessGroup) -> TrainResult:
    """Train as the leader says. This needs neither its config file nor its folder, and measures no final strength."""
    with StopRequest() as stop:
        brief = group.share({})
        named_game(brief["game"])
        config = TrainConfig.model_validate(brief["config"])
        metadata = BotMetadata.model_validate_json(brief["metadata"])
        with _threads(config.threads):
            trainer = Trainer(Plan(config, metadata, brief["state"], load_bots(config), None), group)
            trainer.run(stop)
    return TrainResult(Path(brief["folder"]), Path(brief["folder"], BEST), *trainer.totals(), [])


@contextmanager
def _threads(most: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(min(most, before))
    try:
        yield
    finally:
        torch.set_num_threads(before)
