"""A whole game of Startups on a real server, with a takeover and a CTO."""

import re

from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, HIRE_COSTS, STARTUPS
from tests.support.programs import wait_until

GAMES = 6


def has_cto(state):
    return CTO_LEVEL in state.levels


def choose(match, prompt):
    """Everyone buys and sells willingly, and the first seat collects a field that a rival has a share in."""
    state = match.state
    if state.request:
        return "accept"
    if state.phase == "buy":
        # Leaving the last of a field to a rival means that no field is ever whole without a takeover.
        return "pass" if state.completes_field(prompt.seat, state.squares[prompt.seat]) else "buy"
    if prompt.seat == 0 and not has_cto(state):
        for field, most in state.affordable_hires(0).items():
            # Staff a field in one go, so that no rival goes bankrupt on its developers before it has a CTO.
            developers = state.vacancies(field) - len(FIELDS[field])
            if most > developers:
                return f"hire {field} {developers}" if developers else f"hire {STARTUPS[FIELDS[field][0]].key}"
        for square in state.takeover_targets(0):
            if HIRE_COSTS[STARTUPS[square].field] <= HIRE_COSTS["fintech"]:
                return f"takeover {STARTUPS[square].key}"
    return state.phase


def test_a_game_with_a_takeover_and_a_cto(party):
    ann, _bob, watcher = party.enter("ann", "bob", "watcher")
    # About one game in 200 withholds the cheap fields to the end.
    for game_id in range(1, GAMES + 1):
        ann.exchange("start startups ann bob")
        match = party.play(choose, game_id=game_id)
        if has_cto(match.state):
            break
    else:
        raise AssertionError(f"nobody hired a CTO in {GAMES} games")

    def hear(pattern):
        # A long announcement may be split over lines at any space.
        wait_until(lambda: re.search(pattern, " ".join(watcher.public)), lambda: f"{pattern!r} in {watcher.public}")

    name = party.game(game_id)[0].name_of
    buyer, seller, winner = name(0), name(1), match.result.winners[0]
    hear(rf"{buyer} asks {seller} to sell ([\w ]+) for (£[\d,]+)\..* {seller} sells \1 to {buyer} for \2 ")
    hear(f"{buyer} hires a CTO at")
    hear(f"Game over: {name(winner)} .*£{match.result.scores[winner]:,}")
    party.verify(game_id)
