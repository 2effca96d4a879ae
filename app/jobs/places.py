"""Where the jobs of a tournament or a sweep run."""

from kortspill.common.errors import KortspillError, whole_number
from kortspill.eval.cluster import Cluster
from kortspill.eval.tournament.workers import MOST_WORKERS, available_cores


def workers_or_cluster(workers: int | None, ray: str | None) -> int | Cluster:
    if ray is None:
        return whole_number("The number of workers", available_cores() if workers is None else workers, 1, MOST_WORKERS)
    if workers is not None:
        raise KortspillError("A cluster uses all the cores of its nodes. Leave out --workers or --ray.")
    return Cluster(ray)
