"""Two hosts on this machine: network namespaces that reach only each other, and that share no working folder."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from kortspill.envs.jit.cache import Cache

INTERFACE = "link0"


@dataclass
class Host:
    name: str
    address: str
    # The second host finds it empty.
    folder: Path
    is_first: bool
    environment: dict

    def start(self, *arguments, **environment):
        """Python, with these arguments."""
        hide = [] if self.is_first else ["sh", "-c", 'mount -t tmpfs none "$0" && cd "$0" && exec "$@"', self.folder]
        return subprocess.Popen(
            ["ip", "netns", "exec", self.name, *hide, sys.executable, *map(str, arguments)],
            cwd=self.folder / "work",
            env=self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def kill(self):
        while pids := _ip("netns", "pids", self.name).split():
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)


def finish(process, status=0):
    """Its output and its errors."""
    output, errors = process.communicate(timeout=900)
    assert process.returncode == status, errors
    return output, errors


def _ip(*arguments):
    return subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True).stdout


@contextmanager
def two_hosts():
    if not shutil.which("ip"):
        pytest.skip("iproute2 is not installed")
    with ExitStack() as stack:
        # Not pytest's folders, whose paths are too long for a socket's.
        folder, home = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        (folder / "work").mkdir()
        # Without this file, Ray asks the clouds' metadata addresses where it runs, even with its reports off.
        (home / "ray_bootstrap_config.yaml").write_text("{}")
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        environment |= {"HOME": str(home), "KORTSPILL_CACHE": str(Cache().writable), "RAY_USAGE_STATS_ENABLED": "0"}
        hosts = [Host(f"{folder.name}-{at}", f"192.0.2.{at}", folder, at == 1, environment) for at in (1, 2)]
        for host in hosts:
            try:
                _ip("netns", "add", host.name)
            except subprocess.CalledProcessError as error:
                pytest.skip(f"This user cannot make a network namespace: {error.stderr.strip()}")
            stack.callback(_ip, "netns", "delete", host.name)
            stack.callback(host.kill)
        _ip("-n", hosts[0].name, "link", "add", INTERFACE, "type", "veth", "peer", INTERFACE, "netns", hosts[1].name)
        for host in hosts:
            _ip("-n", host.name, "address", "add", f"{host.address}/24", "dev", INTERFACE)
            for interface in ("lo", INTERFACE):
                _ip("-n", host.name, "link", "set", interface, "up")
        yield hosts
