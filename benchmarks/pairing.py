"""How long the slowest round of a full tournament takes to pair."""

import time
from pathlib import Path
from random import Random

from benchmarks.figures import Figures
from gm_bot.referee.tournaments import pairing, stages
from gm_bot.referee.tournaments.records import MOST_PLAYERS, MOST_ROUNDS
from tests.tournaments.helpers import on_paper


def measure(_folder: Path) -> Figures:
    for form, seats in (("swiss", 2), ("swiss", 3), ("swiss", 6), ("all", 2), ("all", 3)):
        players, rounds = [f"p{at}" for at in range(MOST_PLAYERS)], MOST_ROUNDS if form == "swiss" else None
        tournament, luck, seconds = on_paper(players, format=form, seats=seats, rounds=rounds), Random(0), list[float]()
        stages.begin(tournament)
        while pairing.has_another_round(tournament, range(2, 7)):
            began = time.process_time()
            bouts = pairing.next_round(tournament, range(2, 7))
            seconds.append(time.process_time() - began)
            for bout in bouts:
                places = tuple(luck.sample(range(1, len(bout.players) + 1), len(bout.players)))
                tournament.bouts.append(bout.model_copy(update={"places": places}))
            tournament.round += 1
        yield f"{form}, tables of {seats}, {tournament.round} rounds: the slowest", f"{max(seconds):.2f} s"
