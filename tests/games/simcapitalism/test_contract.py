from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.testing import GameContract
from tests.support.shortcuts import remember_advice


class TestSimCapitalism(GameContract):
    rules = SimCapitalism
    games = 5
    option_sets = (
        {},
        {"rounds": "12", "minbid": "1,1,1"},
        {"rounds": "5", "minbid": "9,3,1"},
        {"rounds": "1"},
        {"rounds": "4"},
    )
    twin_share = 0.12

    def test_secrets_stay_secret(self, monkeypatch):
        remember_advice(monkeypatch)  # twin worlds give the same view again and again
        super().test_secrets_stay_secret()
