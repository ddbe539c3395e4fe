"""Finds and runs the real programs that tests use."""

import itertools
import os
import shutil
import socket
import sys
import time
from pathlib import Path

import pytest

GM_BOT = str(Path(sys.executable).with_name("gm-bot"))
ROOT = Path(__file__).parent.parent.parent
_offsets = itertools.count(1)


def missing(reason):
    """Skip the test, unless nothing may be skipped, as in CI."""
    (pytest.fail if os.environ.get("NO_SKIPS") else pytest.skip)(reason)


def program(name, package=None):
    path = shutil.which(name, path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
    return path or missing(f"{name} is not installed: apt-get install {package or name}")


def clean_environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("GM_")} | variables


def free_port():
    """One from below the range that outgoing connections use, so that it is still free after a restart."""
    worker = os.environ.get("PYTEST_XDIST_WORKER", "").removeprefix("gw")
    first = 20_000 + (int(worker) + os.getppid() if worker else os.getpid()) % 50 * 200
    for _ in range(200):
        port = first + next(_offsets) % 200
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise RuntimeError("no free port")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what, seconds=60, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what() if callable(what) else what}"
        time.sleep(pause)
    return result
