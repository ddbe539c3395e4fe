"""The ideas of the game, each offered when it first matters."""

from gm_bot.api import Prompt
from gm_bot.games.cities.commands.turns import is_time_to_save
from gm_bot.games.cities.rules import decisions
from gm_bot.games.cities.rules.routes import routes_to_offer
from gm_bot.games.cities.rules.sites import sites
from gm_bot.games.cities.view import View

_LESSONS = {
    "goal": "You are racing to 100 gold, which cities earn when anyone's dice land on or next to them. "
    "Name a square for your first city: one away from the edge is hit more often.",
    "dice": "One die names two columns and the other two rows, and the four squares where they cross pay. "
    "You choose which die is which: the brackets show who would earn what.",
    "income": "A city that is hit pays its owner 5. An empty square pays 3 to each city touching it, "
    "and a road 1 to each city that it leads to.",
    "roads": "More cities earn more, but a new one needs a road (3 gold) leading to it from one of yours. "
    'Roads run edge to edge, and "board" shows the map.',
    "cities": "A city costs 10 and goes beside your road, touching no other city. "
    '"build" lists your sites, with how often each would pay.',
    "odds": "Each square is hit by 1 roll in 25, so a city with 8 empty squares round it pays on 9 rolls in 25. "
    "A road there pays 1 instead of 3, so lay only those that you need.",
    "links": "If roads join your city to a rival's, you can trade every round for extra gold. "
    "Your roads may not touch their city, so it takes a road from each of you.",
    "saving": "Only gold in hand counts: the richest with 100 or more wins when a round ends. "
    'A late city will not repay its cost, so say "done" and save.',
    "trading": "A trade makes 3 new gold for two linked cities, each once a round. "
    "Say how much you keep, and your partner gets the rest if they accept.",
    "answering": "An offer pays only if you accept it. Three gold do not split evenly, "
    "so partners who take turns at the larger share keep each other trading.",
    "fees": 'A route through a third player\'s city needs their consent too. "via" names them and their fee.',
}


def lessons(view: View, prompt: Prompt) -> dict[str, str]:
    return {name: _LESSONS[name] for name in _needed(view, prompt)}


def _needed(view: View, prompt: Prompt) -> list[str]:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            return ["goal"]
        case decisions.PICK:
            return ["dice", "income"]
        case decisions.BUILD if is_time_to_save(view):
            return ["saving"]
        case decisions.BUILD:
            has_grown = len(view.board.cities_of(seat)) > 1
            has_site = has_grown or sites(view.board, "city", seat)
            return ["roads", *(["cities", "odds"] if has_site else []), *(["links"] if has_grown else [])]
        case decisions.ANSWER:
            return ["answering", *(["fees"] if decisions.offer_asked_about(view, prompt).terms.via else [])]
        case _:
            return ["trading", *(["fees"] if any(route.via for route in routes_to_offer(view, seat)) else [])]
