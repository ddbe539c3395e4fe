"""Liar's Dice, with its one secret declared, and with no view, `imagine` or computer player of its own."""

from typing import Annotated

from pydantic import BaseModel, Field

from gm_bot.api import Move, Number, Options, Prompt, Refusal, Result, Rules, Secret, who

FACES = range(1, 7)


class DiceOptions(Options):
    dice: int = Field(default=3, ge=1, le=5, description="How many dice each player has at first, 1-5.")


class State(BaseModel):
    cups: Annotated[list[list[int]], Secret("cup", among=FACES)]
    bid: tuple[int, int] = (0, 6)
    bidder: int = 0
    mover: int = 0
    turns: int = 0


class View(State):
    seat: int | None


class Bid(Move):
    """Claim that at least so many dice show a face."""

    word, examples = "bid", ("bid 2 5",)
    count: Annotated[int, Number("COUNT", low=1)]
    face: Annotated[int, Number("FACE", low=1, high=6)]

    @classmethod
    def legal(cls, view, seat):
        for count in range(1, sum(map(len, view.cups)) + 1):
            for face in (face for face in FACES if (count, face) > view.bid):
                yield cls.as_choice(f"{count} of {face}", "You claim that many.", count=count, face=face)


class Liar(Move):
    """Doubt the last bid. Whoever is wrong loses a die."""

    word, examples = "liar", ("liar",)

    @classmethod
    def legal(cls, view, seat):
        return [cls.as_choice("Liar", "The cups are lifted.")] if view.bid[0] else []


class LiarsDice(Rules):
    name, title, summary, aim = "liars", "Liar's Dice", "bluff", ("Be the last with any dice.",)
    max_players, commands = 4, (Bid, Liar)
    state_type, view_type, options_type = State, View, DiceOptions

    def setup(self, seats, options, play):
        state = self.state_type(cups=[[0] * options.dice] * seats)
        self.shake(state, play)
        return state

    def shake(self, state, play):
        for seat, cup in enumerate(state.cups):
            state.cups[seat] = [play.dice("cup", state.turns, seat).roll(6) for _ in cup]
            self.tell_roll(state, seat, play)

    def tell_roll(self, state, seat, play):
        play.tell(seat, f"You roll {state.cups[seat]}.")

    def apply(self, state, seat, move, play):
        if seat != state.mover:
            raise Refusal(f"It is {who(state.mover)}'s turn.")
        state.turns += 1
        if isinstance(move, Bid):
            if (move.count, move.face) <= state.bid or move.count > sum(map(len, state.cups)):
                raise Refusal("Bid higher, but no more dice than there are.")
            state.bid, state.bidder = (move.count, move.face), seat
            play.announce(f"{who(seat)} bids {move.count} of {move.face}.")
        elif not state.bid[0]:
            raise Refusal("There is no bid to doubt.")
        else:
            self.lift(state, seat, play)
        seats = [*range(seat + 1, len(state.cups)), *range(seat + 1)]
        state.mover = next(each for each in seats if state.cups[each])

    def lift(self, state, seat, play):
        count, face = state.bid
        loser = seat if sum(cup.count(face) for cup in state.cups) >= count else state.bidder
        self.reveal_cups(play)
        play.announce(f"The cups held {state.cups}, and {who(loser)} loses a die.")
        state.cups[loser].pop()
        state.bid = (0, 6)
        self.shake(state, play)

    def reveal_cups(self, play):
        play.reveal("cup")

    def turn(self, state):
        return f"Turn {state.turns + 1}"

    def waiting(self, state):
        return [Prompt(state.mover, "bid", 30, self.commands)]

    def ask(self, view, prompt):
        return f"You hold {view.cups[prompt.seat]}."

    def on_timeout(self, state, prompt, play):
        self.apply(state, prompt.seat, Liar() if state.bid[0] else Bid(count=1, face=1), play)

    def status(self, view):
        return [f"Dice: {[len(cup) for cup in view.cups]}."]

    def result(self, state):
        left = [seat for seat, cup in enumerate(state.cups) if cup]
        return Result(winners=left, scores=[*map(len, state.cups)], ending="dice") if len(left) == 1 else None
