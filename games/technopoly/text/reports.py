"""The position in words: status, and the answers to questions."""

from collections.abc import Mapping

from gm_bot.api import Query, Refusal, bold, counted, listed, packed, who
from gm_bot.games.technopoly.commands.queries import Hand, Info, Objects, Score
from gm_bot.games.technopoly.rules.cards import FACES, Card, cards_meant, explained, typed
from gm_bot.games.technopoly.rules.ending import is_barred, percent_chance, points, score
from gm_bot.games.technopoly.rules.naming import kind_named, kinds_meant, quoted
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Board, Goods, Kind, State, TradedCard
from gm_bot.games.technopoly.text.names import amount, category, creation_verb, described, plural, short_list, traits
from gm_bot.games.technopoly.view import SeenOffer, View

_MOST_OBJECTS_LISTED = 24


def turn_label(state: State | View) -> str:
    return f"Round {state.board.round}, {who(state.board.mover)}'s turn"


def standings(board: Board) -> str:
    ranked = sorted(board.seats, key=lambda seat: -score(board, seat))
    return ", ".join(
        f"{who(seat)} {score(board, seat):,}" + (" (barred by Illegal goods)" if is_barred(board, seat) else "")
        for seat in ranked
    )


def verdict(board: Board, winners: list[int]) -> str:
    outcome = "share the win" if len(winners) > 1 else "wins"
    scores = [score(board, seat) for seat in board.seats if not is_barred(board, seat)]
    if len(winners) == 1 and scores.count(max(scores)) > 1:
        outcome = "wins the tie, for moving later"
    return f"{bold('Game over')}: {listed(map(who, winners)) or 'nobody'} {outcome}. Scores: {standings(board)}."


def points_of(board: Board, seat: int) -> str:
    total = score(board, seat)
    barred = " (barred by Illegal goods)" if is_barred(board, seat) else ""
    return f"{total:,} point{'' if abs(total) == 1 else 's'}{barred}"


def holdings(board: Board, seat: int, most: int = 5, *, with_ready: bool = True) -> str:
    kinds = board.largest_stacks(seat)
    counts = (amount(board.count(seat, kind), kind) + _readiness(board, seat, kind) * with_ready for kind in kinds)
    return short_list(counts, most)


def turn_summary(board: Board, seat: int) -> str:
    if len(board.owned(seat)) == 1:
        return f"{who(seat)} has {holdings(board, seat, with_ready=False)}."
    return f"{who(seat)} is on {points_of(board, seat)}, with {holdings(board, seat, 3, with_ready=False)}."


def losses(board: Board, seat: int) -> str:
    return listed(f"{amount(loss.count, board.kinds[loss.kind])} ({loss.cause})" for loss in board.players[seat].losses)


def answer(view: View, query: Query, terms: Mapping[str, str]) -> list[str]:
    match query:
        case Hand():
            return hand(view.hand)
        case Objects():
            return objects(view)
        case Score():
            return scores(view)
        case Info():
            return info(view, query.subject, terms) if query.player is None else player_info(view, query.player)
    return offers(view)


def status(view: View) -> list[str]:
    board = view.board
    sentences = ["The game is over." if board.ending else f"{turn_label(view)}. {end_forecast(board)}"]
    if board.design and not (kind := board.kinds[board.design.kind]).name:
        sentences.append(f"The invention so far is {described(board, kind)}.")
    sentences += [_player_text(view, seat, most=4) for seat in board.seats]
    if view.seat is not None:
        sentences.append(f"Your cards: {listed(view.hand) or 'none'}.")
    if view.offers:
        sentences.append(f'You have {counted(len(view.offers), "open offer")}: see "offers".')
    return packed(sentences)


def hand(cards: list[Card]) -> list[str]:
    if not cards:
        return ['You hold no cards. "draw" costs your whole turn, and gives you three.']
    return packed(["You hold:", *(f"{explained(card)}." for card in cards)])


def scores(view: View) -> list[str]:
    return [f"Scores: {standings(view.board)}. {'' if view.board.ending else end_forecast(view.board)}".strip()]


def objects(view: View) -> list[str]:
    board = view.board
    invented = board.finished[1:]
    if not invented:
        return ['Only Robots exist so far. On your turn, "invent" starts something new.']
    # The newest are described; older ones are only named, to keep the answer to a few lines.
    older, newer = invented[:-_MOST_OBJECTS_LISTED], invented[-_MOST_OBJECTS_LISTED:]
    entries = [f"{kind.tag} {kind.name}." for kind in older] + [_object_entry(board, kind) for kind in newer]
    return packed([*entries, f'For more: "info {invented[-1].tag}".'])


def offers(view: View) -> list[str]:
    if view.seat is None or not view.offers:
        return ['You have no open offers. "help trade" shows how to make one.']
    return packed(offer_text(view.board, offer, view.seat) for offer in view.offers)


def player_info(view: View, seat: int) -> list[str]:
    board = view.board
    if seat not in board.seats:
        return [f"{who(seat)} has left the game."]
    player = board.players[seat]
    sentences = [_player_text(view, seat, most=30)]
    if player.scrap and any(kind.has(Card.SCAVENGER) for kind in board.owned(seat)):
        sentences.append(f"Can scavenge {short_list(plural(board.kinds[key]) for key in player.scrap)}.")
    sentences += [f"Care of {board.kinds[key].name} is {'on' if on else 'off'}." for key, on in player.care.items()]
    return packed(sentences)


def info(view: View, subject: str, terms: Mapping[str, str]) -> list[str]:
    """An Object may share its name with a card, and then both are explained."""
    board = view.board
    kinds, cards = kinds_meant(board, subject), cards_meant(subject)
    term = terms.get(subject.lower()) or terms.get(subject.lower().removesuffix("s"))
    if term and not kind_named(board, subject):
        return packed([term])
    if kind_named(board, subject):
        cards = [card for card in cards if card.casefold() == subject.casefold()]
    if len(kinds) > 1 or len(cards) > 1:
        options = [*(f"{kind.name} ({kind.tag})" for kind in kinds), *cards]
        first = kinds[0].tag if kinds else typed(cards[0])
        raise Refusal(f"{quoted(subject)} could be {short_list(options, last='or')}.", cures=[f"info {first}"])
    if not kinds and not cards:
        raise Refusal(f"No Object, card or player is called {quoted(subject)}.", cures=["objects", "hand"])
    about_kinds = [sentence for kind in kinds for sentence in kind_info(board, kind)]
    return packed([*about_kinds, *map(card_info, cards)])


def glossary(view: View, terms: Mapping[str, str]) -> dict[str, str]:
    entries = {**terms, **_CARD_ENTRIES}
    for kind in view.board.finished:
        name, about = kind.name.lower(), " ".join(kind_info(view.board, kind))
        entries[name] = f"{about} {entries[name]}" if name in entries else about
    return entries


def offer_text(board: Board, offer: SeenOffer, seat: int) -> str:
    give, get = goods_text(board, offer.terms.give), goods_text(board, offer.terms.get, asked=True)
    if seat == offer.party:
        terms = f"you give {get or 'nothing'}, and you get {give or 'nothing'}"
        return f"{who(offer.proposer)} offers you a trade: {terms}.{_note_text(offer)}"
    terms = f"{give} for {get or 'nothing'}" if give else f"for {get}, giving nothing"
    return f"You {'offer' if give else 'ask'} {who(offer.party)} {terms}.{_note_text(offer)}"


def trade_text(board: Board, offer: SeenOffer) -> str:
    give, get = goods_text(board, offer.terms.give), goods_text(board, offer.terms.get)
    giver, taker = (offer.proposer, offer.party) if give else (offer.party, offer.proposer)
    goods = f"{give} for {get}" if give and get else give or get
    return f"{bold('Trade')}: {who(giver)} gives {who(taker)} {goods}.{_note_text(offer)}"


def _note_text(offer: SeenOffer) -> str:
    return f' {who(offer.proposer)}\'s note, which binds nobody: "{offer.terms.note}"' if offer.terms.note else ""


def goods_text(board: Board, goods: Goods, *, asked: bool = False) -> str:
    items = [amount(count, board.kinds[key]) + _warning(board.kinds[key]) for key, count in goods.units.items()]
    for manner, keys in (("shared", goods.shared), ("surrendered", goods.surrendered)):
        items += [f"{manner} rights to {board.kinds[key].name}{_warning(board.kinds[key])}" for key in keys]
    return listed([*items, *(_traded_card_text(traded, asked) for traded in goods.cards)])


def _warning(kind: Kind) -> str:
    """What a newcomer must know before taking a gift."""
    harmful = [card for card in (Card.ILLEGAL, Card.POLLUTANT, Card.UNSTOPPABLE) if kind.has(card)]
    return f" ({', '.join(harmful)})" if harmful else ""


def _traded_card_text(traded: TradedCard, asked: bool) -> str:
    if traded.shown:
        return f"the card {traded.card}"
    if traded.claim:
        return f"a card claimed to be {traded.claim} ({f'really {traded.card}' if traded.card else 'unverified'})"
    if traded.card:
        return f"a hidden card ({traded.card})"
    return "any card" if asked else "a hidden card"


def end_forecast(board: Board) -> str:
    if board.round < FIRST_END_ROLL:
        return f"The game can end from round {FIRST_END_ROLL}."
    return f"The chance that this round is the last is {percent_chance(board)}%."


def _readiness(board: Board, seat: int, kind: Kind) -> str:
    stack = board.stack(seat, kind)
    shows_ready = kind.is_machine and seat == board.mover and not board.ending and stack.ready < stack.count
    return f" ({stack.ready:,} ready)" if shows_ready else ""


def _player_text(view: View, seat: int, most: int) -> str:
    board = view.board
    rights = short_list((kind.name for kind in reversed(board.rights_of(seat)) if kind.id != ROBOT), most)
    parts = [
        holdings(board, seat, most),
        f"rights to {rights}" if rights else "",
        counted(view.hand_sizes[seat], "card"),
    ]
    return f"{who(seat)}, {points_of(board, seat)}: {'; '.join(filter(None, parts))}."


def _object_entry(board: Board, kind: Kind) -> str:
    holders = listed(map(who, kind.rights)) or "nobody"
    return f"{kind.tag} {bold(kind.name)}, {holders}'s {category(kind)}: {traits(board, kind) or 'plain'}."


def kind_info(board: Board, kind: Kind) -> list[str]:
    if kind.id == ROBOT:
        return [
            "Robot: a Machine that anyone can build, worth 0 points. From the turn after it is built, each does one "
            "task a turn: invent, build, mine, activate, attack or monitor."
        ]
    measure = "" if kind.measure == "unit" else f", measured by the {kind.measure}"
    owners = [f"{who(seat)} {board.count(seat, kind):,}" for seat in board.seats if board.count(seat, kind)]
    sentences = [
        f"{bold(kind.name)} ({kind.tag}) is {described(board, kind)}{measure}. Each scores {points(kind)}.",
        *(f"{card}: {FACES[card].gist}." for card in kind.cards if FACES[card].group != "Fuel cost"),
        f"Rights to {creation_verb(kind)} it: {listed(map(who, kind.rights)) or 'nobody'}.",
        f"Owned by: {', '.join(owners) or 'nobody'}.",
    ]
    if kind.last_mining_round and not kind.is_machine:
        sentences.append(f"The last round to mine it is {kind.last_mining_round}.")
    if kind.waste is not None and board.kinds[kind.waste].name:
        sentences.append(f"Its Waste is {board.kinds[kind.waste].name}.")
    return sentences


def card_info(card: Card) -> str:
    face = FACES[card]
    group = "Activate card, which makes a design a Machine" if face.group == "Activate" else f"{face.group} card"
    return f"{bold(card)} ({group}): {face.gist}. {face.detail}"


_CARD_ENTRIES = {name: card_info(card) for card in Card for name in (card.lower(), typed(card))}
