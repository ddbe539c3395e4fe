"""Titanomachia as the bot sees it."""

from collections.abc import Iterable, Sequence
from random import Random

from gm_bot.api import Move, Panel, Play, Prompt, Query, Refusal, Result, Rules, Twin, who
from gm_bot.games.titanomachia import answers, buying, drafts, invariants, queries, rounds, twins
from gm_bot.games.titanomachia.commands import BUYING_MOVES, TURN_MOVES, Bid, Change, Done, Order, Ready
from gm_bot.games.titanomachia.computer import cpu, obvious
from gm_bot.games.titanomachia.drawing.page import panels
from gm_bot.games.titanomachia.geometry import SEATS, opponent
from gm_bot.games.titanomachia.state import State, TitanOptions, Verdict, View, view_of
from gm_bot.games.titanomachia.text import manual, prompts
from gm_bot.games.titanomachia.text.advice import alternatives

_BUYING_SECONDS, _BID_SECONDS, _TURN_SECONDS = 300, 45, 90


class Titanomachia(Rules[State, View, TitanOptions]):
    name = "titanomachia"
    title = "Titanomachia"
    aliases = ("titans",)
    summary = "a duel of giant war machines, with no dice"
    credit = "From the designer's 2014 outline at titanomachina.blogspot.com; the numbers and missions are gm-bot's."
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = "Your opponent will win."
    max_players = 2
    commands = (
        Bid,
        *TURN_MOVES,
        *BUYING_MOVES,
        queries.Preview,
        queries.ShowBoard,
        queries.ShowTitan,
        queries.Look,
        queries.ShowScore,
        queries.ShowCatalogue,
        queries.ShowDraft,
    )
    players = {"cpu": cpu.decide, "obvious": obvious.decide}
    state_type, view_type, options_type = State, View, TitanOptions

    def setup(self, seats: int, options: TitanOptions, play: Play) -> State:
        state = State(options=options, drafts={seat: drafts.starting_draft(options, seat) for seat in SEATS})
        if options.custom:
            play.announce("Both players now buy a Titan and a mission in secret.")
        else:
            buying.set_out(state, play)
        return state

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        if state.phase == "buying" and isinstance(move, Change):
            buying.change_draft(state, seat, move, play)
        elif state.phase == "buying" and isinstance(move, Ready):
            buying.lock(state, seat, play)
        elif state.phase == "bidding" and isinstance(move, Bid):
            rounds.bid(state, seat, move.amount, play)
        elif state.active == seat and isinstance(move, Order):
            rounds.act(state, seat, move, play)
        elif state.active == seat and isinstance(move, Done):
            rounds.end_turn(state, seat, play)
        else:
            raise Refusal(_wrong_moment(state, seat, move))

    def turn(self, state: State) -> str:
        if state.round == 0:
            return "Buying"
        return f"Round {state.round}/{state.options.rounds}, {f'turn {state.turn}' if state.turn else 'bids'}"

    def waiting(self, state: State) -> list[Prompt]:
        if state.phase == "buying":
            return [Prompt(seat, "buy", _BUYING_SECONDS, BUYING_MOVES) for seat in SEATS if seat not in state.ready]
        if state.phase == "bidding":
            return [Prompt(seat, "bid", _BID_SECONDS, [Bid]) for seat in SEATS if seat not in state.bids]
        if state.active is None:
            return []
        return [Prompt(state.active, "act", _TURN_SECONDS, TURN_MOVES, key=str(state.actions))]

    def ask(self, view: View, prompt: Prompt) -> str:
        if view.my_draft:
            return prompts.ask_to_buy(view.my_draft, prompt.seat)
        if view.phase == "bidding":
            return prompts.ask_to_bid(view, prompt.seat)
        return prompts.ask_to_act(view, prompt.seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        if state.phase == "buying":
            buying.lock_by_default(state, prompt.seat, play)
        elif state.phase == "bidding":
            play.tell(prompt.seat, "Time is up, so you bid 0.")
            rounds.seal_bid(state, prompt.seat, 0, play)
        else:
            play.tell(prompt.seat, "Time is up, so your turn is over.")
            rounds.end_turn(state, prompt.seat, play, timed_out=True)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        rounds.finish(state, Verdict(ending="forfeit", winners=[opponent(seat)]), play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return answers.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return answers.answer(view, query)

    def draw(self, view: View) -> Sequence[Panel]:
        return panels(view)

    def result(self, state: State) -> Result | None:
        if (verdict := state.verdict) is None:
            return None
        resigned = set(SEATS) - set(verdict.winners) if verdict.ending == "forfeit" else set()
        scores = [None if seat in resigned else state.field.score(seat) for seat in SEATS]
        return Result(winners=verdict.winners, scores=scores, ending=verdict.ending)

    def check(self, state: State) -> None:
        invariants.check(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins.twins(state, viewer, mover, move, rng)


def _wrong_moment(state: State, seat: int, move: Move) -> str:
    """Why a move does not belong now, and what does."""
    other = who(opponent(seat))
    if state.phase == "buying":
        cure = f'{other} is not ready. "draft" shows yours.' if seat in state.ready else 'Lock your draft with "ready".'
        return f"Play begins when both players have bought. {cure}"
    if isinstance(move, Change | Ready):
        cause = (
            "Buying is over. " if state.options.custom else "Nothing is bought in this game (custom=yes allows it). "
        )
    else:
        cause = "This round's bids are settled. " if isinstance(move, Bid) else ""
    if state.active == seat:
        return f"{cause}It is your turn. {alternatives(state.field, seat)}"
    if state.active is not None:
        return f'{cause}It is {other}\'s turn. Meanwhile "board" shows the map.'
    if seat in state.bids:
        return f'{cause}The round begins when {other} has bid. Meanwhile "board" shows the map.'
    return f'{cause}The round opens with a bid for the first turn: from "bid 0" to "bid {state.reserves[seat]}".'
