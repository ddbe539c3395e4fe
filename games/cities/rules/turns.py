"""The order of play, and the steps that the bot takes because they hold no choice."""

from gm_bot.api import Play, bold, colour, who
from gm_bot.games.cities.rules import ending, income, setup, trading
from gm_bot.games.cities.rules.building import affordable_sites
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.state import CitiesOptions, Imagined, State
from gm_bot.games.cities.text.names import rolls

_MOST_ROUNDS_UNASKED = 20


def begin(seats: int, options: CitiesOptions, play: Play) -> State:
    state = State(
        last_round=options.rounds or None,
        offer_limit=options.offers or None,
        fees=options.fees,
        may_withdraw=options.withdraw,
        link_gold=options.links,
        has_forfeits=options.forfeit,
        gold=[*options.gold, *[0] * seats][:seats],
        trade_income=[[0] * seats for _ in range(seats)],
    )
    order = ", ".join(f"{colour(str(seat + 1), seat)} {who(seat)}" for seat in range(seats))
    play.announce(f"{bold('Set-up.')} Order of play, as numbered on the board: {order}.")
    if funded := [f"{who(seat)} {gold}" for seat, gold in enumerate(state.gold) if gold]:
        play.announce(f"Starting gold: {', '.join(funded)}.")
    income.roll(state, play)
    advance(state, play)
    return state


def advance(state: State, play: Play) -> None:
    """Play on until somebody has a choice to make, or the game is over."""
    first_round = state.round
    while True:
        if state.last_round is None and state.round > first_round + _MOST_ROUNDS_UNASKED:
            return  # a tie that no roll can break would go on for ever, so the mover is asked to pick regardless
        if state.phase == "place" and len(legal := setup.first_city_sites(state)) < 2:
            _place_or_reroll(state, legal, play)
        elif state.phase == "pick" and not income.pick_matters(state):
            income.collect(state, income.assignments(state.dice)[0], play)
        elif state.phase == "build" and not affordable_sites(state.board, state.mover, state.gold[state.mover]):
            end_turn(state, play)
        elif state.phase == "trade" and trading.is_over(state):
            end_round(state, play)
        elif state.phase == "trade" and trading.have_first_offers_ended(state):
            trading.begin_later_offers(state)
        else:
            return


def end_turn(state: State, play: Play) -> None:
    if later := [seat for seat in state.playing if seat > state.mover]:
        start_turn(state, later[0], play)
    elif state.round == 0:
        _start_round(state, play)
    else:
        state.phase = "trade"
        if not trading.is_over(state):
            how = f" Each trade makes {TRADE_GOLD} gold: offer a split."
            play.announce(bold("Trading.") + ("" if state.offers.made else how))


def end_round(state: State, play: Play) -> None:
    trading.end_phase(state, play)
    ending.end_if_won(state, play)
    if state.phase != "over":
        _start_round(state, play)


def leave(state: State, seat: int, play: Play) -> None:
    state.resigned.append(seat)
    lost = state.board.cities_of(seat)
    state.cities = {city: owner for city, owner in state.cities.items() if owner != seat}
    trading.drop_offers_naming(state, seat, play)
    if len(state.playing) == 1:
        trading.end_phase(state, play)
        ending.forfeit(state, play)
        return
    if lost:
        play.announce(f"{who(seat)} leaves {' '.join(lost)} empty; all roads stay.")
    if seat == state.mover and state.phase != "trade":
        end_turn(state, play)
    advance(state, play)


def _place_or_reroll(state: State, legal: list[str], play: Play) -> None:
    if legal:
        play.announce(f"{rolls(state)}, which leaves one square.")
        setup.place(state, legal[0], play)
        end_turn(state, play)
    else:
        play.announce(f"{rolls(state)}, which leaves no room for a city, and rolls again.")
        income.roll(state, play)


def _start_round(state: State, play: Play) -> None:
    state.round += 1
    play.announce(bold(f"Round {state.round}{', the last' if state.is_last_round else ''}."))
    start_turn(state, state.playing[0], play)


def start_turn(state: State, seat: int, play: Play) -> None:
    state.mover = seat
    if isinstance(state, Imagined) and not state.has_stopped and not play.is_heard:
        state.phase, state.has_stopped = "roll", True
        return
    state.phase = "pick" if state.round else "place"
    income.roll(state, play)
