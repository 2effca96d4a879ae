"""Share jobs between the nodes of a Ray cluster, and take the results in order. No folder is shared."""

import hashlib
import logging
import os
import socket
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import cloudpickle

from kortspill.common.errors import KortspillError, quote
from kortspill.common.imports import need_extra
from kortspill.envs.engine.registry import NAMED_GAMES

Job = TypeVar("Job")
Result = TypeVar("Result")

SECONDS_TO_CONNECT = 5
# How often a job is started again after its worker or its node was lost.
RETRIES = 5
# For each core, so that none waits for this process.
JOBS_AHEAD = 2

log = logging.getLogger("kortspill")


class Cluster:
    def __init__(self, address: str) -> None:
        """The cluster must be running. Given another word than `auto`, Ray would start one of its own."""
        need_extra("ray", "ray", "--ray")
        self._address = address
        if address == "auto":
            return
        host, _, port = str(address).rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16) or "/" in host:
            raise KortspillError(f"Give --ray the HOST:PORT of the cluster's head, or auto, not {quote(address)}.")
        # Ray would try for many minutes.
        try:
            socket.create_connection((host.strip("[]"), int(port)), SECONDS_TO_CONNECT).close()
        except (OSError, UnicodeError) as error:
            raise KortspillError(
                f"No Ray cluster answers at {address} ({error}). Start one with `ray start`."
            ) from None

    @contextmanager
    def joined(self, needs_users_code: bool) -> Iterator[None]:
        """A user's bot, network or game gets to the nodes in a copy of the working directory."""
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        import ray

        if ray.is_initialized():
            yield
            return
        games = os.environ.get(NAMED_GAMES, "")
        environment: dict[str, Any] = {"env_vars": {NAMED_GAMES: games}} if games else {}
        environment |= {"working_dir": str(Path.cwd())} if needs_users_code or games else {}
        try:
            try:
                ray.init(self._address, runtime_env=environment, logging_level=logging.ERROR)
            except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
                raise KortspillError(
                    f"Cannot join the Ray cluster at {self._address}: {_last_line(error)}. "
                    "Run this command on one of its nodes."
                ) from None
            yield
        finally:
            ray.shutdown()

    def in_order(self, work: Callable[[Job], Result], jobs: Iterable[Job], cores: int = 1) -> Iterator[Result]:
        """Call it within `joined`. Each job takes so many cores."""
        import ray

        try:
            parcel = ray.put(cloudpickle.dumps(work))
        except Exception as error:  # a user's object may raise anything
            raise KortspillError(f"A bot cannot be sent to the cluster: {error}. Name it as module:name.") from None
        task = ray.remote(num_cpus=cores, max_retries=RETRIES)(_run)
        submitted = (task.remote(_digest(), parcel, cloudpickle.dumps(job)) for job in jobs)
        pending: deque[Any] = deque()
        if not any(node["Alive"] and node["Resources"].get("CPU", 0) >= cores for node in ray.nodes()):
            log.warning(f"No node of the cluster has {cores} CPU for a job. This waits until one joins.")
        while True:
            # Nodes come and go.
            room = JOBS_AHEAD * max(int(ray.cluster_resources().get("CPU", 0)) // cores, 1)
            pending.extend(islice(submitted, max(room - len(pending), 0)))
            if not pending:
                return
            try:
                result = ray.get(pending.popleft())
            except ray.exceptions.RayError as error:
                raise KortspillError(f"The cluster could not do a job: {_last_line(error)}.") from None
            if isinstance(result, KortspillError):
                raise result
            yield result


def _last_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1].rstrip(".")


def _run(digest: str, parcel: bytes, job: bytes) -> object:
    """On a node. An error of ours is returned, since Ray would wrap it in a traceback."""
    node = f"The node {socket.gethostname()}"
    try:
        if digest != _digest():
            raise KortspillError(
                f"{node} has other code of kortspill than this machine. Install the same on all nodes."
            )
        try:
            work, arguments = _opened(parcel), cloudpickle.loads(job)
        except ImportError as error:
            raise KortspillError(f"{node} cannot import a bot: {error}. Put it in the working directory.") from None
        return work(arguments)
    except KortspillError as error:
        return error
    finally:
        sys.stdout.flush()


_opened = lru_cache(maxsize=1)(cloudpickle.loads)


@cache
def _digest() -> str:
    """Of the package's source. Other rules on one node would change a result in silence."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in sources).encode()).hexdigest()
