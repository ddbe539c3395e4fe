import pytest

from tests.home.conftest import make_pages, pages  # noqa: F401


@pytest.fixture(autouse=True)
def few_worlds(monkeypatch):
    monkeypatch.setattr("gm_bot.review.study._FINAL_WORLDS", 24)
    monkeypatch.setattr("gm_bot.review.study._SIFTING_WORLDS", 4)
    monkeypatch.setattr("gm_bot.review.luck._MOST_TRIES", 8)
