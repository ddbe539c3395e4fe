"""Takes the README's picture: `make picture`.

ann and bob play Cities on IRC, and sam plays on a phone. The bot, the server and the browser are real, and the dice are
seeded. It needs ngircd, Chromium, pngquant and the Roboto font, which is what an Android phone shows.
"""

import base64
import html
import json
import os
import re
import secrets
import subprocess
import tempfile
from pathlib import Path
from string import Template
from unittest import mock
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, ViewportSize, expect

from gm_bot.api._text import fill_names
from gm_bot.games.cities.rules.decisions import BUILD
from tests.support.bot import Bot, Oracle
from tests.support.browser import chromium
from tests.support.client import Client, plain
from tests.support.programs import ROOT, free_port, program, wait_until
from tests.support.servers import Ngircd

_SEED, _ROUND = 1, 7
_CHANNEL = "#table"
_GAMES = "cities,simcapitalism,startups,technopoly,titanomachia"  # without the examples, which the tests install
_PHONE = ViewportSize(width=360, height=800)
_FONTS = """<fontconfig>
  <alias binding="strong"><family>sans</family><prefer><family>Roboto</family></prefer></alias>
  <include>/etc/fonts/fonts.conf</include>
</fontconfig>"""
_SCALE = 1.5


def seed_the_dice() -> None:
    """Runs in the bot's process, which has no setting for this, since an operator must not be able to choose dice."""
    fixed = mock.Mock(wraps=secrets, token_bytes=_SEED.to_bytes)
    mock.patch("gm_bot.referee.seating.lobby.secrets", fixed).start()


def join(home: Page, invitation: str) -> None:
    home.goto(re.findall(r"http\S+/login#\w+", invitation)[0])
    home.get_by_role("button", name="Join as sam").click()
    home.get_by_role("link", name="Go to my games").click()
    expect(home.locator(".lobby")).to_contain_text("ann")


def send(home: Page, text: str) -> None:
    """As the box at the foot of the home page does."""
    post = 'body => fetch("api/me/commands", {method: "POST", headers: {"X-Page": "1"}, body}).then(it => it.json())'
    if error := home.evaluate(post, json.dumps({"text": text})).get("error"):
        raise ValueError(f'sam\'s "{text}" was refused: {error}')


def play_a_move(oracle: Oracle, on_irc: dict[str, Client], home: Page) -> bool:
    """Whoever is awaited takes the bot's first suggestion. False once sam may build in the chosen round."""
    record, match = oracle.game()
    names = [seat.name for seat in record.seats]
    prompt = next(iter(match.prompts.values()))
    name, command = names[prompt.seat], fill_names(match.choices(prompt)[0].command, names.__getitem__)
    if name in on_irc:
        on_irc[name].say(_CHANNEL, f"!{command}")
    elif prompt.decision == BUILD and match.state.round >= _ROUND:
        return False
    else:
        send(home, command)
    wait_until(lambda: oracle.game()[1].snapshot != match.snapshot, f'{name}\'s "{command}"')
    for client in on_irc.values():
        client.catch_up()  # so that the bot's lines are joined in the same way on every run
    return True


def channel_lines(watcher: Client) -> str:
    """What the watcher heard, as HTML, with the bot's bold as an IRC client shows it."""
    styled = (data.decode() for _, data in watcher.received if f" {_CHANNEL} :".encode() in data)
    lines = []
    for nick, text in re.findall(rf"^:(\w+)\S* PRIVMSG {_CHANNEL} :(.*)", watcher.everything(), re.MULTILINE):
        words = html.escape(next(styled).split(" :", 1)[1].rstrip() if nick == "gm" else text)
        words = plain(re.sub(r"\x02(.*?)\x02", r"<b>\1</b>", words))
        lines.append(f'<p class="{nick}"><i>{nick}</i><span>{words}</span></p>')
    return "\n".join(lines)


def photograph(page: Page) -> str:
    page.bring_to_front()
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    return base64.b64encode(page.screenshot()).decode()


def take_parts(folder: Path, browser: Browser) -> dict[str, str]:
    settings = {"web__enabled": True, "web__port": free_port(), "games__games": _GAMES}
    with Ngircd(folder) as server, Bot(folder, server.port, before_start=seed_the_dice, **settings) as bot:
        ann, bob, watcher = (Client(server.port, nick).join(_CHANNEL) for nick in ("ann", "bob", "cy"))
        phone = browser.new_context(
            viewport=_PHONE, device_scale_factor=_SCALE, has_touch=True, reduced_motion="reduce"
        )
        home = phone.new_page()
        ann.exchange("start cities")
        bob.exchange("join")
        join(home, ann.ask("invite sam web", "/login#"))
        ann.exchange("start")
        oracle = Oracle(bot.database)
        while play_a_move(oracle, {"ann": ann, "bob": bob}, home):
            pass
        ann.say(_CHANNEL, "sam: build toward me and we can trade")
        watcher.expect_raw("build toward me")
        send(home, "say one road, coming up")
        watcher.expect_public("coming up")

        seat = phone.new_page()
        seat.goto(urljoin(home.url, "seat?game=1"))
        expect(seat.locator(".picture").first).to_be_visible()
        watcher.catch_up()
        parts = {"seat": photograph(seat), "lines": channel_lines(watcher), "channel": _CHANNEL}
        home.bring_to_front()
        home.reload()
        expect(home.locator("a.awaited").first).to_be_visible()
        return parts | {"home": photograph(home)}


def take(folder: Path) -> bytes:
    (folder / "fonts.conf").write_text(_FONTS)
    os.environ["FONTCONFIG_FILE"] = str(folder / "fonts.conf")
    with chromium() as browser:
        frame = Template(Path(__file__).with_suffix(".html").read_text()).substitute(take_parts(folder, browser))
        page = browser.new_page(device_scale_factor=_SCALE)
        page.set_content(frame)
        whole = page.locator("main").screenshot(omit_background=True)
    return subprocess.check_output([program("pngquant"), "--nofs", "--speed=1", "--strip", "128", "-"], input=whole)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        picture = take(Path(scratch))
    (ROOT / "docs" / "images" / "seat.png").write_bytes(picture)
    print(f"Wrote docs/images/seat.png, {len(picture) // 1000} KB.")
