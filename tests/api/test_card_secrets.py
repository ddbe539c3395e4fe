"""Leaks planted in card games, with twins that come for free and with twins written by hand."""

from typing import Annotated

import pytest
from eights import DECK, CrazyEights, Draw, PlayCard
from oddpot import OddPot
from oddpot import State as PotState
from pydantic import BaseModel

from gm_bot.api import Group, LegalMove, Move, Options, PlayingCard, Prompt, Refusal, Result, Rules, Twin, who
from gm_bot.testing import GameContract


def check_secrets(game):
    type("Contract", (GameContract,), {"rules": game, "games": 3})().test_secrets_stay_secret()


class AnnouncesTheDeal(CrazyEights):
    def setup(self, seats, options, play):
        state = super().setup(seats, options, play)
        play.announce(f"The hands are {state.hands.held}.")
        return state


class TellsEachHandToTheNextSeat(CrazyEights):
    def setup(self, seats, options, play):
        state = super().setup(seats, options, play)
        for seat, hand in enumerate(state.hands.held):
            play.tell((seat + 1) % seats, f"You hold {hand}.")
        return state


class CountsAnothersSpadesInTheDeal(CrazyEights):
    def setup(self, seats, options, play):
        state = super().setup(seats, options, play)
        play.tell(0, f"{who(1)} has {sum(DECK.suit(card) == 'spades' for card in state.hands.held[1])} spades.")
        return state


class AnnouncesADrawnCard(CrazyEights):
    def apply(self, state, seat, move, play):
        if isinstance(move, Draw) and state.hands.stock:
            play.announce(f"It is {state.hands.stock[-1]}.")
        super().apply(state, seat, move, play)


class ShowsTheStock(CrazyEights):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.hands.stock[-1:] = state.hands.stock[-1:]
        return view


class OnlyLegalCards(PlayCard):
    """Play a card."""

    @classmethod
    def sample(cls, view, seats, rng):
        fitting = [card for card in view.hands.own if view.fits(card)]
        return f"play {rng.choice(fitting)}" if fitting else None


class RefusesWithTheHolder(CrazyEights):
    commands = (OnlyLegalCards, Draw)

    def waiting(self, state):
        return [Prompt(state.mover, "play", 30, self.commands)]

    def play_card(self, state, seat, move, play):
        if any(move.card in hand for other, hand in enumerate(state.hands.held) if other != seat):
            raise Refusal("A rival holds that.")
        super().play_card(state, seat, move, play)


class Bury(Move):
    """Put two cards under the stock."""

    word, examples, secret = "bury", ("bury 2C 3C",), True
    cards: Annotated[tuple[str, str], Group(PlayingCard(DECK), PlayingCard(DECK))]


class Buries(CrazyEights):
    commands = (PlayCard, Draw, Bury)

    def waiting(self, state):
        return [Prompt(state.mover, "play", 30, self.commands)]

    def choices(self, view, prompt):
        buries = [LegalMove(f"bury {' '.join(view.hands.own[:2])}", "Bury")] if len(view.hands.own) > 2 else []
        return [*buries, *super().choices(view, prompt)]

    def apply(self, state, seat, move, play):
        if not isinstance(move, Bury):
            return super().apply(state, seat, move, play)
        for card in move.cards:
            state.hands.play(seat, card)
            state.hands.stock.insert(0, state.hands.played.pop())
        return self.tell_burial(seat, f"Buried: {move.cards}.", play)

    def tell_burial(self, seat, text, play):
        play.tell(seat, text)


class AnnouncesBuriedCards(Buries):
    def tell_burial(self, seat, text, play):
        play.announce(text)


class Fishing(BaseModel):
    hands: list[list[int]]
    gold: list[int]
    turns: int = 0
    tide: str = ""


class FishingView(BaseModel):
    hand: list[int]
    gold: int | None
    seat: int | None
    seats: int
    turns: int


class Fish(Move):
    """Draw a card."""

    word, examples = "fish", ("fish",)


class WithoutHands(Rules[Fishing, FishingView, Options]):
    """Secret cards and gold in plain lists. Its public dice are in no view."""

    name, title, summary, max_players, commands = "fishing", "Fishing", "draw cards", 3, (Fish,)
    state_type, view_type, options_type = Fishing, FishingView, Options

    def setup(self, seats, options, play):
        cards = play.dice("deal").shuffled(range(10))
        state = Fishing(hands=[cards[2 * seat : 2 * seat + 2] for seat in range(seats)], gold=[0] * seats)
        play.announce(f"The weather is {play.dice('weather').choice(['wet', 'dry'])}.")
        for seat, hand in enumerate(state.hands):
            self.tell_deal(seat, f"The hand is {hand}.", play)
        return state

    def apply(self, state, seat, move, play):
        if seat != state.turns % len(state.hands):
            raise Refusal("It is not your turn.")
        state.hands[seat].append(card := play.dice("draw", seat).roll(50))
        self.tell_draw(seat, f"The card is {card}.", play)
        state.gold[seat] += (wage := play.dice("wage").roll(6))
        play.announce(f"{who(seat)} earns {wage}.")
        state.turns += 1

    def tell_deal(self, seat, text, play):
        play.tell(seat, text)

    def tell_draw(self, seat, text, play):
        play.tell(seat, text)

    def turn(self, state):
        return str(state.turns)

    def waiting(self, state):
        return [Prompt(state.turns % len(state.hands), "fish", 30, [Fish])]

    def ask(self, view, prompt):
        return "Fish."

    def on_timeout(self, state, prompt, play):
        self.apply(state, prompt.seat, Fish(), play)

    def result(self, state):
        return Result(winners=[], scores=state.gold, ending="over") if state.turns == 12 else None

    def view(self, state, seat):
        hand, gold = ([], None) if seat is None else (state.hands[seat], state.gold[seat])
        return FishingView(hand=hand, gold=gold, seat=seat, seats=len(state.hands), turns=state.turns)

    def status(self, view):
        return [f"Turn {view.turns}."]


class WritesTwins(WithoutHands):
    def twins(self, state, viewer, mover, move, rng):
        for seat in set(range(len(state.hands))) - {viewer}:
            twin = state.model_copy(deep=True)
            twin.hands[seat], twin.gold[seat] = [rng.randrange(50) for _ in twin.hands[seat]], rng.randrange(50)
            yield Twin(f"holdings/{seat}", twin)


class KeepsAPublicDrawOutOfTheView(WritesTwins):
    def apply(self, state, seat, move, play):
        super().apply(state, seat, move, play)
        state.tide = play.dice("tide").choice(["high", "low"])
        play.announce(f"The tide is {state.tide}.")


class Imagines(WithoutHands):
    def imagine(self, view, rng):
        seats = range(view.seats)
        sizes = [2 + len(range(seat, view.turns, view.seats)) for seat in seats]
        hands = [[*view.hand] if seat == view.seat else rng.choices(range(50), k=sizes[seat]) for seat in seats]
        gold = [view.gold if seat == view.seat else rng.randrange(50) for seat in seats]
        return Fishing(hands=hands, gold=gold, turns=view.turns)


def planted(base, method, say):
    return type(f"{base.__name__}_{method}", (base,), {method: lambda self, seat, text, play: say(seat, text, play)})


def in_public(seat, text, play):
    play.announce(text)


def to_the_wrong_seat(seat, text, play):
    play.tell(int(not seat), text)


def revealed(seat, text, play):
    play.reveal(f"holdings/{seat}")
    play.announce(text)


def draw_revealed(seat, text, play):
    play.reveal("draw")
    play.announce(text)


class ImaginedPot(OddPot):
    """Sealed moves, with no twins written."""

    twins = Rules.twins

    def view(self, state, seat):
        return state.model_copy(update={"picks": {each: n * (each == seat) for each, n in state.picks.items()}})

    def imagine(self, view, rng):
        picks = {seat: number or rng.randint(1, 5) for seat, number in view.picks.items()}
        return PotState(**view.model_dump() | {"picks": picks})


class HintsAtASealedMove(ImaginedPot):
    def apply(self, state, seat, move, play):
        play.announce("A bold pick." if move.number > 2 else "A pick.")
        super().apply(state, seat, move, play)


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (AnnouncesTheDeal, 'draw from deal" leaks .* in setup'),
        (TellsEachHandToTheNextSeat, 'draw from deal" leaks .* in setup'),
        (CountsAnothersSpadesInTheDeal, "leaks to ann through the lines, in setup"),
        (AnnouncesADrawnCard, "through the lines, after .*Draw"),
        (AnnouncesBuriedCards, "through the lines, after .*Bury"),
        (ShowsTheStock, "through the view"),
        (RefusesWithTheHolder, "through a refusal"),
        (HintsAtASealedMove, 'a secret move" leaks .* through the lines'),
    ],
)
def test_a_leak_is_caught_with_no_twins_written(game, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_secrets(game)


@pytest.mark.parametrize("base", [WritesTwins, Imagines])
@pytest.mark.parametrize("say", [in_public, to_the_wrong_seat])
@pytest.mark.parametrize(("method", "complaint"), [("tell_deal", "from deal.* in setup"), ("tell_draw", "from draw/")])
def test_a_leaked_deal_or_draw_is_caught_without_hands(base, say, method, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_secrets(planted(base, method, say))


def test_revealing_an_older_secret_does_not_excuse_a_leaked_draw():
    with pytest.raises(AssertionError, match="from draw/"):
        check_secrets(planted(Imagines, "tell_draw", revealed))


@pytest.mark.parametrize(
    "game",
    [
        WritesTwins,
        Imagines,
        ImaginedPot,
        Buries,
        KeepsAPublicDrawOutOfTheView,
        planted(WritesTwins, "tell_deal", revealed),
        planted(Imagines, "tell_draw", draw_revealed),
    ],
)
def test_public_dice_and_declared_reveals_are_no_leak(game):
    check_secrets(game)
