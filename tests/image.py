"""Follows the manual's Compose set-up with the real images, and plays from another machine: `make image-test`, as root.

It needs no Docker engine and no image registry: the base is a Debian made by debootstrap, or the one in ROOTFS. It does
need buildah, socat and docker-compose.
"""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import tempfile
import urllib.request
from contextlib import ExitStack
from pathlib import Path

from tests.support.client import Client
from tests.support.compose import HOST, Engine
from tests.support.programs import ROOT, program, wait_until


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
        return json.loads(self("inspect", "--type", "image", tag))["Docker"]["config"]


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
    clone = shutil.copytree(
        ROOT, folder / "clone", symlinks=True, ignore=shutil.ignore_patterns(".git", ".venv*", ".env")
    )
    shutil.copytree(ROOT / "examples" / "eights", clone / "own-games" / "eights", dirs_exist_ok=True)
    return clone


def follow_the_manual(clone):
    settings = (clone / "deploy" / "own-server.env").read_text()
    (clone / "gm.env").write_text(settings.replace("LAN_ADDRESS=127.0.0.1", f"LAN_ADDRESS={HOST}"))
    (clone / ".env").symlink_to("gm.env")
    (clone / "second.env").write_text(settings + "GM_IRC__NICK=gm2\nGM_IRC__CHANNELS='#second'\n")
    shutil.copy(clone / "deploy" / "second-network.yaml", clone / "compose.override.yaml")


def fetch(url, token=None, command=None):
    body = command and json.dumps({"text": command}).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} if token else {}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, body, headers), timeout=30) as response:
        return response.read().decode()


def play_as_a_friend(page):
    """Knowing only the front page's address."""
    found = re.search(r"(?s)<kbd>(\S+)</kbd>, port (\d+).*?<kbd>(#\w+)<.*?/msg (\w+)", fetch(page))
    host, port, channel, bot = found.groups()
    friend = Client(int(port), f"friend-of-{bot}", host=host, bot=bot).join(channel)
    friend.ask("start bots=2", "Round 1/10")
    address, token = re.search(r"(http\S+)/seat#(\S+)", friend.exchange("seat")).groups()
    assert address == page and "<html" in fetch(f"{address}/seat")
    fetch(f"{address}/api/seat/commands", token, "buy 1; done")
    friend.expect("Round 2/10")  # in private, since the channel hears only once a minute of play in browsers
    return friend


def main(folder, cleanup):
    buildah = Buildah(folder)
    make_base(buildah, folder)
    clone = with_a_game_of_ones_own(folder)
    follow_the_manual(clone)
    services = cleanup.enter_context(Engine(clone, buildah)).services
    bot, second = services["bot"], services["second"]

    assert not bot.is_healthy()
    for name in ("irc", "bot", "second"):
        services[name].start()
    for service in (bot, second):
        wait_until(service.is_healthy, "the health check", seconds=180)
        print(report := service.run("gm-bot", "check").decode())
        assert "this very bot" in report and f"{HOST} port 6667, which answers" in report
    ann = play_as_a_friend(f"http://{HOST}:8080")
    play_as_a_friend(f"http://{HOST}:8081")
    assert bot.run("stat", "--format", "%u %a", "/data/gm.sqlite3").split() == [b"10001", b"600"]
    # With no search path the zone must come from the bot's own packages, since a base may have none.
    bot.run("env", "PYTHONTZPATH=", "python", "-c", "import zoneinfo; zoneinfo.ZoneInfo('Europe/Paris')")

    assert "eights" in ann.exchange("games")
    bot.run("sh", "-c", "cat > config.toml", given=b'[games]\ngames = ["simcapitalism"]\n')
    bot.send_signal(signal.SIGHUP)
    wait_until(lambda: "eights" not in ann.exchange("games"), "the settings to be reloaded", pause=1)

    copy = bot.run("gm-bot", "backup", "-")
    ann.ask("buy 0; done", "Round 3/10")
    assert bot.stop() == 0
    ann.expect_public("I am stopping")
    assert not bot.is_healthy()
    bot.run("gm-bot", "restore", "-", given=copy)
    bot.start()
    assert "Round 2/10" in ann.expect_public("I am back")
    size = int(bot.run("du", "-sm", "/opt/gm-bot").split()[0])
    print(f"A friend played both bots. One reloaded, stopped and was restored. Its image adds {size} MB to its base.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="gm-image-") as scratch, ExitStack() as stack:
        Path(scratch).chmod(0o755)
        main(Path(scratch), stack)
