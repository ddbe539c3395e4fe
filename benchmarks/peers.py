"""Sopel and Limnoria, from PyPI, in an environment of their own, with their throttles off."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SOPEL = """[core]
nick = sopel
host = 127.0.0.1
port = {port}
use_ssl = false
owner = nobody
prefix = !
homedir = {home}
enable = echo
flood_burst_lines = 1000000
flood_empty_wait = 0
flood_max_wait = 0
flood_penalty_ratio = 0
"""
_SOPEL_PLUGIN = """from sopel import plugin

@plugin.command("echo")
def echo(bot, trigger):
    bot.say(trigger.group(2))
"""
_LIMNORIA = """supybot.nick: limnoria
supybot.networks: local
supybot.reply.whenAddressedBy.chars: !
supybot.networks.local.servers: 127.0.0.1:{port}
supybot.networks.local.ssl: False
supybot.protocols.irc.throttleTime: 0
supybot.abuse.flood.command: False
supybot.plugins: Utilities
supybot.plugins.Utilities: True
supybot.log.stdout: False
"""


@contextmanager
def running_peers(folder: Path, port: int) -> Iterator[dict[str, int]]:
    """Their process ids, by nick."""
    if os.geteuid() == 0 and not all(each.stat().st_mode & 0o001 for each in Path(sys.executable).resolve().parents):
        sys.exit("The peers run as nobody, who cannot read this Python. Make .venv anew with PYTHON=/usr/bin/python3.")
    environment, home = folder / "peers", folder / "home"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [str(environment / "bin" / "pip"), "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-qq", "sopel==8.0.4", "limnoria==2026.10.4"], check=True)
    (home / "plugins").mkdir(parents=True)
    (home / "plugins" / "echo.py").write_text(_SOPEL_PLUGIN)
    (home / "sopel.cfg").write_text(_SOPEL.format(port=port, home=home))
    (home / "limnoria.conf").write_text(_LIMNORIA.format(port=port))
    user = 65534 if os.geteuid() == 0 else None  # neither is meant to be run as root
    if user:
        folder.chmod(0o755)
        for path in (home, *home.rglob("*")):
            os.chown(path, user, user)
    commands = {"sopel": ["sopel", "start", "-c", str(home / "sopel.cfg")], "limnoria": ["supybot", "limnoria.conf"]}
    processes = {}
    try:
        for nick, (program, *arguments) in commands.items():
            processes[nick] = subprocess.Popen(
                [environment / "bin" / program, *arguments],
                cwd=home,
                env={"HOME": str(home)},
                user=user,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        yield {nick: process.pid for nick, process in processes.items()}
    finally:
        for process in processes.values():
            process.kill()
            process.wait()
