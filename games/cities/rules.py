"""Cities as the host sees it."""

from gm_bot.api import Move, Panel, Play, Prompt, Query, Refusal, Result, Rules, Timer, who
from gm_bot.games.cities import building, drawing, income, invariants, prompts, reports, rulebook, trading, turns
from gm_bot.games.cities.commands import (
    Accept,
    Build,
    Done,
    ListSites,
    ListTrades,
    Pick,
    PickDice,
    Place,
    Reject,
    Roll,
    ShowBoard,
    Trade,
)
from gm_bot.games.cities.players import cpu, obvious
from gm_bot.games.cities.state import TRADING_SECONDS, CitiesOptions, State
from gm_bot.games.cities.view import View, view_of

_WRONG_MOMENT: dict[type[Move], str] = {
    Place: "Only your first city is placed, on your set-up roll.",
    Pick: "You have no roll to pick from now.",
    PickDice: "You have no roll to pick from now.",
    Build: "You can build only on your turn, after your income and while you can pay.",
    Trade: "Trading opens once everyone has had their turn, if any rivals' cities are linked.",
    Accept: "No offer awaits your answer.",
    Reject: "No offer awaits your answer.",
    Done: "You are not building or trading now.",
}


class Cities(Rules[State, View, CitiesOptions]):
    name = "cities"
    title = "Cities"
    summary = "dice, roads and bargaining, in a race to 100 gold"
    aim = rulebook.AIM
    topics = rulebook.TOPICS
    resigning = "You will be out of this game, and your cities will become empty squares."
    max_players = 6
    random_seating = True
    has_secrets = False
    commands = (Place, Pick, PickDice, Build, Trade, Accept, Reject, Done, ListSites, ListTrades, ShowBoard, Roll)
    players = {"cpu": cpu.choose, "obvious": obvious.choose}
    state_type, view_type, options_type = State, View, CitiesOptions

    def setup(self, seats: int, options: CitiesOptions, play: Play) -> State:
        return turns.begin(seats, options.rounds, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        phase = state.phase if state.phase == "trade" or seat == state.mover else None
        match phase, move:
            case "place", Place(square=square):
                building.place(state, square, play)
                turns.end_turn(state, play)
            case "pick", Pick(square=square):
                income.collect(state, income.assignment_activating(state, square), play)
            case "pick", PickDice(column=column, row=row):
                income.collect(state, (column, row), play)
            case "build", Build(pieces=pieces):
                building.build(state, pieces, play)
            case "build", Done():
                _stop_building(state, play)
            case "trade", Trade(partner=partner, keep=keep, source=source, via=via):
                trading.propose(state, seat, partner, keep, source, via, play)
            case "trade", Accept(number=number):
                trading.accept(state, seat, trading.offer_to_answer(state, seat, number), play)
            case "trade", Reject(number=number):
                trading.reject(state, seat, trading.offer_to_answer(state, seat, number), play)
            case "trade", Done():
                trading.finish(state, seat)
                _acknowledge_done_trading(state, seat, play)
            case _:
                raise Refusal(f"{_WRONG_MOMENT[type(move)]} {prompts.what_now(state, seat)}")
        turns.advance(state, play)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        seat = prompt.seat
        play.announce(f"No word from {who(seat)}.")
        match prompt.decision:
            case prompts.PLACE:
                building.place(state, building.first_city_sites(state)[0], play)
                turns.end_turn(state, play)
            case prompts.PICK:
                income.collect(state, income.richer_pick(state), play)
            case prompts.BUILD:
                _stop_building(state, play)
            case prompts.ANSWER:
                trading.reject(state, seat, trading.offer_to_answer(state, seat, int(prompt.key)), play)
            case prompts.TRADE:
                trading.finish(state, seat)
                play.announce(f"{who(seat)} is done trading.")
        turns.advance(state, play)

    def timer(self, state: State) -> Timer | None:
        return Timer(f"trading/{state.round}", TRADING_SECONDS) if state.phase == "trade" else None

    def on_timer(self, state: State, play: Play) -> None:
        play.announce("Trading time is up.")
        turns.end_round(state, play)
        turns.advance(state, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        turns.leave(state, seat, play)
        turns.advance(state, play)

    def turn(self, state: State) -> str:
        stage = f"Round {state.round}" if state.round else "Set-up"
        if state.phase == "over":
            return f"{stage}, game over"
        return f"{stage}, trading" if state.phase == "trade" else f"{stage}, {who(state.mover)}'s turn"

    def waiting(self, state: State) -> list[Prompt]:
        return prompts.waiting(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        if isinstance(query, ShowBoard):
            return reports.board(view)
        if isinstance(query, Roll):
            return [f"I roll the dice for everyone. {prompts.what_now(view, view.viewer)}"]
        if view.viewer is None:
            raise Refusal('That is for players only. Try "board" or "status".')
        if isinstance(query, ListSites):
            return reports.building_sites(view, view.viewer, query.piece)
        return reports.trades(view, view.viewer)

    def draw(self, view: View) -> list[Panel]:
        return drawing.panels(view)

    def result(self, state: State) -> Result | None:
        return state.result

    def check(self, state: State) -> None:
        invariants.check(state)


def _stop_building(state: State, play: Play) -> None:
    play.announce(f"{who(state.mover)} keeps {state.gold[state.mover]} gold.")
    turns.end_turn(state, play)


def _acknowledge_done_trading(state: State, seat: int, play: Play) -> None:
    """The channel hears only of the last "done", on the line that opens the next round."""
    if trading.is_over(state):
        play.announce("Trading is over.")
    else:
        play.tell(seat, f"You are done trading, but can still answer offers. {trading.next_step(state, seat)}")
