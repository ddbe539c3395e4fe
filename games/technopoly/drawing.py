"""The web page: a player's hand and offers, the race, the design in progress, stockpiles and inventions."""

from decimal import Decimal

from gm_bot.api import Card as Tile
from gm_bot.api import Cards, Panel, Picture, Shape, Sheet, counted, label, listed, marker, shape, who
from gm_bot.games.technopoly.rules import inventing
from gm_bot.games.technopoly.rules.cards import COSTS, FACES, Card
from gm_bot.games.technopoly.rules.ending import net_signal, points
from gm_bot.games.technopoly.rules.work.creating import is_exhausted
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Board, Design, Kind
from gm_bot.games.technopoly.text.names import amount, category, costs, creation_verb, with_tie
from gm_bot.games.technopoly.text.reports import end_forecast, offer_text, points_of, standings
from gm_bot.games.technopoly.view import View

_WIDTH = 400
_TRACK_HEIGHT, _ROW_HEIGHT = 58, 38
_BAR_LEFT, _BAR_WIDTH = 30, 246
_MOST_DIGITS = 7
_MOST_STACKS = 8
_MOST_INVENTIONS = 24
_FOR_MACHINES = (Card.AUTOMATIC, Card.ECOLOGICAL, Card.RAPID_FIRE, Card.ONE_SHOT, Card.SLOW, Card.UNPREDICTABLE)


def panels(view: View) -> list[Panel]:
    board = view.board
    design = [_design(board, board.design)] if board.design and not board.ending else []
    inventions = [_inventions(board)] if board.finished[1:] else []
    return [*design, *_hand(view), _race(view), _stockpiles(view), *inventions, *_offers(view)]


def standing(view: View, seat: int) -> str:
    if seat not in view.board.seats:
        return ""
    return "cannot win" if seat in view.outlaws else _tally(view.scores[seat], "point")


def _hand(view: View) -> list[Panel]:
    if view.seat not in view.board.seats or view.seat is None:
        return []
    tiles = [Tile(card, FACES[card].group, lines=[_sentence(FACES[card].gist)]) for card in view.hand]
    return [Cards("Your cards", tiles, caption="" if tiles else "None. Drawing takes a whole turn.")]


def _offers(view: View) -> list[Panel]:
    """They come last, so that one which arrives moves no card."""
    offers = [(offer_text(view.board, offer, view.seat),) for offer in view.offers if view.seat is not None]
    return [Sheet("Your offers", ("Terms",), offers)] if offers else []


def _race(view: View) -> Picture:
    board = view.board
    robots = {seat: board.count(seat, board.robot) for seat in board.seats}
    # Points and Robots share a scale, because a Robot is a point a turn in the making.
    longest = max(*robots.values(), *(view.scores[seat] for seat in board.seats))
    shapes = _round_track(board)
    for row, seat in enumerate(board.seats):
        top, score = _TRACK_HEIGHT + row * _ROW_HEIGHT, view.scores[seat]
        # Names are too long to draw: the stockpiles show whose token is whose.
        shapes.append(shape("g", "", shape("title", "", who(seat)), marker(12, top + 12, 9, seat)))
        look, figure = ("strong red", "cannot win") if seat in view.outlaws else ("strong", _tally(score, "point"))
        shapes += _bar(top, 12, score / longest, f"seat{seat} fill", figure, look)
        shapes += _bar(top + 17, 6, robots[seat] / longest, "muted fill", _tally(robots[seat], "Robot"), "small muted")
    return Picture(
        "The race",
        f"Round {board.round}. Scores: {standings(board)}.",
        _WIDTH,
        _TRACK_HEIGHT + _ROW_HEIGHT * len(board.seats) - 4,
        shapes,
        caption=f"The game ended in round {board.round}." if board.ending else _forecast(board),
    )


def _forecast(board: Board) -> str:
    signal = net_signal(board) if board.round >= FIRST_END_ROLL else 0
    return end_forecast(board) + (f" Transmitters shift the end roll by {signal:+}." if signal else "")


def _round_track(board: Board) -> list[Shape]:
    """One box a round. Transmitters can take a game past the twentieth, and then the track slides along."""
    first, step = max(1, board.round - DIE + 1), _WIDTH / DIE
    shapes = []
    for place, number in enumerate(range(first, first + DIE)):
        risky, now = number >= FIRST_END_ROLL, number == board.round
        box = "ink fill" if now else "amber tint" if risky else "shade fill"
        digits = "paper strong" if now else "muted" if number < board.round else ""
        shapes += [
            shape("rect", box, x=place * step + 1, y=18, width=step - 2, height=22, rx=4),
            label((place + 0.5) * step, 29, str(number), f"small {digits}"),
        ]
    return [
        label(1, 7, "Round", "start small muted"),
        label(_WIDTH - 1, 7, f"From round {FIRST_END_ROLL}, a die may end the game", "end small muted"),
        *shapes,
    ]


def _bar(top: int, height: int, share: float, look: str, text: str, text_look: str) -> list[Shape]:
    def strip(strip_look: str, width: float) -> Shape:
        return shape("rect", strip_look, x=_BAR_LEFT, y=top, width=width, height=height, rx=3)

    filled = [strip(look, max(3, share * _BAR_WIDTH))] if share > 0 else []
    return [strip("shade fill", _BAR_WIDTH), *filled, label(_WIDTH - 2, top + height / 2, text, f"end {text_look}")]


def _tally(count: int, noun: str) -> str:
    """Short enough to fit beside a bar. The stockpiles have the exact figure."""
    figure = f"{count:,}" if len(str(count)) <= _MOST_DIGITS else f"{Decimal(count):.2e}".replace("+", "")
    return f"{figure} {noun}{'' if abs(count) == 1 else 's'}"


def _design(board: Board, design: Design) -> Sheet:
    kind = board.kinds[design.kind]
    awaited = listed(map(who, inventing.awaited(board, design)))
    step = {
        "responding": "may add a card in response",
        "nominating": "must pick a Fuel",
        "adding": "may add a card, or name it",
        "naming": "must name it",
        "naming waste": "must name its Waste",
    }[inventing.phase(board, design)]
    rows = [(with_tie(board, kind, card), _sentence(_gist(board, kind, card))) for card in kind.cards]
    action = f"is changing {kind.name}" if board.turn.swapped else f"is inventing {kind.name or f'a {category(kind)}'}"
    return Sheet(
        f"{who(board.mover)} {action}",
        ("Card", "Effect"),
        rows or [("None", "A plain Fuel.")],
        caption=" ".join([*_costs(board, kind), f"{awaited} {step}."]),
    )


def _stockpiles(view: View) -> Cards:
    board, tiles = view.board, []
    for seat in board.seats:
        kinds = board.largest_stacks(seat)
        lines = [amount(board.count(seat, kind), kind) + _worth(kind) for kind in kinds[:_MOST_STACKS]]
        if smaller := kinds[_MOST_STACKS:]:
            lines.append(f"and {counted(len(smaller), 'smaller stack')}")
        summary = f"{points_of(board, seat)} · {counted(view.hand_sizes[seat], 'card')}"
        tiles.append(Tile(who(seat), summary, lines=lines, seat=seat))
    piles = f"{counted(view.pile_size, 'card')} to draw, {view.discard_size} discarded."
    return Cards("Stockpiles", tiles, caption="" if board.options.cardless else piles)


def _worth(kind: Kind) -> str:
    return "" if kind.id == ROBOT or points(kind) == 1 else f" ({points(kind)} each)"


def _inventions(board: Board) -> Cards:
    """Newest first. A long game has hundreds, so those that nobody owns are the first to be left out."""
    invented = board.finished[1:]
    owned = {kind.id for seat in board.seats for kind in board.owned(seat)}
    shown = sorted(invented, key=lambda kind: (kind.id in owned, kind.id))[-_MOST_INVENTIONS:]
    tiles = [_invention(board, kind) for kind in sorted(shown, key=lambda kind: -kind.id)]
    left_out = len(invented) - len(shown)
    return Cards("Inventions", tiles, caption=f"There are {left_out:,} more." if left_out else "")


def _invention(board: Board, kind: Kind) -> Tile:
    lines = [_sentence(_gist(board, kind, card)) for card in kind.cards if card not in COSTS] + _costs(board, kind)
    if kind.waste is not None and board.kinds[kind.waste].name:
        lines.append(f"Its Waste is {board.kinds[kind.waste].name}.")
    if not kind.is_waste:
        lines.append(f"Rights to {creation_verb(kind)}: {listed(map(who, kind.rights)) or 'nobody'}")
    sort = "Waste" if kind.is_waste else category(kind)
    holder = kind.inventor if kind.inventor in kind.rights else next(iter(kind.rights), None)
    tags = [with_tie(board, kind, card) for card in kind.cards]
    return Tile(kind.name, f"{kind.tag} · {sort} · scores {points(kind)}", tags, lines, holder, key=kind.tag)


def _gist(board: Board, kind: Kind, card: Card) -> str:
    if card is Card.LIMITED if kind.is_machine else card in _FOR_MACHINES:
        return f"{card} does nothing on a {category(kind)}"
    if card is Card.LIMITED:
        return f"{'ran' if is_exhausted(board, kind) else 'runs'} out after round {kind.last_mining_round}"
    return FACES[card].gist


def _costs(board: Board, kind: Kind) -> list[str]:
    return [f"Burns {cost}." for cost in costs(board, kind)]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
