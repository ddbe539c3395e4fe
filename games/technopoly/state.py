"""What a game remembers. Everything in `Board` is public; the rest of `State` is secret.

The rulebook's "type" of Object is a `Kind` here. Units are counted, never listed, so a million cost no more than ten.
"""

from random import Random
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from gm_bot.api import Offers, Options, QuickModel, Secret
from gm_bot.games.technopoly.rules.cards import ABILITIES, DECK, Card, Use

ROBOT = 0
FULL_HAND = 3
DIE = 20
FIRST_END_ROLL = 11
STANDARD_INVENTIONS = 3
HOUSE_CAP = 10


class TechnopolyOptions(Options):
    anyfuel: bool = Field(False, description="Any card may be played as Fuel: 1A or 1C.")
    randomfuel: bool = Field(False, description="Dice pick the Fuel for unstarred costs.")
    counters: int | None = Field(None, ge=20, description="The most units of each type, from 20 up.")
    cardless: bool = Field(False, description="Each draw is from all 57 cards.")
    inventions: int = Field(STANDARD_INVENTIONS, ge=0, le=100, description="Inventions a turn, 1-100; 0 for no cap.")
    tradepause: bool = Field(False, description="Play stops while an offer is open.")
    lastrobot: bool = Field(False, description="Your last Robot can be traded.")
    dudfuel: bool = Field(False, description="Costs may name Inert, Flawed or Waste Fuel.")
    strictnoise: bool = Field(False, description="Noisy bars even a Machine's own product.")
    machinecap: int | None = Field(None, ge=2, description="The most Robots, or Machines of one type, for a player.")
    autominers: bool = Field(False, description="Every Machine is also an Automatic Miner.")
    oneresponse: bool = Field(False, description="Only the next player may answer a card.")
    ownfuel: bool = Field(False, description="An inventor may always name their own Fuel for a cost.")
    roundcard: bool = Field(False, description="Everyone draws a card as each new round begins.")
    lateties: bool = Field(False, description="With three or more, a tie goes to the later player.")


class Slot(QuickModel):
    """One point of fuel cost."""

    use: Use
    fuel: int | None = None  # None until a Fuel is nominated
    bars_own: bool = False  # whether Fuels that the inventor discovered are ruled out


class Kind(QuickModel):
    id: int
    name: str = ""  # empty while it is being designed
    measure: str = "unit"
    cards: list[Card] = Field(default_factory=list)
    inventor: int | None = None
    rights: list[int] = Field(default_factory=list)
    slots: list[Slot] = Field(default_factory=list)
    ties: dict[Card, int | None] = Field(default_factory=dict)  # the Fuel of its Synthetic or Synthesiser card
    waste: int | None = None
    is_waste: bool = False
    last_mining_round: int | None = None

    def has(self, card: Card) -> bool:
        return card in self.cards

    @property
    def abilities(self) -> list[Card]:
        return [card for card in self.cards if card in ABILITIES]

    @property
    def is_machine(self) -> bool:
        return self.id == ROBOT or not ABILITIES.isdisjoint(self.cards)

    @property
    def tag(self) -> str:
        """The name that no nick, number or other type can be mistaken for."""
        return f"#{self.id}"

    def slots_for(self, use: Use) -> list[Slot]:
        return [slot for slot in self.slots if slot.use == use]


class Stack(QuickModel):
    """One player's units of one kind."""

    count: int = 0
    ready: int = 0  # may still act this turn
    ran: int = 0  # activated in the owner's latest turn
    breed: int = 0  # may still replicate this turn
    second_shots: dict[Card, int] = Field(default_factory=dict)  # Rapid-Fire units that have fired once, by ability
    watched: int = 0
    fed: int = 0
    damaged: bool = Field(default=False, exclude=True)  # lasts only until the step's losses are settled


class Loss(QuickModel):
    kind: int
    count: int
    cause: str


class Player(QuickModel):
    playing: bool = True
    stacks: dict[int, Stack] = Field(default_factory=dict)  # by kind
    care: dict[int, bool] = Field(default_factory=dict)  # by kind, where the player has set the switch
    scrap: list[int] = Field(default_factory=list)  # the kinds that rivals have lost since this player's last turn
    signal: int = 0  # this round's shift of the end roll
    evaporates: int | None = None  # the kind that the player has chosen to lose
    last_robot_traded: int = 0  # the round
    losses: list[Loss] = Field(default_factory=list)  # the latest since their last turn, for their prompt


class Turn(QuickModel):
    seat: int = 0
    working: bool = False  # once so, it is too late to draw
    swapped: bool = False  # it went on a Mysterious swap, and ends when that is settled
    orders: int = 0
    inventions: int = 0
    forced: list[int] = Field(default_factory=list)  # the Unstoppable kinds whose rights the mover began with
    subjects: list[int] = Field(default_factory=list)  # the kinds that orders have made or run
    noisy: bool = False
    researching: bool = False
    pauses: dict[int, int] = Field(default_factory=dict)  # by seat, the offers that have stopped play


class Nomination(BaseModel):
    """A card whose Fuel has yet to be picked."""

    card: Card
    player: int
    slots: list[int] = Field(default_factory=list)  # places among the kind's slots; none for a tie


class Design(QuickModel):
    """An invention, or a Mysterious swap, that is under way."""

    kind: int
    adding: bool = True  # whether the inventor may still play cards
    plays: int = 0  # cards that the inventor has played
    awaited: list[int] = Field(default_factory=list)  # who may still respond to the latest of them
    passing: list[int] = Field(default_factory=list)  # who has passed for the whole design
    shielded: bool = False
    nominations: list[Nomination] = Field(default_factory=list)
    spent: list[Card] = Field(default_factory=list)


class HandOff(BaseModel):
    """An order for an Unpredictable Machine, waiting for a rival to aim it."""

    chooser: int
    machines: list[tuple[int, Card]]  # kind and ability; a Manipulator comes before the Machine that it runs
    count: int
    once: bool
    using: list[int]
    again: bool = False


class Board(QuickModel):
    options: TechnopolyOptions
    kinds: list[Kind]  # by id, which is also oldest first
    players: list[Player]
    round: int = 1
    turn: Turn = Turn()
    design: Design | None = None
    hand_off: HandOff | None = None
    ending: Literal["end roll", "forfeit"] | None = None
    last_attack: str = ""  # as it was announced
    end_roll: int | None = None  # the latest, with its signal

    @property
    def mover(self) -> int:
        return self.turn.seat

    @property
    def seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.playing]

    def rivals(self, seat: int) -> list[int]:
        return [other for other, player in enumerate(self.players) if player.playing and other != seat]

    def stack(self, seat: int, kind: Kind) -> Stack:
        """A player's stack, or an empty one that belongs to nobody."""
        return self.players[seat].stacks.get(kind.id) or Stack()

    def count(self, seat: int, kind: Kind) -> int:
        stack = self.players[seat].stacks.get(kind.id)
        return stack.count if stack else 0

    def owned(self, seat: int) -> list[Kind]:
        """The kinds of which a player has units, oldest first."""
        return [self.kinds[key] for key, stack in sorted(self.players[seat].stacks.items()) if stack.count]

    def largest_stacks(self, seat: int) -> list[Kind]:
        """Robots, and then the other kinds that a player owns, the most numerous first."""
        return sorted(self.owned(seat), key=lambda kind: (kind.id != ROBOT, -self.count(seat, kind)))

    def rights_of(self, seat: int) -> list[Kind]:
        return [kind for kind in self.kinds if seat in kind.rights and kind.name]

    def tagged(self, tag: str) -> Kind:
        return self.kinds[int(tag.removeprefix("#"))]

    @property
    def finished(self) -> list[Kind]:
        return [kind for kind in self.kinds if kind.name]

    @property
    def robot(self) -> Kind:
        return self.kinds[ROBOT]

    @property
    def ready_robots(self) -> int:
        robots = self.players[self.turn.seat].stacks.get(ROBOT)
        return robots.ready if robots else 0

    def clone(self) -> Self:
        return self.model_validate(self.model_dump())  # several times quicker than a deep copy


class TradedCard(BaseModel):
    card: Card | None = None  # None where any card will do, or where the viewer may not know it
    shown: bool = False
    claim: Card | None = None


class Goods(BaseModel):
    """What one party to a trade hands over."""

    units: dict[int, int] = {}
    shared: list[int] = []
    surrendered: list[int] = []
    cards: list[TradedCard] = []


class Terms(BaseModel):
    give: Goods
    get: Goods
    note: str = ""
    revision: int = 0  # how many offers between the same pair it has replaced in a row


def _other_hand(state: "State", seat: int, rng: Random) -> list[Card]:
    """One card changes places with one deep in the pile, so that the deck stays whole and most moves legal."""
    hand = list(state.hands[seat])
    if hand and state.board.options.cardless:
        hand[rng.randrange(len(hand))] = rng.choice(DECK)
    elif hand and (buried := len(state.pile) - FULL_HAND - len(state.hands)) > 0:  # no one step draws so deep
        place, depth = rng.randrange(len(hand)), rng.randrange(buried)
        hand[place], state.pile[depth] = state.pile[depth], hand[place]
    return sorted(hand)


class State(QuickModel):
    board: Board
    hands: Annotated[list[list[Card]], Secret("hand", draw=_other_hand)]  # each sorted, so that its order tells nothing
    pile: Annotated[list[Card], Secret("pile", owner="nobody")] = []  # drawn from the end
    discards: list[Card] = []
    offers: Offers[Terms] = Offers[Terms]()
    last_offered: dict[int, int] = {}  # by seat, the round of its latest offer
    fruitless: dict[int, dict[int, int]] = {}  # by seat and rival, its offers since the two last traded
    warned_of: str = ""  # the costly draw or swap that the mover need only repeat

    @classmethod
    def imagined(cls, board: Board) -> Self:
        """A copy of the public position with no secrets behind it, on which to try a rule out."""
        return cls(board=board.clone(), hands=[[] for _ in board.players])
