"""The words after `start`, and asking for a game in other words. bob is here, and dee is not."""

import pytest

from gm_bot.engine.registry import Registry
from gm_bot.language import invited_in, read_start

REGISTRY = Registry.installed()


def is_here(nick):
    return nick.lower() in ("ann", "bob")


@pytest.mark.parametrize(
    ("text", "command", "strays"),
    [("cities Bob dee", "start cities Bob dee", []), ("a tournament", "start", ["tournament"]),
     ("cities next week", "start cities", ["next", "week"]), ("unrated cities", "start cities", ["unrated"]),
     ("cities tonight", "start cities", ["tonight"]), ("technopoly for beginners", "start technopoly", ["beginners"]),
     ("titan vs 2 easy bots", "start titanomachia level=easy bots=2", []),
     ("a daily game of startups with house rules", "start startups pace=daily variant=house", [])],
)  # fmt: skip
def test_a_stray_word_is_not_a_player(text, command, strays):
    invited = invited_in(text, REGISTRY, is_here)
    assert (invited.command, invited.strays) == (command, strays)


@pytest.mark.parametrize(
    ("text", "command", "is_certain"),
    [("play startups against the ai", "start startups bots=1", True),
     ("titanomachia, me vs computer", "start titanomachia bots=1", True),
     ("i want to play cities against two computers", "start cities bots=2", True),
     ("can we play a quick game of cities with bob and dee", "start cities bob dee", False),
     ("anyone for cities?", "start cities", False), ("play citeis", "start cities", False)],
)  # fmt: skip
def test_a_game_is_asked_for_in_everyday_words(text, command, is_certain):
    reading = read_start(text, REGISTRY, is_here)
    assert (reading.command, reading.is_certain) == (command, is_certain)


@pytest.mark.parametrize(
    "text",
    ["play despacito", "weather in cities", "cities is fun", "good game", "play fragile"],
)
def test_talk_of_a_game_starts_none(text):
    assert read_start(text, REGISTRY, is_here) is None
