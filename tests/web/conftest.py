import urllib.error
import urllib.request

import pytest

from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import free_port


class Site(Party):
    def __init__(self, server, bot, port):
        super().__init__(server, bot)
        self.port, self.address = port, f"http://127.0.0.1:{port}"

    def open(self, path, method="GET"):
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return direct.open(urllib.request.Request(self.address + path, method=method), timeout=30)
        except urllib.error.HTTPError as error:
            return error

    def get(self, path):
        with self.open(path) as response:
            assert response.status == 200, path
            return response.read().decode()

    def status(self, path, method="GET"):
        with self.open(path, method) as response:
            return response.status


@pytest.fixture
def site(ngircd, tmp_path):
    port = free_port()
    with Bot(tmp_path, ngircd.port, web__enabled=True, web__port=port, web__max_viewers=3) as bot:
        yield Site(ngircd, bot, port)
        assert "ERROR" not in bot.log
