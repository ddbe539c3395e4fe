import pytest
from hypothesis import HealthCheck, settings

from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.servers import Ngircd

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def ngircd(tmp_path):
    with Ngircd(tmp_path) as server:
        yield server


@pytest.fixture
def party(ngircd, tmp_path):
    with Bot(tmp_path, ngircd.port) as bot:
        yield Party(ngircd, bot)
        assert "ERROR" not in bot.log
