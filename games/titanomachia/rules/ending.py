"""Achieving objectives, the end of the game, and who has won."""

from collections.abc import Sequence

from gm_bot.api import Play, Result
from gm_bot.games.titanomachia.rules.board import SEATS, objective_owner, rival_of
from gm_bot.games.titanomachia.state import Ending, State, TitanOptions, Verdict
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.text.announcements import verdict_text

IDLE_ROUNDS = 2  # with no last round, so many in a row without an order end the game


def held_objectives(field: Battlefield, seat: int) -> list[str]:
    """The seat's own objectives with a crewed core on them."""
    return [
        titan.core
        for titan in field.crewed(seat)
        if titan.core in field.objectives and objective_owner(titan.core) == seat
    ]


def achieve_objectives(field: Battlefield) -> list[tuple[int, str]]:
    achieved = [(seat, square) for seat in SEATS for square in held_objectives(field, seat)]
    for seat, square in achieved:
        del field.objectives[square]
        field.achieved[seat] += (square,)
    return achieved


def verdict_on_crews(field: Battlefield, options: TitanOptions) -> Verdict | None:
    """Tested after every order: a side with no Crew left has lost."""
    if not options.knockout:
        return None
    standing = [seat for seat in SEATS if field.crewed(seat)]
    return None if len(standing) == len(SEATS) else Verdict(ending="crew", winners=standing or list(SEATS))


def time_limit(options: TitanOptions, number: int, last_order_round: int) -> Ending | None:
    """The ending that the close of that round brings, whatever is on the board."""
    if options.rounds:
        return "last round" if number == options.rounds else None
    return "standstill" if number - last_order_round >= IDLE_ROUNDS else None


def verdict_at_close(field: Battlefield, reserves: Sequence[int], limit: Ending | None) -> Verdict | None:
    """Tested once a round's objectives are achieved. The higher score wins, then the larger Reserve."""
    ending: Ending
    if all(field.achieved):
        ending = "objectives"
    elif not all(field.objectives_of(seat) for seat in SEATS):
        ending = "no objectives left"
    elif limit:
        ending = limit
    else:
        return None
    standings = [(field.score(seat), reserves[seat]) for seat in SEATS]
    return Verdict(ending=ending, winners=[seat for seat in SEATS if standings[seat] == max(standings)])


def finish(state: State, verdict: Verdict, play: Play) -> None:
    state.phase, state.verdict, state.active = "over", verdict, None
    state.bids, state.drafts, state.ready = {}, {}, []
    if play.is_heard:
        play.announce(verdict_text(verdict, state.field, state.reserves))


def resign(state: State, seat: int, play: Play) -> None:
    finish(state, Verdict(ending="forfeit", winners=[rival_of(seat)]), play)


def result(state: State) -> Result | None:
    if (verdict := state.verdict) is None:
        return None
    resigned = set(SEATS) - set(verdict.winners) if verdict.ending == "forfeit" else set()
    scores = [None if seat in resigned else state.field.score(seat) for seat in SEATS]
    return Result(winners=verdict.winners, scores=scores, ending=verdict.ending)
