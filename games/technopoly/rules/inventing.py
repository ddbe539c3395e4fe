"""A design, from the first card to its name; and the swap of a Mysterious card, which reopens one."""

from collections.abc import Sequence
from math import inf
from typing import Literal

from gm_bot.api import Play, Refusal, bold, counted, who
from gm_bot.games.technopoly.commands.arguments import CardPlay
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules import deck, nominating, stockpiles
from gm_bot.games.technopoly.rules.cards import ABILITIES, COSTS, PLAIN_COSTS, Card, explained
from gm_bot.games.technopoly.rules.naming import kind_named, require_well_formed
from gm_bot.games.technopoly.rules.work.orders import Job
from gm_bot.games.technopoly.state import Board, Design, Kind, State
from gm_bot.games.technopoly.text.names import category, described, plural

LIMITED_ROUNDS = 3

Phase = Literal["responding", "nominating", "adding", "naming", "naming waste"]


class Invention(Job):
    single = True
    repeatable = False
    is_news = False  # its first card or its name is announced

    def __init__(self, board: Board, opening: CardPlay | None = None) -> None:
        super().__init__(board)
        if not inventions_left(board):
            raise Refusal(f"A turn has at most {counted(board.options.inventions, 'invention')}.")
        self._opening = opening

    def perform(self, state: State, repeats: int, play: Play) -> str:
        kind = Kind(id=len(self.board.kinds), inventor=self.mover)
        self.board.kinds.append(kind)
        self.board.design = Design(kind=kind.id)
        self.board.turn.inventions += 1
        return "starts an invention"

    def follow_up(self, state: State, play: Play) -> None:
        if self._opening:
            play_card(state, self.mover, self._opening, play)


def inventions_left(board: Board) -> float:
    return (board.options.inventions or inf) - board.turn.inventions


def phase(board: Board, design: Design) -> Phase:
    if design.awaited:
        return "responding"
    if design.nominations:
        return "nominating"
    if board.kinds[design.kind].name:
        return "naming waste"
    return "adding" if design.adding else "naming"


def awaited(board: Board, design: Design) -> list[int]:
    kind = board.kinds[design.kind]
    if design.awaited:
        return design.awaited
    chooser = nominating.nominator(board, kind, design.nominations[0]) if design.nominations else None
    return [nominating.designer(board, kind) if chooser is None else chooser]


def play_card(state: State, seat: int, played: CardPlay, play: Play) -> None:
    board = state.board
    design = _require_phase(board, seat, "play a card", "responding", "adding")
    responding, shielded = bool(design.awaited), design.shielded
    if responding:
        design.awaited.remove(seat)
    else:
        design.plays += 1
        design.shielded = False
    verb = "responds with" if responding else "adds" if design.plays > 1 else "starts an invention with"
    _add_card(state, design, seat, played, verb, play)
    if not responding and not shielded:
        design.awaited = [
            rival for rival in responders(board, seat) if state.hands[rival] and rival not in design.passing
        ]


def responders(board: Board, inventor: int) -> list[int]:
    rivals = board.rivals(inventor)
    return [min(rivals, key=lambda rival: (rival < inventor, rival))] if board.options.oneresponse else rivals


def pass_on_design(board: Board, seat: int, play: Play, *, whole_design: bool = False) -> None:
    if whole_design and board.design and seat != board.mover and phase(board, board.design) != "naming waste":
        design = board.design
        design.passing = sorted({*design.passing, seat})
        design.awaited = [rival for rival in design.awaited if rival != seat]
        play.tell(seat, "You pass for the rest of this invention.")
        return
    design = _require_phase(board, seat, "pass", "responding", "adding", "naming waste")
    if design.awaited:
        design.awaited.remove(seat)
        play.tell(seat, "You pass.")
    elif phase(board, design) == "adding":
        design.adding = False
        play.tell(seat, "You add no more cards.")
    else:
        _set_name(board, design, None, play)


def choose_fuels(board: Board, seat: int, names: Sequence[str], play: Play) -> None:
    design = _require_phase(board, seat, "choose anything", "nominating")
    nominating.nominate_named(board, board.kinds[design.kind], design.nominations[0], names, play)
    del design.nominations[0]


def give_name(board: Board, seat: int, name: str, measure: str | None, play: Play) -> None:
    design = _require_phase(board, seat, "name anything", "adding", "naming", "naming waste")
    require_well_formed(name, "name")
    if measure is not None:
        require_well_formed(measure, "measure")
    taken = kind_named(board, name)
    if taken and name.casefold() in (taken.name.casefold(), plural(taken).casefold()):
        raise Refusal(f"{taken.name} already exists, so pick another name.")
    is_left_alone = not name.isascii() or name[1:2].isupper()  # as in "iPod"
    _set_name(board, design, name if is_left_alone else name[0].upper() + name[1:], play, measure)


def scrap(state: State, seat: int, play: Play) -> None:
    """Finish a design without naming it. The type still exists, or scrapping would be a way out of Unstoppable."""
    design = _require_phase(state.board, seat, "scrap anything", "adding", "naming")
    while state.board.design:
        _set_name(state.board, design, None, play)
        advance(state, play)


def swap_mysterious(state: State, kind: Kind, played: CardPlay, play: Play) -> None:
    board = state.board
    if not kind.has(Card.MYSTERIOUS):
        raise Refusal(f"{kind.name} is not Mysterious, so its cards cannot be replaced.")
    board.design = Design(kind=kind.id, adding=False)
    _add_card(state, board.design, board.mover, played, f"replaces Mysterious on {kind.name} with", play)
    kind.cards.remove(Card.MYSTERIOUS)
    for owner in board.rivals(board.mover):
        if board.count(owner, kind):
            play.tell(owner, f"{who(board.mover)} has made your {kind.name} {explained(kind.cards[-1])}.")
    stockpiles.settle(board, play)


def decide_by_default(board: Board, design: Design, seat: int, play: Play) -> None:
    match phase(board, design):
        case "responding" | "adding":
            pass_on_design(board, seat, play)
        case "nominating":
            nominating.nominate_at_random(board, board.kinds[design.kind], design.nominations.pop(0), play)
        case "naming" | "naming waste":
            _set_name(board, design, None, play)


def advance(state: State, play: Play) -> None:
    """Take the design as far as it goes without anyone having to decide anything."""
    board, design = state.board, state.board.design
    if design is None:
        return
    kind = board.kinds[design.kind]
    design.awaited = [seat for seat in design.awaited if state.hands[seat]]
    if design.awaited:
        return
    if kind.has(Card.FLAWED) and not kind.name:
        design.adding, design.nominations, kind.slots, kind.ties = False, [], [], {}
    while design.nominations:
        nomination = design.nominations[0]
        by_dice = nominating.nominator(board, kind, nomination) is None
        if not by_dice and len(nominating.candidates(board, kind, nomination)) > 1:
            return
        nominating.nominate_at_random(board, kind, design.nominations.pop(0), play, mixed=by_dice)
    if not kind.name:
        design.adding = design.adding and bool(state.hands[board.mover])
        return
    abandoned = kind.has(Card.FLAWED) and not board.turn.swapped
    if kind.has(Card.POLLUTING) and kind.waste is None and not abandoned:
        kind.waste = len(board.kinds)
        board.kinds.append(Kind(id=kind.waste, cards=[Card.POLLUTANT], is_waste=True))
    if kind.waste is None or board.kinds[kind.waste].name:
        deck.discard(state, design.spent)
        board.design = None


def _add_card(state: State, design: Design, seat: int, played: CardPlay, verb: str, play: Play) -> None:
    board = state.board
    kind, card = board.kinds[design.kind], played.instead or played.card
    _require_playable(state, kind, seat, played)
    deck.give_up_card(state, seat, played.card, play)
    play.reveal("played card")  # so that no order that plays one can be undone
    design.spent.append(played.card)
    kind.cards += cards_gained(board, kind.cards, card)
    if card is Card.RESEARCHED:
        design.shielded = True
    if card is Card.LIMITED:
        kind.last_mining_round = board.round + LIMITED_ROUNDS
    play.announce(f"{who(seat)} {verb} {f'{played.card} as ' if played.instead else ''}{explained(card)}.")
    nomination = nominating.open_nomination(kind, card, seat)
    if not played.fuels:
        design.nominations += [nomination] if nomination else []
    elif nomination and nominating.nominator(board, kind, nomination) == seat:
        nominating.nominate_named(board, kind, nomination, played.fuels, play)
    else:
        raise Refusal(f"{card} leaves you no Fuel to choose.")


def _require_playable(state: State, kind: Kind, seat: int, played: CardPlay) -> None:
    deck.require_held(state.hands[seat], [played.card])
    if played.instead and not state.board.options.anyfuel:
        raise Refusal("A card can be played as another only in a game started with anyfuel=yes.")
    if played.instead and played.instead not in PLAIN_COSTS:
        raise Refusal("A card can be played only as 1a or as 1c.")
    if not may_add(kind, played.instead or played.card):
        raise Refusal(f"It is {played.card} already.")


def cards_gained(board: Board, cards: Sequence[Card], card: Card) -> list[Card]:
    """What a type with those cards gains when a card is played on it, that card last."""
    fittings = (Card.AUTOMATIC, Card.MINER) if board.options.autominers and card in ABILITIES else ()
    return [*(extra for extra in fittings if extra is not card and extra not in cards), card]


def may_add(kind: Kind, card: Card) -> bool:
    return card in COSTS or card not in kind.cards


def _set_name(board: Board, design: Design, name: str | None, play: Play, measure: str | None = None) -> None:
    kind = board.kinds[design.kind]
    if kind.name and kind.waste is not None:
        waste = board.kinds[kind.waste]
        waste.name, waste.measure = name or _default_name(board, waste, "Waste"), measure or waste.measure
        play.announce(f"The Waste from {kind.name} is called {waste.name}.")
        return
    kind.name, kind.measure = name or _default_name(board, kind, category(kind)), measure or kind.measure
    kind.rights = [seat for seat in board.seats if seat == kind.inventor]
    design.adding = False
    measured = f", measured by the {measure}" if measure else ""
    play.announce(f"{who(board.mover)} invents {bold(kind.name)}, {described(board, kind)}{measured}.")
    if write_kind(kind) == kind.tag:
        play.announce(f"In commands it is {kind.tag}, or its name in quotes.")
    nominating.bind_pending(board, kind, play)


def _default_name(board: Board, kind: Kind, sort: str) -> str:
    name = f"{sort}-{kind.id}"
    while kind_named(board, name):
        name += "a"
    return name


def _require_phase(board: Board, seat: int, action: str, *phases: Phase) -> Design:
    design = board.design
    if design is None:
        raise Refusal(f"You cannot {action} now: nothing is being invented.")
    if seat not in awaited(board, design) or phase(board, design) not in phases:
        raise Refusal(f"You cannot {action} at this point of the invention.")
    return design
