import json
import re
import urllib.error
import urllib.request

import pytest

from tests.support.bot import Bot
from tests.support.browser import PHONE, chromium
from tests.support.party import Party
from tests.support.programs import free_port


class Site(Party):
    def __init__(self, server, bot, port):
        super().__init__(server, bot)
        self.port, self.address = port, f"http://127.0.0.1:{port}"

    def open(self, path, method="GET", body=None, headers=None):
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return direct.open(
                urllib.request.Request(self.address + path, body, headers or {}, method=method), timeout=30
            )
        except urllib.error.HTTPError as error:
            return error

    def get(self, path):
        with self.open(path) as response:
            assert response.status == 200, path
            return response.read().decode()

    def status(self, path, method="GET"):
        with self.open(path, method) as response:
            return response.status

    def link_from(self, client, command="seat"):
        return re.search(r"http\S+/seat#\w+", client.ask(command, "/seat#"))[0]

    def call(self, link, path="/api/seat", body=None, **headers):
        """The status and the JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers["Authorization"] = f"Bearer {link.partition('#')[2]}"
        with self.open(path, "GET" if data is None else "POST", data, headers) as response:
            text = response.read().decode()
            return response.status, json.loads(text) if text.startswith("{") else text

    def move(self, link, text, prompt=None):
        prompt = prompt or self.call(link)[1]["prompts"][0]["id"]
        return self.call(link, "/api/seat/commands", {"text": text, "prompt": prompt})


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def phone(browser):
    """Its first tab stays open, so that the others share one process, which has fonts and scripts loaded.

    It asks for no animations, since with no graphics card they take most of a browser's time.
    """
    phone = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    tab = phone.new_page()
    tab.route("**", lambda route: route.fulfill(content_type="text/html", body=""))
    tab.goto("http://127.0.0.1/")
    return phone


@pytest.fixture
def page(browser, phone, request):
    """With the parameter "own clock" it is on another phone, since a clock that is set stays so for all tabs."""
    has_own_clock = getattr(request, "param", None) == "own clock"
    page, complaints = browser.new_context(viewport=PHONE).new_page() if has_own_clock else phone.new_page(), []
    page.on("console", lambda message: complaints.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: complaints.append(str(error)))
    yield page
    for each in [*phone.pages[1:], *(context for context in browser.contexts if context is not phone)]:
        each.close()
    assert not [each for each in complaints if not each.startswith("Failed to load resource")]


@pytest.fixture
def site(ngircd, tmp_path, request):
    """Its parameter, if it is given one, is the most live pages."""
    port, most = free_port(), getattr(request, "param", 20)
    with Bot(tmp_path, ngircd.port, web__enabled=True, web__port=port, web__max_viewers=most) as bot:
        yield Site(ngircd, bot, port)
        assert "ERROR" not in bot.log
