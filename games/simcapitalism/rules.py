"""SimCapitalism as the host sees it."""

from collections.abc import Iterable
from random import Random

from gm_bot.api import Move, Panel, Play, Prompt, Query, Refusal, Result, Rules, Twin
from gm_bot.games.simcapitalism import drawing, manual, orders, prompts, reports, rounds, text
from gm_bot.games.simcapitalism.commands import COMMANDS, Bid, Buy, Done, NoBid, NoTarget, Target
from gm_bot.games.simcapitalism.invariants import check_invariants
from gm_bot.games.simcapitalism.players.cpu import cpu
from gm_bot.games.simcapitalism.players.obvious import obvious
from gm_bot.games.simcapitalism.scoring import final_prestige, leaders, totals
from gm_bot.games.simcapitalism.state import CONTRACTS, Corporation, SimCapitalismOptions, State
from gm_bot.games.simcapitalism.twins import twins_of
from gm_bot.games.simcapitalism.view import View, view_of

_BID_SECONDS = 60
_TARGET_SECONDS = 30


class SimCapitalism(Rules[State, View, SimCapitalismOptions]):
    name = "simcapitalism"
    title = "SimCapitalism"
    aliases = ("simcap",)
    summary = "build factories and outbid your rivals for prestige"
    credit = "SimCapitalism was published at glassonion.org."
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = "You will be out of the scoring, and your open orders and taxes will be dropped."
    max_players = 6
    commands = COMMANDS
    players = {"cpu": cpu, "obvious": obvious}
    state_type, view_type, options_type = State, View, SimCapitalismOptions

    def setup(self, seats: int, options: SimCapitalismOptions, play: Play) -> State:
        state = State(
            rounds=options.rounds,
            opening_minimums=dict(zip(CONTRACTS, options.minbid, strict=True)),
            corporations=[Corporation() for _ in range(seats)],
        )
        rounds.open_bidding(state, play)
        return state

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        if state.corporations[seat].resigned_in is not None:
            raise Refusal('You have resigned from this game. "status" shows how it is going.')
        match move:
            case Bid():
                orders.place_bid(state, seat, move, play)
            case NoBid():
                orders.decline_to_bid(state, seat, play)
            case Buy():
                orders.buy_factories(state, seat, move, play)
            case Target():
                orders.aim_taxes(state, seat, move.victims, play)
            case NoTarget():
                orders.aim_taxes(state, seat, [], play)
            case Done() if state.phase == "target":
                orders.finish_targeting(state, seat, play)
            case Done():
                orders.finish(state, seat, play)
        rounds.advance(state, play)

    def turn(self, state: State) -> str:
        return text.round_label(state.round, state.rounds)

    def waiting(self, state: State) -> list[Prompt]:
        if state.phase == "target":
            return [Prompt(seat, "choose whom to tax", _TARGET_SECONDS, (Target, NoTarget)) for seat in state.awaited()]
        return [Prompt(seat, "bid and buy", _BID_SECONDS, (Bid, NoBid, Buy, Done)) for seat in state.awaited()]

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask_for_targets(view) if view.phase == "target" else prompts.ask_for_orders(view)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        if state.phase == "target":
            orders.repeat_targets(state, prompt.seat, play)
        else:
            orders.finish_late(state, prompt.seat, play)
        rounds.advance(state, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        rounds.resign(state, seat, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.score(view)

    def draw(self, view: View) -> list[Panel]:
        return drawing.panels(view)

    def result(self, state: State) -> Result | None:
        if state.phase != "over":
            return None
        scores = final_prestige(state)
        return Result(
            winners=leaders(scores),
            scores=totals(scores, len(state.corporations)),
            ending="prestige" if len(scores) > 1 else "forfeit",
        )

    def check(self, state: State) -> None:
        check_invariants(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins_of(state, viewer, mover, move, rng)
