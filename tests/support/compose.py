"""Stands in for a Docker engine: runs what `docker compose config` gives, with buildah, in network namespaces.

    this process (a friend's machine) -- the host, where socat publishes ports -- its bridge -- each container

None of them has a way to any other network.
"""

import ctypes
import json
import os
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

from tests.support.programs import program, wait_until

HOST, _FRIEND, _BRIDGE = "192.168.1.20", "192.168.1.30", "172.18.0.1"
_CLONE_NEWNET = 0x40000000


class Engine(ExitStack):
    def __init__(self, project, buildah):
        super().__init__()
        self._project, self._buildah, self.services = project, buildah, {}

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._set_up()
            on_failure.pop_all()
        return self

    def _set_up(self):
        command = [program("docker-compose"), "config", "--format", "json"]
        wanted = json.loads(subprocess.check_output(command, cwd=self._project))["services"]
        contexts = sorted({service["build"]["context"] for service in wanted.values()})
        images = {
            context: (tag := f"image{n}", self._buildah.build(tag, context)) for n, context in enumerate(contexts)
        }

        # Building needed the real network, which this process now leaves for good.
        assert ctypes.CDLL(None).unshare(_CLONE_NEWNET) == 0, "cannot make a network namespace"
        host = self._namespace()
        _ip(os.getpid(), f"link add name lan type veth peer name lan netns {host}", *_up("lan", _FRIEND))
        _ip(host, *_up("lan", HOST), "link add name docker type bridge", *_up("docker", _BRIDGE))
        addresses = {name: f"172.18.0.{number}" for number, name in enumerate(wanted, 2)}
        for name, service in wanted.items():
            inside = self._namespace()
            _ip(host, f"link add name {name} type veth peer name eth0 netns {inside}")
            _ip(host, f"link set dev {name} master docker up")
            _ip(inside, *_up("eth0", addresses[name]), f"route add default via {_BRIDGE}")
            for port in service["ports"]:
                listen = f"TCP-LISTEN:{port['published']},bind={port['host_ip']},fork,reuseaddr"
                self._spawn([*_within(host), program("socat"), listen, f"TCP:{addresses[name]}:{port['target']}"])
            options = [f"--env={key}={value}" for key, value in service.get("environment", {}).items()]
            hosts = [f"--add-host={other}:{address}" for other, address in addresses.items()]
            tag, image = images[service["build"]["context"]]
            container = self._buildah("from", "--pull-never", *hosts, tag)
            run = [*_within(inside), *self._buildah.command, "run", "--isolation", "chroot", *options, container, "--"]
            self.services[name] = Service(run, image)
            self.callback(self.services[name].stop)

    def _namespace(self):
        """The id of a process that holds a new one open."""
        pid = self._spawn(["unshare", "--net", "sleep", "3600"])
        wait_until(lambda: Path(f"/proc/{pid}/comm").read_text() == "sleep\n", "a namespace")
        _ip(pid, "link set dev lo up")
        return pid

    def _spawn(self, command):
        process = subprocess.Popen(command)
        self.callback(process.wait)
        self.callback(process.kill)
        return process.pid


class Service:
    def __init__(self, run, image):
        self._run, self._image, self._process = run, image, None

    def start(self):
        command = [*self._run, *(self._image.get("Entrypoint") or []), *self._image["Cmd"]]
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def run(self, *command, given=b""):
        return subprocess.check_output([*self._run, *command], input=given)

    def is_healthy(self):
        command = [*self._run, *self._image["Healthcheck"]["Test"][1:]]
        return subprocess.run(command, capture_output=True, input=b"").returncode == 0

    def send_signal(self, number):
        os.kill(_innermost(self._process.pid), number)

    def stop(self):
        if self._process and self._process.poll() is None:
            self.send_signal(signal.SIGTERM)
        return self._process and self._process.wait(10)


def _innermost(pid):
    """The contained process, beneath buildah's own."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return _innermost(children[0]) if children else pid


def _within(pid):
    return ["nsenter", "--target", str(pid), "--net"]


def _up(device, address):
    return f"address add {address}/24 dev {device}", f"link set dev {device} up"


def _ip(pid, *commands):
    subprocess.run(
        [*_within(pid), program("ip", "iproute2"), "-batch", "-"], input="\n".join(commands).encode(), check=True
    )
