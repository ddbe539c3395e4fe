"""What each Activate card does with a shot. A Manipulator does a Robot's jobs, so it has none of its own."""

from collections.abc import Callable

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.technopoly.commands.arguments import Aim
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card, explained
from gm_bot.games.technopoly.rules.ending import SIGNAL
from gm_bot.games.technopoly.rules.naming import find_kind, kinds_meant
from gm_bot.games.technopoly.rules.work.attacking import Attack, Destruction, Theft
from gm_bot.games.technopoly.rules.work.creating import Creation, require_rights, require_unflawed
from gm_bot.games.technopoly.rules.work.orders import Job
from gm_bot.games.technopoly.rules.work.paying import Bill
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, Kind, State
from gm_bot.games.technopoly.text.names import amount, plural

ONE_AT_A_TIME = frozenset({Card.ANALYSER, Card.MONITOR, Card.RESEARCHER, Card.TRANSMITTER})
UNAIMED = frozenset({Card.RESEARCHER, Card.SYNTHESISER})


class Analysis(Job):
    single = True

    def __init__(self, board: Board, _machine: Kind, aim: Aim) -> None:
        super().__init__(board)
        self._specimen = aimed_kind(board, aim)
        if not self._specimen.is_machine:
            raise Refusal(f"{self._specimen.name} is a Fuel, and only Machines can be analysed.")

    def check(self, repeats: int, bill: Bill) -> None:
        bill.set_aside(self._specimen, 1)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        lost = stockpiles.destroy(self.board, self.mover, self._specimen, 1)
        self._specimen.rights = sorted({*self._specimen.rights, self.mover})
        return f"{'takes apart' if lost else 'studies'} {amount(self.done, self._specimen)}, learning to build it"


class Conversion(Job):
    """Neither creation nor destruction: one for one, whatever the cards say."""

    def __init__(self, board: Board, _machine: Kind, aim: Aim) -> None:
        super().__init__(board)
        if not aim.into:
            raise Refusal("Which Fuel is converted into which?")
        self._source, self._result = aimed_kind(board, aim), find_kind(board, aim.into)
        if self._source.is_machine or self._result.is_machine or self._source is self._result:
            raise Refusal("A Convertor turns one Fuel into a different Fuel.")
        require_unflawed(self._result)

    def check(self, repeats: int, bill: Bill) -> None:
        bill.set_aside(self._source, repeats)
        stockpiles.require_room(self.board, self._result, repeats)

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        return stockpiles.piles_up(self._result)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        stockpiles.remove(self.board, self.mover, self._source, repeats)
        stockpiles.gain(self.board, self.mover, self._result, repeats)
        return f"converts {amount(self.done, self._source)} into {self._result.name}"


class Spying(Job):
    single = True

    def __init__(self, board: Board, _machine: Kind, aim: Aim) -> None:
        super().__init__(board)
        if aim.owner is None or aim.owner not in board.rivals(self.mover):
            raise Refusal("A Monitor is aimed at a rival's nick.")
        self._rival = aim.owner

    def perform(self, state: State, repeats: int, play: Play) -> str:
        cards = listed(map(explained, state.hands[self._rival])) or "no cards"
        if self.done == 1:
            play.tell(self.mover, f"{who(self._rival)} holds {cards}.")
        play.reveal(f"hand/{self._rival}", to=self.mover)
        play.reveal(f"traded card/{self._rival}", to=self.mover)
        return f"sees {who(self._rival)}'s hand"


class Research(Job):
    single = True

    def __init__(self, board: Board, _machine: Kind, _aim: Aim) -> None:
        super().__init__(board)
        self._is_redundant = board.turn.researching

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self.board.turn.researching = True
        return "learns nothing more this turn" if self._is_redundant else "will draw a card as the turn ends"


class Transmission(Job):
    single = True

    def __init__(self, board: Board, _machine: Kind, aim: Aim) -> None:
        super().__init__(board)
        if not aim.sign:
            raise Refusal("A Transmitter needs a sign: + to put off the end, or - to hasten it.")
        self._signal = aim.sign * SIGNAL

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self.board.players[self.mover].signal = self._signal
        if self.board.round < FIRST_END_ROLL:
            return f"signals {self._signal:+}, which does nothing before round {FIRST_END_ROLL}"
        return f"signals {self._signal:+} to this round's end roll"


class NoEffect(Job):
    """Shots that were paid for but have nothing to do."""

    repeatable = False

    def perform(self, state: State, repeats: int, play: Play) -> str:
        return "achieves nothing"


class Copying(Creation):
    def __init__(self, board: Board, _machine: Kind, aim: Aim) -> None:
        super().__init__(board, aimed_kind(board, aim))
        self._require_original()

    def check(self, repeats: int, bill: Bill) -> None:
        self._require_original()
        super().check(repeats, bill)

    def _require_original(self) -> None:
        if not self.board.count(self.mover, self.product):
            raise Refusal(f"You have no {plural(self.product)} to copy.")


def mining(board: Board, _machine: Kind, aim: Aim) -> Job:
    fuel = aimed_kind(board, aim)
    if fuel.is_machine:
        raise Refusal(f"{fuel.name} is a Machine, and a Miner makes only Fuel.")
    job = Creation(board, fuel, "mines")
    require_rights(board, fuel)
    job.batch = 2
    return job


def scavenging(board: Board, _machine: Kind, aim: Aim) -> Job:
    scrap = aimed_kind(board, aim)
    if scrap.id not in board.players[board.mover].scrap:
        raise Refusal(f"No rival has lost any {plural(scrap)} since your last turn.")
    return Creation(board, scrap, "salvages")


def synthesis(board: Board, machine: Kind, _aim: Aim) -> Job:
    fuel = machine.ties.get(Card.SYNTHESISER)
    if fuel is None:
        raise Refusal(f"{machine.name} will make the next Fuel that is invented; until then it does nothing.")
    return Creation(board, board.kinds[fuel])


def aimed_kind(board: Board, aim: Aim) -> Kind:
    """The type aimed at, where no owner is wanted and so a leading nick may be part of its name."""
    if aim.whole and (not aim.kind or kinds_meant(board, aim.whole)):
        return find_kind(board, aim.whole)
    if not aim.kind:
        raise Refusal("On which type?")
    return find_kind(board, aim.kind)


JOBS: dict[Card, Callable[[Board, Kind, Aim], Job]] = {
    Card.ANALYSER: Analysis,
    Card.ATTACKER: Attack,
    Card.CONVERTOR: Conversion,
    Card.COPIER: Copying,
    Card.DESTROYER: Destruction,
    Card.LIBERATOR: Theft,
    Card.MINER: mining,
    Card.MONITOR: Spying,
    Card.RESEARCHER: Research,
    Card.SCAVENGER: scavenging,
    Card.SYNTHESISER: synthesis,
    Card.TRANSMITTER: Transmission,
}
