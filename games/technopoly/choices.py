"""Every move open to a seat. Buttons, prompts and the cures of refusals all come from this list."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

from gm_bot.api import Blank, LegalMove, Prompt, who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim, Quantity, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_aim, write_creation, write_kind
from gm_bot.games.technopoly.rules import decisions, ending, inventing, nominating, trading, upkeep
from gm_bot.games.technopoly.rules.cards import FACES, PLAIN_COSTS, Card, Use, explained, typed
from gm_bot.games.technopoly.rules.naming import kind_named
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.rules.work import activating, attacking
from gm_bot.games.technopoly.rules.work.creating import Manufacture, Replication
from gm_bot.games.technopoly.rules.work.orders import most_of, workers_for
from gm_bot.games.technopoly.rules.work.paying import takes_any_fuel
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, FULL_HAND, ROBOT, Board, Design, HandOff, Kind
from gm_bot.games.technopoly.text.names import amount, amounts, category, costs, creation_verb, plural
from gm_bot.games.technopoly.view import SeenOffer, View

Ranked = Iterator[tuple[bool, LegalMove]]
"""Moves, each after whether a prompt may advise it."""

_SAMPLE_NAMES = ("Moon Rock", "Gizmo", "Stardust", "Widget")
_WASTE_NAMES = ("Sludge", "Smog")
_MINING = "dig up extract harvest gather collect farm"
_MOST_AIMS_PLANNED = 12
_MOST_AIMS_LISTED = 200
_PRODUCTIVE = (Card.MINER, Card.COPIER, Card.SYNTHESISER, Card.SCAVENGER, Card.MANIPULATOR, Card.RESEARCHER)
_UPKEEP = (
    ("replicate", Replication, lambda kind: kind.has(Card.SELF_REPLICATING)),
    ("monitor", upkeep.Watching, upkeep.needs_watching),
    ("feed", upkeep.Feeding, upkeep.needs_feeding),
)


def choices(view: View, prompt: Prompt) -> list[LegalMove]:
    ranked = sorted(_answers(view, prompt), key=lambda entry: not entry[0])
    rare = _rare_orders(view, prompt.seat) if prompt.decision == decisions.TURN else ()
    return [*(move for _, move in ranked), *rare, *_at_any_time(view, prompt.seat)]


def advised(view: View, prompt: Prompt) -> list[LegalMove]:
    """The first of the choices: those that a newcomer can follow without harm."""
    return [move for is_advised, move in _answers(view, prompt) if is_advised]


def _answers(view: View, prompt: Prompt) -> Ranked:
    board = view.board
    if prompt.decision == decisions.ANSWER:
        return ((True, move) for move in _offer_answers(view, view.offer_asked(prompt)))
    if board.design:
        return _design_moves(view, prompt.seat, board.design)
    if board.hand_off:
        return ((True, move) for move in _aims_for_rival(board, board.hand_off))
    return _turn_moves(view, prompt.seat)


def _turn_moves(view: View, seat: int) -> Ranked:
    board = upkeep.after_unstoppable(view.board)
    growing = _creations(board, [board.robot])
    inventions = [kind for kind in reversed(board.rights_of(seat)) if kind.id != ROBOT]
    scoring = [*_creations(board, inventions), *_activations(board)]
    if _may_invent(board):
        scoring.append((True, LegalMove("invent", "Invent something", clues="new fuel machine design invention")))
    yield from [*growing, *scoring] if board.round < FIRST_END_ROLL else [*scoring, *growing]
    idle = upkeep.spare_robots(board)
    waste = f"{amount(idle, board.robot)} would stay idle." if idle else ""
    yield True, _ending_turn(board, LegalMove("done", "End turn", preview=waste))
    if not view.board.turn.working:
        losses = upkeep.foreseen_losses(board)
        cost = f"It takes your whole turn{f', and you would lose {amounts(board, losses)}' if losses else ''}."
        draw = LegalMove("draw", "Draw cards instead of working", preview=cost)
        yield len(view.hand) < FULL_HAND and not losses, _ending_turn(board, draw)


def _ending_turn(board: Board, move: LegalMove) -> LegalMove:
    if board.mover != board.seats[-1] or not (chance := ending.percent_chance(board)):
        return move
    warning = f"The end roll follows, with a {chance}% chance that the game is over."
    return replace(move, ends_game=True, preview=f"{move.preview} {warning}".strip())


def _may_invent(board: Board) -> bool:
    return bool(board.ready_robots) and inventing.inventions_left(board) > 0


def _creations(board: Board, kinds: Iterable[Kind]) -> Ranked:
    spare = upkeep.spare_robots(board)
    for kind in kinds if board.ready_robots else ():
        if not (most := most_of(Manufacture, board, kind)):
            continue
        verb, wise = creation_verb(kind), min(most, spare // workers_for(kind))
        if kind.has(Card.UNIQUE) and not kind.has(Card.INVULNERABLE):  # a second would be destroyed at once
            wise = min(wise, 1 - board.count(board.mover, kind))
        price = " ".join(f"Each burns {cost}." for cost in costs(board, kind))
        move = LegalMove(
            write_creation(kind, _quantity(wise if wise > 0 else most, most)),
            f"{verb.title()} {amount(wise if wise > 0 else most, kind)}",
            card=_title(kind),
            clues=f"{category(kind)} {_MINING if verb == 'mine' else ''}",
            preview=price,
        )
        is_all = not 0 < wise < most
        clues = f"{move.clues} all double" if kind.id == ROBOT else f"{move.clues} all"
        yield wise > 0 and _is_worth_making(kind), replace(move, clues=clues) if is_all else move
        some = replace(
            move,
            command=write_creation(kind, 1),
            label=f"{verb.title()} some {plural(kind)}",
            pattern=f"{verb} {{}} {write_kind(kind)}",
            blanks=[_how_many(most)],
        )
        if most > 1:
            yield False, some
        yield from ((False, paid) for paid in _paid_otherwise(board, some, kind, "creation"))


def _is_worth_making(kind: Kind) -> bool:
    return not kind.has(Card.ILLEGAL) and ending.points(kind) >= (0 if kind.is_machine else 1)


def _activations(board: Board) -> Ranked:
    written: dict[Card, list[str]] = {}
    for machine in activating.ready_machines(board):
        for ability in machine.abilities:
            if not (found := _first_use(board, machine, ability)):
                continue
            task, most = found
            aims = _aim_words(board, ability, written) if task.aim and ability is not Card.CONVERTOR else []
            move = _activation(board, machine, ability, task, aims, most)
            yield ability in _PRODUCTIVE and _makes_something_good(board, task), move
            yield from ((False, paid) for paid in _paid_otherwise(board, move, machine, "activation"))
            for words, again in (("once", False), ("once more", True)) if machine.has(Card.RAPID_FIRE) else ():
                if most := activating.most_activations(board, task, once=True, again=again):
                    yield False, _extended(_activation(board, machine, ability, task, aims, most), words)


def _first_use(board: Board, machine: Kind, ability: Card) -> tuple[Task, int] | None:
    """A legal use, a sensible one if possible, and its largest count."""
    if not activating.can_fire(board, machine, ability):
        return None
    for sensible in (True, False):
        uses = activating.possible_uses(board, machine, ability)
        for task in islice((use for use in uses if _makes_something_good(board, use) == sensible), _MOST_AIMS_PLANNED):
            if most := activating.most_activations(board, task):
                return task, most
    return None


def _aim_words(board: Board, ability: Card, written: dict[Card, list[str]]) -> list[str]:
    """Aims of the right shape, legal or not. `written` keeps them for other Machines."""
    if ability in (Card.DESTROYER, Card.LIBERATOR):
        ability = Card.ATTACKER
    if ability not in written and ability is Card.MANIPULATOR:
        making = [f"to make {write_kind(kind)}" for kind in board.rights_of(board.mover)]
        attacks = [f"to attack {aim.removeprefix('on ')}" for aim in _aim_words(board, Card.ATTACKER, written)]
        runs = [
            f"to activate {write_kind(machine)} as {typed(inner)} {aim}".strip()
            for machine in activating.ready_machines(board)
            for inner in machine.abilities
            for aim in ([] if machine.has(Card.UNPREDICTABLE) else _inner_aims(board, inner, making, written)) or [""]
        ]
        written[ability] = [*making, "to invent", *attacks, *runs]
    elif ability not in written:
        aims = islice(activating.possible_aims(board, ability), _MOST_AIMS_LISTED)
        written[ability] = [write_aim(board, aim) for aim in aims]
    return written[ability]


def _inner_aims(board: Board, ability: Card, making: list[str], written: dict[Card, list[str]]) -> list[str]:
    return making if ability is Card.MANIPULATOR else _aim_words(board, ability, written)


def _makes_something_good(board: Board, task: Task) -> bool:
    aim = task.aim or Aim()
    if aim.owner is not None:
        return aim.owner != board.mover
    if aim.task and aim.task.aim:
        return _makes_something_good(board, aim.task)
    tag = aim.task.kind if aim.task else aim.into or aim.kind
    return _is_worth_making(board.tagged(tag)) if tag else task.aim is None


def _activation(board: Board, machine: Kind, ability: Card, task: Task, aims: list[str], most: int) -> LegalMove:
    """One command for each ability, with its aim as a blank."""
    pattern = f"activate {{}} {write_kind(machine)}" + (f" as {typed(ability)}" if task.ability else "")
    command, blanks = write_activation(board, task, _quantity(most)), [_how_many(most)]
    if task.aim and ability is Card.CONVERTOR:
        fuels = [kind for kind in board.finished if not kind.is_machine]
        held = [fuel for fuel in fuels if board.count(board.mover, fuel)]
        pattern, blanks = f"{pattern} on {{}} into {{}}", [*blanks, _one_of("From", held), _one_of("Into", fuels)]
    elif task.aim:
        pattern, blanks = f"{pattern} {{}}", [*blanks, Blank("Aim", words=aims)]
    rivals = [who(rival) for rival in board.rivals(board.mover)]
    run = activating.ready_machines(board) if ability is Card.MANIPULATOR else [machine]
    if len(rivals) > 1 and any(kind.has(Card.UNPREDICTABLE) for kind in run):
        command, pattern = f"{command} via {rivals[0]}", f"{pattern} via {{}}"
        blanks.append(Blank("Aimed by", words=rivals))
    return LegalMove(
        command,
        f"Run {machine.name} ({ability})",
        pattern=pattern,
        blanks=blanks,
        card=machine.name,
        clues="machine",
        preview=" ".join([f"{explained(ability)}.", *(f"Each burns {cost}." for cost in costs(board, machine))]),
    )


def _extended(move: LegalMove, words: str) -> LegalMove:
    return replace(
        move, command=f"{move.command} {words}", pattern=f"{move.pattern} {words}", label=f"{move.label} {words}"
    )


def _paid_otherwise(board: Board, move: LegalMove, kind: Kind, use: Use) -> Iterator[LegalMove]:
    """The same order with a blank for what to burn first, where there is a choice."""
    if not kind.is_machine or not kind.slots_for(use):
        return
    fuels = [fuel for fuel in board.owned(board.mover) if not fuel.is_machine]
    if len(fuels) > 1 and (takes_any_fuel(kind, use) or any(fuel.has(Card.SYNTHETIC) for fuel in fuels)):
        yield replace(
            move,
            command=f"{move.command} using {write_kind(fuels[0])}",
            label=f"{move.label}, picking the Fuel",
            pattern=f"{move.pattern} using {{}}",
            blanks=[*move.blanks, _one_of("Burn first", fuels)],
        )


def _rare_orders(view: View, seat: int) -> Iterator[LegalMove]:
    board = upkeep.after_unstoppable(view.board)
    for card in dict.fromkeys(view.hand) if _may_invent(board) else ():
        responder = "The next player" if board.options.oneresponse else "Every rival"
        risk = f"{explained(card)}. {responder} may then add a card."
        yield LegalMove(f"invent {typed(card)}", f"Invent with {card}", card=card, clues="fuel machine", preview=risk)
    yield from _attacks(board, seat)
    for kind in filter(upkeep.needs_care, board.owned(seat)):
        for word, job, applies in _UPKEEP:
            if applies(kind) and (most := most_of(job, board, kind)):
                pattern = f"{word} {{}} {write_kind(kind)}"
                command, label = pattern.format(_quantity(most)), f"{word.title()} {kind.name}"
                yield LegalMove(command, label, pattern=pattern, blanks=[_how_many(most)], card=kind.name)
    for kind in () if view.board.turn.working else board.finished:
        for card in _playable(view, kind) if kind.has(Card.MYSTERIOUS) else ():
            swap = LegalMove(
                f"replace {write_kind(kind)} with {typed(card)}",
                f"Make {kind.name} {card}",
                card=card,
                clues="mysterious",
                preview="It takes your whole turn.",
            )
            yield _ending_turn(board, swap)


def _attacks(board: Board, seat: int) -> Iterator[LegalMove]:
    for owner in [*board.rivals(seat), seat] if board.ready_robots else ():
        for kind in attacking.open_to_attack(board, owner):
            if owner == seat and (kind.id == ROBOT or _is_worth_making(kind)):
                continue
            size = board.count(owner, kind)
            chance = 100 if kind.has(Card.FRAGILE) else min(size, DIE) * 100 // DIE
            risk = " A Robot that misses is destroyed." if chance < 100 and attacking.strikes_back(kind) else ""
            pattern = f"attack {who(owner)} {write_kind(kind)} with {{}}"
            whose = "your own" if owner == seat else f"{who(owner)}'s"
            yield LegalMove(
                pattern.format(1),
                f"Attack {whose} {plural(kind)}",
                pattern=pattern,
                blanks=[_how_many(board.ready_robots, "Robots")],
                card=_title(kind),
                preview=f"The stack has {size:,}, so the first Robot has a {chance}% chance of destroying one.{risk}",
            )


def _design_moves(view: View, seat: int, design: Design) -> Ranked:
    board = view.board
    kind = board.kinds[design.kind]
    scrap = LegalMove("scrap", "Leave it unnamed", clues="abandon", preview="It still exists, and the cards are spent.")
    match inventing.phase(board, design):
        case "responding":
            yield from _card_plays(view, kind)
            yield True, LegalMove("pass", "Pass")
            yield False, LegalMove("pass all", "Pass for the whole invention")
        case "nominating":
            yield from ((True, move) for move in _nominations(board, kind, design))
        case "adding":
            yield True, _naming(board, _SAMPLE_NAMES)
            yield from _card_plays(view, kind)
            yield False, LegalMove("pass", "Add no more cards")
            yield False, scrap
        case "naming":
            yield True, _naming(board, _SAMPLE_NAMES)
            yield kind.has(Card.FLAWED), scrap
        case "naming waste":
            yield True, _naming(board, _WASTE_NAMES)
            yield True, LegalMove("pass", "Leave it unnamed")


def _card_plays(view: View, kind: Kind) -> Ranked:
    """An inventor is advised only good cards, and a rival only bad ones."""
    own = view.seat == view.board.mover
    for card in _playable(view, kind):
        suits = FACES[card].group in (("Positive", "Activate") if own else ("Fuel cost", "Negative"))
        yield suits, LegalMove(f"play {typed(card)}", f"Play {card}", card=card, preview=f"{explained(card)}.")
    for card in dict.fromkeys(view.hand) if view.board.options.anyfuel else ():
        for cost in PLAIN_COSTS:
            yield False, LegalMove(f"play {typed(card)} as {typed(cost)}", f"Play {card} as {cost}", card=card)


def _playable(view: View, kind: Kind) -> list[Card]:
    return [card for card in dict.fromkeys(view.hand) if inventing.may_add(kind, card)]


def _nominations(board: Board, kind: Kind, design: Design) -> Iterator[LegalMove]:
    nomination = design.nominations[0]
    fuels = nominating.candidates(board, kind, nomination)
    yield from (LegalMove(f"choose {write_kind(fuel)}", fuel.name, card=fuel.name) for fuel in fuels)
    if (points := len(nomination.slots)) > 1:
        pattern = f"choose {', '.join(['{}'] * points)}"
        mixed = pattern.format(*[write_kind(fuels[0])] * (points - 1), write_kind(fuels[1]))
        yield LegalMove(mixed, "A mixture", pattern=pattern, blanks=[_one_of("Fuel", fuels)] * points)


def _naming(board: Board, names: Sequence[str]) -> LegalMove:
    numbered = (name if mark == 1 else f"{name} {mark}" for mark in count(1) for name in names)
    unused = next(name for name in numbered if not kind_named(board, name))
    return LegalMove(f"name {unused}", "Name it", pattern="name {}", blanks=[Blank("Name")])


def _aims_for_rival(board: Board, hand_off: HandOff) -> Iterator[LegalMove]:
    aims = list(islice(activating.possible_aims(board, hand_off.machines[-1][1]), _MOST_AIMS_LISTED))
    aims.sort(key=lambda aim: aim.owner == hand_off.chooser)
    legal = activating.legal_choices(board, hand_off, aims)
    for aim in islice(legal, _MOST_AIMS_PLANNED):
        command = activating.write_choice(board, aim)
        yield LegalMove(command, f"Aim it: {command.removeprefix('choose ')}")
    if further := next(legal, None):
        words = [activating.write_choice(board, aim).removeprefix("choose ") for aim in aims]
        command = activating.write_choice(board, further)
        yield LegalMove(command, "Aim it elsewhere", pattern="choose {}", blanks=[Blank("Aim", words=words)])


def _offer_answers(view: View, offer: SeenOffer) -> Iterator[LegalMove]:
    nick = who(offer.proposer)
    try:
        trading.require_deliverable(view.board, offer.proposer, offer.party, offer.terms)
        spare, wanted = trading.cards_to_pick(view.hand, offer.terms.get)
    except BareRefusal:
        pass
    else:
        accept = LegalMove(f"accept {nick}", f"Accept {nick}'s offer")
        if wanted:
            pattern = f"{accept.command} with {', '.join(['{}'] * wanted)}"
            blanks = [Blank("Card to give", words=[typed(card) for card in dict.fromkeys(spare)])] * wanted
            accept = replace(accept, command=pattern.format(*map(typed, spare)), pattern=pattern, blanks=blanks)
        yield accept
    yield LegalMove(f"reject {nick}", f"Reject {nick}'s offer", clues="decline")


def _at_any_time(view: View, seat: int) -> Iterator[LegalMove]:
    board = view.board
    manners = ("", " hidden", f" as {typed(Card.PLENTIFUL)}")
    cards = [f"card {typed(card)}{manner}" for card in dict.fromkeys(view.hand) for manner in manners]
    mine = _side_of_trade(board, seat, "You give", cards)
    for rival in board.rivals(seat) if trading.may_offer(board, seat) else ():
        yield LegalMove(
            f"trade {who(rival)} get card",
            f"Offer {who(rival)} a trade",
            pattern=f"trade {who(rival)} give {{}} {{}}, {{}} get {{}} {{}}, {{}}",
            blanks=[*mine, *_side_of_trade(board, rival, "You get", ["card"])],
        )
    for offer in view.offers:
        if offer.proposer == seat and not offer.agreed:
            yield LegalMove(f"cancel {who(offer.party)}", f"Withdraw your offer to {who(offer.party)}")
    for kind in filter(upkeep.needs_care, board.owned(seat)):
        switch, verb = ("off", "Stop") if upkeep.is_cared_for(board, seat, kind) else ("on", "Start")
        yield LegalMove(f"care {write_kind(kind)} {switch}", f"{verb} automatic care of {kind.name}", card=kind.name)
    stacks = upkeep.evaporating(board, seat)
    for kind in stacks if len(stacks) > 1 else ():
        yield LegalMove(f"evaporate {write_kind(kind)}", f"Let {kind.name} evaporate", card=kind.name)


def _side_of_trade(board: Board, giver: int, heading: str, cards: list[str]) -> list[Blank]:
    """Some units, which may be none, and one right or card."""
    goods = [kind for kind in board.owned(giver) if not kind.has(Card.FIXED)]
    most = max(trading.tradable(board, giver, kind) for kind in goods)
    held = [write_kind(kind) for kind in board.rights_of(giver) if kind.id != ROBOT]
    rights = [f"{verb} {name}" for name in held for verb in ("share", "surrender")]
    return [
        Blank(heading, low=0, high=min(most, LARGEST_NUMBER)),
        _one_of("of", goods),
        Blank("and", words=["nothing", *rights, *cards]),
    ]


def _title(kind: Kind) -> str:
    """The page has a card for each invention, but none for Robots."""
    return "" if kind.id == ROBOT else kind.name


def _how_many(most: int, label: str = "How many") -> Blank:
    return Blank(label, low=1, high=min(most, LARGEST_NUMBER))


def _one_of(label: str, kinds: Iterable[Kind]) -> Blank:
    return Blank(label, words=[write_kind(kind) for kind in kinds])


def _quantity(number: int, most: int | None = None) -> Quantity:
    return "all" if number > LARGEST_NUMBER or 1 < number == most else number
