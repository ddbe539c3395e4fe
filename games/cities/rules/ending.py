"""How a game ends."""

from collections.abc import Mapping

from gm_bot.api import Play, Result, bold, call, listed, who
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import names


def gold_by_seat(state: State) -> dict[int, int]:
    return {seat: state.gold[seat] for seat in state.playing}


def richest(gold: Mapping[int, int]) -> list[int]:
    most = max(gold.values())
    return [seat for seat, amount in gold.items() if amount == most]


def winners(state: State, gold: Mapping[int, int]) -> list[int]:
    """Who wins if this round ends with that gold; nobody if the game goes on."""
    leaders = richest(gold)
    outright = len(leaders) == 1 and gold[leaders[0]] >= GOLD_TO_WIN
    return leaders if outright or state.is_last_round else []


def end_if_won(state: State, play: Play) -> None:
    """The check after trading."""
    gold = gold_by_seat(state)
    most = max(gold.values())
    if not (won := winners(state, gold)):
        if most >= GOLD_TO_WIN:
            play.announce(f"{names(richest(gold))} are tied on {most} gold, so everyone plays another round.")
    elif len(won) == 1 and most >= GOLD_TO_WIN:
        _end(state, won, "target reached", f"wins with {most} gold", play)
    else:
        verb = "wins" if len(won) == 1 else "share the win"
        _end(state, won, "round cap", f"{verb} with {most} gold after the last round", play)


def forfeit(state: State, play: Play) -> None:
    _end(state, state.playing, "forfeit", "wins as the last player left", play)


def _end(state: State, won: list[int], ending: str, how: str, play: Play) -> None:
    gold = gold_by_seat(state)
    state.phase = "over"
    state.result = Result(winners=won, scores=[gold.get(seat) for seat in range(len(state.gold))], ending=ending)
    play.announce(f"{bold('Game over')}: {listed(map(call, won))} {how}.")
    if beaten := sorted((seat for seat in gold if seat not in won), key=lambda seat: -gold[seat]):
        play.announce(f"{listed(f'{who(seat)} has {gold[seat]}' for seat in beaten)}.")
