"""The end of the game: by bankruptcy, by resignation or at the round cap."""

from gm_bot.api import Play, Result, bold, call, listed, who
from gm_bot.games.startups.state import Ending, State
from gm_bot.games.startups.text.names import pounds


def end_game(state: State, ending: Ending, play: Play) -> None:
    state.requests.open.clear()
    state.ending = ending
    if not play.is_heard:
        return
    winners = state.winners()
    ranked = [seat for seat in state.ranking() if seat != state.barred]
    equal_in_worth = [seat for seat in ranked if state.worth(seat) == state.worth(winners[0])]
    if len(winners) > 1:
        verdict = f"{listed(map(call, winners))} share the win"
    else:
        verdict = f"{call(winners[0])} wins" + (" by having more cash" if len(equal_in_worth) > 1 else "")
    scores = [f"{who(seat)} {pounds(state.worth(seat))}" for seat in ranked]
    if state.barred is not None:
        scores.append(f"{who(state.barred)} {'bankrupt' if ending.kind == 'bankruptcy' else 'resigned'}")
    play.announce(f"{bold('Game over')}: {verdict}. Net worth: {', '.join(scores)}.")


def on_leave(state: State, seat: int, play: Play) -> None:
    end_game(state, Ending(kind="resignation", loser=seat), play)


def result(state: State) -> Result | None:
    if not state.ending:
        return None
    scores = [None if seat == state.barred else state.worth(seat) for seat in state.seats]
    return Result(winners=state.winners(), scores=scores, ending=state.ending.kind)
