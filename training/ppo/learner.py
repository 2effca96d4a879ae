"""Our own learner: masked PPO, with Muon for the hidden layers."""

from collections.abc import Iterator

import numpy as np
import torch

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.tables import Policy
from kortspill.envs.spec.records import Floats
from kortspill.training.config.schema import TrainConfig
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.learner import UpdateReport, find_device, moments_of, restore_moments
from kortspill.training.own_model import OwnModel
from kortspill.training.ppo.autograd import AutogradNetwork
from kortspill.training.ppo.batch import TERMS, Batch, LossWeights, Network
from kortspill.training.ppo.compiled import MOST_WEIGHTS, CompiledNetwork
from kortspill.training.ppo.model import Model
from kortspill.training.ppo.muon import Muon
from kortspill.training.ppo.rollout import Rollout, Teaching
from kortspill.training.ppo.search_teacher import SearchTeacher
from kortspill.training.selfplay.arena import Arena
from kortspill.training.state import State
from kortspill.training.stopwatch import Stopwatch


class Ppo:
    def __init__(
        self, config: TrainConfig, metadata: BotMetadata, arena: Arena, group: ProcessGroup, teacher: Policy | None
    ) -> None:
        self._config, self._arena, self._group = config.ppo, arena, group
        self._teacher, self._teacher_config = teacher, config.teacher
        self._teacher_share = 1.0
        if teacher:
            arena.admit(teacher)
        device, own = find_device(config.device, group.local_rank), config.network
        self.model: Model | OwnModel
        self.trained: torch.nn.Module
        self.network: Network
        if own.module:
            self.model = self.trained = OwnModel(own.module, own.arguments, metadata, config.seed).to(device)
            # Nothing tells its hidden layers from its outputs, so Adam trains all.
            self.network, hidden = AutogradNetwork(self.model, device), list[torch.Tensor]()
        else:
            generator = torch.Generator().manual_seed(config.seed)
            self.model = model = Model(metadata.layers, arena.layout.size, len(metadata.moves), generator).to(device)
            self.trained, hidden = model.linears, model.hidden_weights
            is_compiled = config.device == "cpu" and config.threads == 1 and metadata.weight_count <= MOST_WEIGHTS
            self.network = CompiledNetwork(model, metadata) if is_compiled else AutogradNetwork(model, device)
        self._search = SearchTeacher(config, metadata, self.weights()) if config.search.games else None
        self._rollout = Rollout(arena, config.ppo)
        self._parameters = list(self.model.parameters())
        self._muon = Muon(hidden)
        heads_and_biases = [one for one in self._parameters if all(one is not other for other in hidden)]
        self._adam = torch.optim.Adam(heads_and_biases, config.ppo.learning_rate, eps=1e-5, fused=True)

    def learn(self, remaining: float, random: np.random.Generator, stopwatch: Stopwatch) -> UpdateReport:
        self.network.refresh()
        batch = self._rollout.collect(self.network, random, stopwatch, [*self._teachings(1 - remaining)])
        with stopwatch.timing("update"):
            return UpdateReport(len(batch.moves), self.update(batch, remaining, random))

    def _teachings(self, spent: float) -> Iterator[Teaching]:
        """In a game that has both teachers, the later one counts."""
        if self._teacher:
            weights = np.full(self._config.games, self._teacher_config.weight, np.float32)
            until = self._teacher_config.until
            # A larger budget must not bring the teacher back.
            self._teacher_share = min(self._teacher_share, 1 - spent / until if spent < until else 0)
            weights[: self._arena.home_games] *= self._teacher_share
            yield Teaching(self._teacher, weights)
        if self._search:
            self._search.forward.load(self.weights())
            yield Teaching(self._search, self._search.weights)

    def update(self, batch: Batch, remaining: float, random: np.random.Generator) -> dict[str, float]:
        """Return the means of what is worth watching. Every rank takes as many steps, however little it has."""
        config = self._config
        for parameters in self._adam.param_groups:
            parameters["lr"] = config.learning_rate * remaining
        loss, watched = LossWeights(config.clip, config.value_weight, config.entropy_at(remaining)), []
        for _ in range(config.epochs):
            for rows in np.array_split(random.permutation(batch.usable), config.minibatches):
                watched.append(self.network.backward(batch, np.sort(rows), loss))
                self._group.average_gradients(self._parameters)
                torch.nn.utils.clip_grad_norm_(self._parameters, config.max_gradient_norm)
                self._adam.step()
                self._muon.step(config.hidden_learning_rate * remaining)
                self.network.refresh()
        means = {f"ppo/{name}": float(mean) for name, mean in zip(TERMS, np.mean(watched, axis=0), strict=True)}
        if not (self._teacher or self._search):
            del means["ppo/teacher_loss"]
        return {**means, "ppo/learning_rate": config.learning_rate * remaining}

    def weights(self) -> dict[str, Floats]:
        return self.model.weights()

    def optimiser_state(self) -> State:
        momenta = [momentum.cpu().numpy() for momentum in self._muon.momenta]
        return {"adam": moments_of(self._adam), "muon": momenta, "teacher_share": self._teacher_share}

    def restore_optimiser(self, state: State) -> None:
        self._teacher_share = state["teacher_share"]
        restore_moments(self._adam, state["adam"])
        for momentum, saved in zip(self._muon.momenta, state["muon"], strict=True):
            momentum.copy_(torch.tensor(saved))
