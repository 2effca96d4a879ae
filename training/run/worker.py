"""The program that each local worker runs, other than the leader."""

import os
import sys
import threading

from kortspill.common.errors import KortspillError
from kortspill.training.distributed.launch import worker_group
from kortspill.training.run.ranks import follow
from kortspill.training.stopping import Stopped


def _end_with_the_leader() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main(meeting: str, rank: str, size: str) -> None:
    threading.Thread(target=_end_with_the_leader, daemon=True).start()
    try:
        with worker_group(meeting, int(rank), int(size)) as group:
            follow(group)
    except (KortspillError, Stopped):
        # The leader reports these.
        return


if __name__ == "__main__":
    main(*sys.argv[1:])
