"""Starts the demo, and connects its terminal to the bot."""

import asyncio
import re
import socket
import tempfile
import webbrowser
from contextlib import aclosing, suppress
from pathlib import Path

from gm_bot.bot import running
from gm_bot.cli.demo import terminal
from gm_bot.cli.demo.server import loopback_server
from gm_bot.cli.simulate import read_pairs
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.config import Database, Games, Irc, Settings, Web
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.engine.registry import Registry
from gm_bot.irc.message import Message, decode, parse
from gm_bot.problem import show_whole_exceptions
from gm_bot.referee.seating.lobby import require_count, split_options

_CHANNEL = "#demo"
_NICK = "player"
_CHANNEL_PREFIX = re.compile(r'(?<=")!(?=\w)')  # of a quoted command
_BURST_SECONDS = 0.06
_HINT = ' Type a command, or "help". "!status" asks in the channel. /quit or Ctrl-D leaves.'


def play_demo(game: str | None, option_words: list[str], in_browser: bool = False) -> None:
    show_whole_exceptions()
    rules = Registry.installed().get(game or Games().default)
    options = {"bots": str(max(rules.min_players, min(rules.max_players, 3)) - 1)} | read_pairs(option_words)
    own, hosts = split_options(rules, options)
    options_for(rules, own)
    require_count(rules, 1, hosts.bots or 0)
    with tempfile.TemporaryDirectory(prefix="gm-bot-demo-") as folder, loopback_server() as port:
        settings = Settings(
            irc=Irc(
                host="127.0.0.1",
                port=port,
                tls=False,
                public_url=f"irc://127.0.0.1:{port}",
                channels=[_CHANNEL],
                burst=100,
                lines_per_second=50,
                commands_per_minute=600,
                quiet_names=False,
                admins=[f"{_NICK}!*@*"],
            ),
            database=Database(path=Path(folder) / "demo.sqlite3"),
            games=Games(default=rules.name, pace="off"),
            web=Web(enabled=True, port=_free_port()),
        )
        start = " ".join(["start", rules.name, *(f"{name}={value}" for name, value in options.items())])
        with suppress(KeyboardInterrupt):
            asyncio.run(_play(settings, rules, start, in_browser))


async def _play(settings: Settings, rules: AnyRules, start: str, in_browser: bool) -> None:
    port = settings.irc.port
    terminal.show(
        "demo",
        f"IRC server on 127.0.0.1 port {port}. To join from irssi: /connect 127.0.0.1 {port}, then /join {_CHANNEL}",
        "italic",
    )
    terminal.show(
        "demo",
        f"What you type goes to gm in private; lines marked {_CHANNEL} are public. Nothing is kept.",
        "italic",
    )
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    def say(target: str, text: str) -> None:
        writer.write(f"PRIVMSG {target} :{text[:400]}\r\n".encode(errors="replace"))

    writer.write(f"NICK {_NICK}\r\nUSER {_NICK} 0 * :{_NICK}\r\nJOIN {_CHANNEL}\r\n".encode())
    await reader.readuntil(b" 366 ")
    async with running(settings):
        await reader.readuntil(b" JOIN ")
        await reader.readline()
        say("gm", start)
        await _show_burst(reader)
        say("gm", "seat")
        say("gm", "login")
        link = None
        with suppress(TimeoutError):
            while not (link or reader.at_eof()):
                link = re.search(r"http\S+/seat#\w+", await asyncio.wait_for(_show_burst(reader), 2))
        if link and in_browser:
            await asyncio.to_thread(webbrowser.open, link[0])
        listening = asyncio.create_task(_show_lines(reader))
        words = [*COMMANDS.by_word, *(form.word for form in rules.commands)]
        async with aclosing(terminal.typed_lines(words, _HINT)) as lines:
            async for line in lines:
                if line.strip().lower() in ("/quit", "/exit", "/q", "exit"):
                    break
                if line.strip():
                    say(_CHANNEL if line.startswith("!") else "gm", line.strip().splitlines()[0])
        listening.cancel()
    writer.close()


async def _show_lines(reader: asyncio.StreamReader) -> None:
    while not reader.at_eof():
        await _show_burst(reader)


async def _show_burst(reader: asyncio.StreamReader) -> str:
    """Returns what it read."""
    burst = [await reader.readline()]
    with suppress(TimeoutError):
        while burst[-1]:
            burst.append(await asyncio.wait_for(reader.readline(), _BURST_SECONDS))
    _show([message for line in burst if (message := parse(decode(line).rstrip("\r\n")))])
    return decode(b"".join(burst))


def _show(messages: list[Message]) -> None:
    """Public lines first. The bot copies some to private, for clients with two windows; here once is enough."""
    public = []
    for message in messages:
        if message.command == "PRIVMSG" and message.param(0) != _NICK:
            public.append(message.param(1) if message.nick == "gm" else f"<{message.nick}> {message.param(1)}")
        elif message.command in ("JOIN", "PART", "QUIT") and message.nick != "gm":
            public.append(f"{message.nick} {'joins' if message.command == 'JOIN' else 'leaves'}.")
    for text in public:
        terminal.show(_CHANNEL, text, "ansicyan")
    said = [_CHANNEL_PREFIX.sub("", text) for text in public]
    for message in messages:
        if message.command == "PRIVMSG" and message.param(0) == _NICK:
            text = _CHANNEL_PREFIX.sub("", message.param(1))
            for copy in said:
                text = text.removeprefix(f"{copy} ")
            if text not in " ".join(said):
                terminal.show("private", text if message.nick == "gm" else f"<{message.nick}> {text}", "ansigreen bold")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
