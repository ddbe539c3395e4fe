"""Builds the real Dockerfiles with buildah, and plays a round against the images: `make image-test`, as root.

It needs no Docker engine and no image registry: the base is a Debian made by debootstrap, or the one in ROOTFS.
"""

import json
import os
import shutil
import signal
import ssl
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.client import Client
from tests.support.programs import ROOT, free_port, is_listening, program, wait_until


class Buildah:
    def __init__(self, folder):
        storage = ["--root", folder / "images", "--runroot", folder / "run", "--storage-driver", "vfs"]
        self.command = [program("buildah"), *storage]

    def __call__(self, *arguments):
        return subprocess.run([*self.command, *arguments], check=True, text=True, stdout=subprocess.PIPE).stdout.strip()

    def build(self, tag, context):
        self(
            "bud",
            "--format",
            "docker",
            "--isolation",
            "chroot",
            "--pull-never",
            "--build-arg",
            "BASE=localhost/base",
            "--tag",
            tag,
            context,
        )
        return json.loads(self("inspect", "--type", "image", tag))["Docker"]["config"], self(
            "from", "--pull-never", tag
        )

    def run(self, container, options, command):
        return [*self.command, "run", "--isolation", "chroot", *options, container, "--", *command]


def make_base(buildah, folder):
    rootfs = os.environ.get("ROOTFS")
    if rootfs is None:
        rootfs, packages = folder / "rootfs", "--include=python3,python3-venv,ca-certificates"
        subprocess.run(
            [program("debootstrap"), "--variant=minbase", packages, "bookworm", rootfs],
            check=True,
            stdout=subprocess.DEVNULL,
        )
    container = buildah("from", "scratch")
    buildah("add", container, rootfs, "/")
    # pip inside the build should trust whom this machine trusts.
    (folder / "pip.conf").write_text("[global]\ncert = /etc/host-ca.pem\n")
    buildah("add", container, Path(ssl.get_default_verify_paths().cafile).resolve(), "/etc/host-ca.pem")
    buildah("add", container, folder / "pip.conf", "/etc/pip.conf")
    buildah("commit", "--quiet", container, "localhost/base")


def with_a_game_of_ones_own(folder):
    clone = shutil.copytree(ROOT, folder / "clone", symlinks=True, ignore=shutil.ignore_patterns(".git", ".venv*"))
    shutil.copytree(ROOT / "examples" / "eights", clone / "own-games" / "eights", dirs_exist_ok=True)
    return clone


def innermost(pid):
    """The contained process, beneath buildah's own."""
    children = [
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    ]
    return innermost(int(children[0])) if children else pid


def stop(process):
    if process.poll() is None:
        os.kill(innermost(process.pid), signal.SIGTERM)
    return process.wait(10)


def main(folder, cleanup):
    buildah = Buildah(folder)
    make_base(buildah, folder)
    config, bot_image = buildah.build("gm-bot", with_a_game_of_ones_own(folder))
    server_config, server_image = buildah.build("gm-ngircd", ROOT / "deploy" / "ngircd")

    # Here the containers share this machine's network, so the server is moved to a free port on loopback.
    port = free_port()
    settings = (ROOT / "deploy" / "ngircd" / "ngircd.conf").read_text()
    (folder / "ngircd.conf").write_text(settings.replace("0.0.0.0", "127.0.0.1").replace("6667", str(port)))
    buildah("add", server_image, folder / "ngircd.conf", "/etc/ngircd.conf")
    cleanup.callback(
        stop, subprocess.Popen(buildah.run(server_image, [], server_config["Cmd"]), stdout=subprocess.DEVNULL)
    )
    wait_until(lambda: is_listening(port), "the server's image")

    variables = [
        line for line in (ROOT / "deploy" / "own-server.env").read_text().splitlines() if line.startswith("GM_")
    ]
    variables += ["GM_IRC__HOST=127.0.0.1", f"GM_IRC__PORT={port}", "GM_WEB__ENABLED=false"]
    options = [f"--env={variable}" for variable in variables]

    def inside(*command, given=b""):
        return subprocess.run(buildah.run(bot_image, options, command), capture_output=True, input=given)

    def is_healthy():
        return inside(*config["Healthcheck"]["Test"][1:]).returncode == 0

    def start():
        process = subprocess.Popen(buildah.run(bot_image, options, config["Entrypoint"] + config["Cmd"]))
        cleanup.callback(stop, process)
        wait_until(is_healthy, "the health check")
        return process

    assert not is_healthy()
    ann = Client(port, "ann").join("#simcap")
    bot = start()
    assert "eights" in ann.exchange("games")
    ann.ask("start bots=2", "Round 1/10")
    ann.ask("buy 1; done", "Round 2/10")
    assert inside("stat", "--format", "%u %a", "/data/gm.sqlite3").stdout.split() == [b"10001", b"600"]

    inside("sh", "-c", "cat > config.toml", given=b'[games]\ngames = ["simcapitalism"]\n')
    os.kill(innermost(bot.pid), signal.SIGHUP)
    wait_until(lambda: "eights" not in ann.exchange("games"), "the settings to be reloaded", pause=1)

    copy = inside("gm-bot", "backup", "-").stdout
    ann.ask("buy 0; done", "Round 3/10")
    assert stop(bot) == 0
    ann.expect_public("I am stopping")
    assert not is_healthy()
    assert inside("gm-bot", "restore", "-", given=copy).returncode == 0
    start()
    assert "Round 2/10" in ann.expect_public("I am back")
    size = int(inside("du", "-sm", "/opt/gm-bot").stdout.split()[0])
    print(f"The image played as user 10001, reloaded, stopped cleanly and was restored. It adds {size} MB to its base.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="gm-image-") as scratch, ExitStack() as stack:
        Path(scratch).chmod(0o755)
        main(Path(scratch), stack)
