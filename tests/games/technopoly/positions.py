"""Positions for testing one rule at a time, and for random play."""

from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.arguments import CardItem
from gm_bot.games.technopoly.rules import nominating, stockpiles, trading, upkeep
from gm_bot.games.technopoly.rules.cards import ABILITIES, Card, cards_meant
from gm_bot.games.technopoly.rules.naming import find_kind
from gm_bot.games.technopoly.state import Kind, Stack
from gm_bot.testing import Table

NAMES = ("ann", "bob", "cy", "dee")
_TRAITS = [card for card in Card if card not in ABILITIES and card is not Card.FLAWED]
_UPKEEP_CARDS = [Card.SELF_REPLICATING, Card.HIGH_MAINTENANCE, Card.FUEL_1P, Card.MYSTERIOUS, *[Card.EVAPORATING] * 2]


def cards(text):
    return [cards_meant(word)[0] for word in text.split()]


def add_kind(board, name, kind_cards, inventor, fuel=None):
    """A finished invention, all of whose slots and ties name `fuel`."""
    kind = Kind(id=len(board.kinds), name=name, cards=kind_cards, inventor=inventor, rights=[inventor])
    board.kinds.append(kind)
    for card in kind_cards:
        nomination = nominating.open_nomination(kind, card, inventor)
        if nomination and fuel:
            for place in nomination.slots:
                kind.slots[place].fuel = fuel.id
            if not nomination.slots:
                kind.ties[card] = fuel.id
    if Card.LIMITED in kind_cards:
        kind.last_mining_round = board.round + 3
    if Card.POLLUTING in kind_cards:
        kind.waste = len(board.kinds)
        board.kinds.append(Kind(id=kind.waste, name=f"Slag-{name}", cards=[Card.POLLUTANT], is_waste=True))
    return kind


class ArrangedTable(Table):
    """It is ann's turn, and hands are empty until they are dealt."""

    def __init__(self, players=2, robots=10, **options):
        super().__init__(Technopoly(), players, **options)
        self.state.hands = [[] for _ in range(players)]
        self.give("ann", robot=robots)

    @property
    def board(self):
        return self.state.board

    def kind(self, name):
        return find_kind(self.board, name)

    def define(self, name, card_names="", by="ann", fuel=None, **owners):
        add_kind(self.board, name, cards(card_names), NAMES.index(by), fuel and self.kind(fuel))
        for owner, count in owners.items():
            self.give(owner, **{name: count})
        return self

    def give(self, owner, **counts):
        """Set stacks to these sizes, all ready."""
        for name, count in counts.items():
            stacks = self.board.players[NAMES.index(owner)].stacks
            stacks[self.kind(name).id] = Stack(count=count, ready=count, breed=count)
        return self

    def deal(self, **hands):
        for name, text in hands.items():
            self.state.hands[NAMES.index(name)] = sorted(cards(text))
        return self

    def hand(self, name):
        return self.state.hands[NAMES.index(name)]

    def has(self, owner, *names):
        counts = tuple(self.board.count(NAMES.index(owner), self.kind(name)) for name in names)
        return counts if len(names) > 1 else counts[0]

    def ready(self, name="robot", owner="ann"):
        return self.board.stack(NAMES.index(owner), self.kind(name)).ready

    def rights(self, name):
        return [NAMES[seat] for seat in self.kind(name).rights]

    def score(self, name):
        return self.view().scores[NAMES.index(name)]

    def awaited(self):
        return [(NAMES[prompt.seat], prompt.decision) for prompt in self.prompts() if not prompt.hidden]

    def go_round(self):
        """End turns until the next round begins."""
        now = self.board.round
        while self.board.round == now and not self.result:
            said = self.send(NAMES[self.board.turn.seat], "done")
        return said

    def at_round(self, number):
        self.board.round = number
        return self


class StockedTechnopoly(Technopoly):
    """Starts in round 9, well stocked: random players seldom get far enough to own a rich Machine by themselves."""

    max_players = 3
    variants = {}  # their options are mixed into the contract's sets, which takes fewer games
    players = {}

    def setup(self, seats, options, play):
        state = super().setup(seats, options, play)
        board, dice = state.board, play.dice("furniture")
        board.round = 9
        fuels = [add_kind(board, "Coal", [], 0)]
        for number, card in enumerate(_UPKEEP_CARDS):
            extra = dice.choice([trait for trait in _TRAITS if trait is not card])
            fuels.append(add_kind(board, f"Ore{number}", [card, extra], number % seats, fuels[0]))
        abilities = dice.shuffled(sorted(ABILITIES))
        for number in range(7):
            traits = dice.shuffled(_TRAITS)[:2]
            if number == 0 and Card.UNPREDICTABLE not in traits:
                traits.append(Card.UNPREDICTABLE)
            add_kind(board, f"Rig{number}", abilities[2 * number :][:2] + traits, number % seats, dice.choice(fuels))
        for seat in range(seats):
            for kind in board.kinds:
                wanted = 1 if kind.has(Card.UNIQUE) else dice.between(2, 12)
                stockpiles.gain(board, seat, kind, stockpiles.room_for(board, kind, wanted))
        for seat in range(seats):
            hidden = CardItem(card=state.hands[seat][0], hidden=True)
            trading.propose(state, seat, (seat + 1) % seats, [hidden], [CardItem(card=None)], "", play)
        upkeep.start_turn(board, 0)
        return state
