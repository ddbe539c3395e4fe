"""Crazy Eights: hidden hands, a shuffled deck and turns."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from pydantic import BaseModel, Field

from gm_bot import api
from gm_bot.api import Choice, Hands, LegalMove, Move, Play, PlayingCard, Prompt, Refusal, Result, who

DECK = api.Deck("A 2 3 4 5 6 7 8 9 10 J Q K")


class EightsOptions(api.Options):
    cards: int = Field(default=5, ge=1, le=8, description="How many cards each player is dealt, 1-8.")


class State(BaseModel):
    """It serves as the view too, since all but `hands` is public."""

    hands: Hands
    suit: str  # to follow: the top card's, or the one named with an eight
    turns: int = 0
    passes: int = 0  # in a row

    @property
    def mover(self) -> int:
        return self.turns % len(self.hands.held)

    def fits(self, card: str) -> bool:
        return DECK.suit(card) == self.suit or DECK.rank(card) in ("8", DECK.rank(self.hands.played[-1]))


class PlayCard(Move):
    """Play a card that matches the pile in suit or rank. An eight always fits, and may name another suit."""

    word, examples = "play", ("play QS", "play eight of clubs hearts")
    card: Annotated[str, PlayingCard(DECK)]
    suit: Annotated[str | None, Choice("SUIT", DECK.suits)] = None

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        for card in filter(view.fits, DECK.sorted(view.hands.own)):
            for suit in DECK.suits if DECK.rank(card) == "8" else [None]:
                label = f"{card} as {suit}" if suit else card
                yield cls.as_choice(label, f"The next player follows {suit or DECK.suit(card)}.", card=card, suit=suit)


class Draw(Move):
    """Take a card instead of playing. Once the stock is gone this is a pass, allowed only if no card fits."""

    word, aliases, examples, consequence = "draw", ("pass",), ("draw",), "ends turn"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if view.hands.stock:
            yield cls.as_choice("Draw", "You take a card, and your turn ends.")
        elif not any(map(view.fits, view.hands.own)):
            yield cls.as_choice("Pass", "Your turn ends.", word="pass")


def penalty(hand: list[str]) -> int:
    return sum(50 if DECK.rank(card) == "8" else min(10, DECK.strength(card)) for card in hand)


class CrazyEights(api.Rules[State, State, EightsOptions]):
    name, title, summary, max_players = "eights", "Crazy Eights", "be the first to play all your cards", 5
    aim = (
        "Get rid of your cards: match the pile in suit or rank, or else draw one. Eights are wild.",
        "When a hand is empty, or nobody can play, the lowest hand wins: an eight counts 50, a court card 10.",
    )
    commands = (PlayCard, Draw)
    state_type, view_type, options_type = State, State, EightsOptions

    def setup(self, seats: int, options: EightsOptions, play: Play) -> State:
        hands = Hands.deal(DECK.cards, seats, options.cards, play.dice("deal"))
        hands.played.append(hands.stock.pop())
        play.announce(f"The pile starts with {hands.played[-1]}.")
        for seat, hand in enumerate(hands.held):
            play.tell(seat, f"You are dealt {' '.join(DECK.sorted(hand))}.")
        return State(hands=hands, suit=DECK.suit(hands.played[-1]))

    def turn(self, state: State) -> str:
        return f"Turn {state.turns + 1}"

    def waiting(self, state: State) -> list[Prompt]:
        return [Prompt(state.mover, "play", 30, [PlayCard, Draw])]

    def ask(self, view: State, prompt: Prompt) -> str:
        hand = " ".join(DECK.sorted(view.hands.own))
        return f"Follow {view.suit} or match {view.hands.played[-1]}. You hold {hand}."

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        if seat != state.mover:
            raise Refusal(f"It is {who(state.mover)}'s turn.")
        if isinstance(move, PlayCard):
            self.play_card(state, seat, move, play)
        elif drawn := state.hands.draw(seat):
            play.announce(f"{who(seat)} draws.")
            play.tell(seat, f"You draw {drawn[0]}.")
        elif any(map(state.fits, state.hands.held[seat])):
            raise Refusal("The stock is gone, so you must play if you can.")
        else:
            state.passes += 1
            play.announce(f"{who(seat)} passes.")
        state.turns += 1
        if result := self.result(state):
            scores = api.listed(f"{who(each)} {score}" for each, score in enumerate(result.scores))
            play.announce(f"Game over, won by {api.listed(map(who, result.winners))}. Left in hand: {scores}.")

    def play_card(self, state: State, seat: int, move: PlayCard, play: Play) -> None:
        if not state.fits(move.card):
            raise Refusal(f"{move.card} does not fit: follow {state.suit}, match the rank, or play an eight.")
        if move.suit and DECK.rank(move.card) != "8":
            raise Refusal("Only an eight names a suit.")
        state.hands.play(seat, move.card)
        state.suit, state.passes = move.suit or DECK.suit(move.card), 0
        named = f" as {state.suit}" if DECK.rank(move.card) == "8" else ""
        play.announce(f"{who(seat)} plays {move.card}{named}, and has {len(state.hands.held[seat])} left.")

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        card = next(filter(state.fits, state.hands.held[prompt.seat]), None)
        self.apply(state, prompt.seat, PlayCard(card=card) if card else Draw(), play)

    def result(self, state: State) -> Result | None:
        if all(state.hands.held) and state.passes < len(state.hands.held):
            return None
        scores = [penalty(hand) for hand in state.hands.held]
        places = [1 + sum(other < score for other in scores) for score in scores]
        winners = [seat for seat, place in enumerate(places) if place == 1]
        return Result(winners=winners, scores=[*scores], places=places, ending="blocked" if state.passes else "out")

    def imagine(self, view: State, rng: Random) -> State:
        return view.model_copy(update={"hands": view.hands.imagined(DECK.cards, rng)})

    def status(self, view: State) -> list[str]:
        held = api.listed(f"{who(seat)} {len(hand)}" for seat, hand in enumerate(view.hands.held))
        table = f"Pile: {view.hands.played[-1]}, {view.suit} to follow. Stock: {len(view.hands.stock)}. Cards: {held}."
        own = DECK.sorted(view.hands.own)
        return [f"{table} You hold {' '.join(own)}." if own else table]

    def draw(self, view: State) -> list[api.Panel]:
        top, own = view.hands.played[-1], DECK.sorted(view.hands.own)
        pile = api.Cards("Pile", [api.Card(DECK.name(top))], self.status(view)[0])
        return [pile, api.Cards("Your hand", [api.Card(card, DECK.name(card)) for card in own])] if own else [pile]
