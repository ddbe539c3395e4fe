"""The end of the game, after the last round or by forfeit."""

from gm_bot.api import Play, Result
from gm_bot.games.simcapitalism.rules.scoring import final_prestige, leaders, totals
from gm_bot.games.simcapitalism.state import State
from gm_bot.games.simcapitalism.text import events


def end_on_prestige(state: State, play: Play) -> None:
    state.phase = "over"
    if not play.is_heard:
        return
    playing = state.playing()
    for seat, firm in playing.items():
        # There is no next prompt to carry a verdict, and the channel explains every verdict but this one.
        if firm.last_bid and firm.last_bid.verdict == "lost tie":
            play.tell(seat, events.verdict(firm.last_bid))
    play.announce(events.game_over(final_prestige(state)))
    play.announce(events.cash_left({seat: firm.cash for seat, firm in playing.items()}))


def end_by_forfeit(state: State, play: Play) -> None:
    state.phase, state.offer = "over", {}
    play.announce(events.forfeit(*state.playing()))


def result_of(state: State) -> Result | None:
    if state.phase != "over":
        return None
    scores = final_prestige(state)
    return Result(
        winners=leaders(scores),
        scores=totals(scores, len(state.corporations)),
        ending="prestige" if len(scores) > 1 else "forfeit",
    )
