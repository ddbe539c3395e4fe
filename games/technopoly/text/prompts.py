"""The words of prompts: what a player has, and commands that would work now."""

from collections.abc import Iterator
from itertools import count, islice

from gm_bot.api import Prompt, listed, who
from gm_bot.games.technopoly.commands.arguments import Quantity
from gm_bot.games.technopoly.commands.reading import LARGEST_NUMBER
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation, write_kind
from gm_bot.games.technopoly.rules import decisions, inventing, nominating, upkeep
from gm_bot.games.technopoly.rules.cards import ABILITIES, FACES, Card, explained, typed
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.naming import kind_named
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.rules.work.orders import workers_for
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Board, Design, HandOff, Kind
from gm_bot.games.technopoly.text.names import amount, amounts, described, short_list
from gm_bot.games.technopoly.text.reports import holdings, offer_text
from gm_bot.games.technopoly.view import SeenOffer, View

_SAMPLE_NAMES = ("Moon Rock", "Gizmo", "Stardust", "Widget")
_MOST_AIMS_TRIED = 12
_ROUND_TO_MENTION_TRADE = 3  # by when a newcomer has the basics


def ask(view: View, prompt: Prompt) -> str:
    board, seat = view.board, prompt.seat
    if prompt.decision == decisions.ANSWER:
        return _ask_about_offer(view, next(offer for offer in view.offers if offer.key == prompt.key))
    if board.design:
        return f"{_design_situation(view, seat, board.design)} {what_to_type(view, seat)}"
    if board.hand_off:
        key, ability = board.hand_off.machines[-1]
        machine = f"{who(board.mover)}'s {board.kinds[key].name}, with {explained(ability)}"
        return f"You aim {machine}; they get the results. {what_to_type(view, seat)}"
    return " ".join([*_turn_situation(view, seat), what_to_type(view, seat)])


def what_to_type(view: View, seat: int) -> str:
    """Ends a prompt, or a refusal that has no better idea."""
    board = view.board
    if board.design:
        if seat in inventing.awaited(board, board.design):
            return _design_commands(view, seat, board.design)
    elif board.hand_off:
        if seat == board.hand_off.chooser:
            return _aiming_commands(board, board.hand_off)
    elif seat == board.mover:
        return _turn_commands(view, seat)
    return 'I will ask when it is your move; "status" shows who is awaited.'


def _turn_situation(view: View, seat: int) -> Iterator[str]:
    board = view.board
    if board.turn.working:
        yield f"{amount(board.ready_robots, board.robot)} ready." if board.ready_robots else "No Robot is ready."
    else:
        last = ", maybe your last" if board.round >= FIRST_END_ROLL else ""
        yield f"Round {board.round}, your turn{last}. You have {holdings(board, seat, 4)}."
        yield f"Cards: {short_list(view.hand, 4) or 'none'}."
    worked = upkeep.after_unstoppable(board)
    if worked is not board:
        gains = {
            key: worked.count(seat, board.kinds[key]) - board.count(seat, board.kinds[key]) for key in board.turn.forced
        }
        if made := {key: gain for key, gain in gains.items() if gain > 0}:
            yield f"Unless you draw, your Robots first make {amounts(board, made)} (Unstoppable)."
    if watchers := _watchers_needed(worked, seat):
        yield f"Leave {amount(watchers, board.robot)} spare to watch what is High-Maintenance."
    if board.round == _ROUND_TO_MENTION_TRADE and not board.turn.working:
        yield 'You can also attack and trade: see "help".'


def _watchers_needed(board: Board, seat: int) -> int:
    kinds = [
        kind for kind in filter(upkeep.needs_watching, board.owned(seat)) if upkeep.is_cared_for(board, seat, kind)
    ]
    return min(board.ready_robots, sum(board.count(seat, kind) - board.stack(seat, kind).watched for kind in kinds))


def _turn_commands(view: View, seat: int) -> str:
    board = upkeep.after_unstoppable(view.board)
    rights = [kind for kind in reversed(board.rights_of(seat)) if kind.id != ROBOT and _is_worth_making(kind)]
    growing = list(_creations(board, [board.robot]))
    scoring = [*islice(_creations(board, rights), 2), *islice(_activations(board, seat), 2)]
    orders = growing + scoring if board.round < FIRST_END_ROLL else scoring + growing
    ideas = [f'"{order}"' for order in orders]
    if board.ready_robots and board.turn.inventions < inventing.MOST_INVENTIONS:
        ideas.append('"invent"' if any(points(kind) > 0 for kind in rights) else '"invent" something to score with')
    if not view.board.turn.working:
        return f'Try {listed(ideas, "or")}, then "done"; or "draw" instead.' if ideas else 'Say "done" or "draw".'
    return f"Try {listed([*ideas, _quote('done')], 'or')}." if ideas else 'Say "done" to end your turn.'


def _is_worth_making(kind: Kind) -> bool:
    return not kind.has(Card.ILLEGAL) and (kind.is_machine or points(kind) > 0)


def _creations(board: Board, kinds: list[Kind]) -> Iterator[str]:
    spare = board.ready_robots - _watchers_needed(board, board.mover)
    for kind in kinds:
        most = min(most_made(board, kind), spare // workers_for(kind))
        if kind.has(Card.UNIQUE) and not kind.has(Card.INVULNERABLE):  # a second would be destroyed at once
            most = min(most, 1 - board.count(board.mover, kind))
        if most > 0:
            yield write_creation(kind, _count_or_all(most))


def _activations(board: Board, seat: int) -> Iterator[str]:
    for machine in activating.ready_machines(board):
        if not machine.has(Card.AUTOMATIC) and board.ready_robots < workers_for(machine):
            continue  # without a crew, no aim is worth planning
        for task in islice(activating.possible_activations(board, machine), _MOST_AIMS_TRIED):
            if most := activating.most_activations(board, task):
                rivals = board.rivals(seat)
                inner = task.aim.task if task.aim else None
                handed = machine.has(Card.UNPREDICTABLE) or (inner and inner.verb == "activate")
                via = f" via {who(rivals[0])}" if handed and len(rivals) > 1 else ""
                yield write_activation(board, task, _count_or_all(most)) + via
                break


def _count_or_all(most: int) -> Quantity:
    return most if most <= LARGEST_NUMBER else "all"


def _design_situation(view: View, seat: int, design: Design) -> str:
    board = view.board
    kind = board.kinds[design.kind]
    playable = _playable(view, kind)
    cards = short_list(map(explained, playable), 4, "or") or "none that fits"
    match inventing.phase(board, design):
        case "responding":
            return f"{who(board.mover)} is inventing {described(board, kind)}. You may add one card: {cards}."
        case "nominating":
            nomination = design.nominations[0]
            options = short_list((fuel.name for fuel in nominating.candidates(board, kind, nomination)), 8, "or")
            return f"Pick the Fuel for {explained(nomination.card)}: {options}."
        case "adding":
            risk = "no rival can answer your next" if design.shielded else "rivals may answer each card you add"
            abilities = [] if kind.is_machine else [card for card in playable if card in ABILITIES]
            machine = f" {short_list(abilities, 3, 'or')} would make it a Machine." if abilities else ""
            return f"So far it is {described(board, kind)}; {risk}. You can add {cards}.{machine}"
        case "naming":
            return f"Your invention is {described(board, kind)}."
        case "naming waste":
            return f"{kind.name} is Polluting, and its Waste needs a name."


def _design_commands(view: View, seat: int, design: Design) -> str:
    board = view.board
    kind = board.kinds[design.kind]
    plays = [f'"play {typed(card)}"' for card in _playable(view, kind)[:1]]
    match inventing.phase(board, design):
        case "responding":
            return f'Try {listed([*plays, _quote("pass")], "or")}; "pass all" skips the rest of this invention.'
        case "nominating":
            nomination = design.nominations[0]
            first, second = map(write_kind, nominating.candidates(board, kind, nomination)[:2])
            mixed = ", ".join([first] * (len(nomination.slots) - 1) + [second])
            return f'Try "choose {first}" or "choose {mixed}".'
        case "adding" if plays:
            return f'Try {plays[0]}, or finish with any name: "name {_unused_name(board)}".'
        case "adding" | "naming":
            return f'Finish it with any name, such as "name {_unused_name(board)}".'
        case "naming waste":
            return f'Try "name {_unused_name(board, ("Sludge", "Smog"))}" or "pass".'


def _aiming_commands(board: Board, hand_off: HandOff) -> str:
    aims = islice(activating.legal_choices(board, hand_off), 3)
    return f"Try {listed((_quote(activating.write_choice(board, aim)) for aim in aims), 'or')}."


def _ask_about_offer(view: View, offer: SeenOffer) -> str:
    nick, wanted = who(offer.proposer), offer.terms.get.cards
    unnamed = sum(traded.card is None for traded in wanted)
    spare = [card for card in view.hand if all(traded.card != card for traded in wanted)]
    terms = offer_text(view.board, offer, offer.party)
    if len(spare) < unnamed or any(traded.card not in (None, *view.hand) for traded in wanted):
        return f'{terms} You lack the cards for it: "reject {nick}", or offer your own "trade".'
    picked = f" with {', '.join(map(typed, spare[:unnamed]))}" if unnamed else ""
    return f'{terms} Say "accept {nick}{picked}" or "reject {nick}".'


def _playable(view: View, kind: Kind) -> list[Card]:
    """The likeliest first: an inventor's good cards, or a rival's bad ones."""
    cards = [card for card in dict.fromkeys(view.hand) if inventing.may_add(kind, card)]
    own = view.seat == view.board.mover
    return sorted(cards, key=lambda card: (FACES[card].group in ("Positive", "Activate")) != own)


def _unused_name(board: Board, names: tuple[str, ...] = _SAMPLE_NAMES) -> str:
    numbered = (name if mark == 1 else f"{name} {mark}" for mark in count(1) for name in names)
    return next(name for name in numbered if not kind_named(board, name))


def _quote(command: str) -> str:
    return f'"{command}"'
