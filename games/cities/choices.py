"""Every move open to a seat. Buttons, prompts and the cures of refusals all come from this list."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from gm_bot.api import Blank, LegalMove, Offer, Play, Prompt, who
from gm_bot.games.cities.rules import decisions, ending, income, outlook, setup, trading
from gm_bot.games.cities.rules.numbers import COST, TRADE_GOLD
from gm_bot.games.cities.rules.odds import READINGS, city_odds, road_gain
from gm_bot.games.cities.rules.plans import Plan, links_to_rivals, next_city
from gm_bot.games.cities.rules.routes import (
    Route,
    is_asked_to_offer,
    may_put_off,
    own_offers,
    partners,
    routes_to_offer,
)
from gm_bot.games.cities.rules.sites import affordable_sites, sites
from gm_bot.games.cities.state import Deal, State
from gm_bot.games.cities.text.names import a_roll, gains, names, odds_named, offer_title

# A new city seldom repays its cost once the mover, or anyone at all, has this much gold.
_OWN_GOLD_TO_SAVE, _ANY_GOLD_TO_SAVE = 50, 75
_CHEAP_LINK = 3 * COST["road"]


def choices(state: State, prompt: Prompt) -> list[LegalMove]:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            return _first_cities(state)
        case decisions.PICK:
            return _picks(state)
        case decisions.BUILD:
            return _building(state)
        case decisions.ANSWER:
            answers = _answers(state, seat, decisions.offer_asked_about(state, prompt))
            # A seat that is also asked to offer finds those moves under that prompt.
            return answers if is_asked_to_offer(state, seat) else answers + _offering(state, seat)
        case _:
            return _offering(state, seat)


def is_time_to_save(state: State) -> bool:
    most = max(ending.gold_by_seat(state).values())
    return state.is_last_round or state.gold[state.mover] >= _OWN_GOLD_TO_SAVE or most >= _ANY_GOLD_TO_SAVE


def first_link(state: State) -> tuple[int, Plan] | None:
    """A rival whom the mover, who has no partner yet, could link to now with a few roads."""
    if is_time_to_save(state) or partners(state.board, state.mover):
        return None
    most = min(state.gold[state.mover], _CHEAP_LINK)
    return next((link for link in links_to_rivals(state.board, state.mover).items() if link[1].cost <= most), None)


def _first_cities(state: State) -> list[LegalMove]:
    odds = {site: city_odds(state.board, site) for site in setup.first_city_sites(state)}
    end = outlook.after_turn(state, ending.gold_by_seat(state))
    return [
        _warned(
            LegalMove(
                f"place {site}",
                f"City on {site} ({odds[site].readings} in {READINGS})",
                square=site,
                preview=f"It pays on {odds_named(odds[site])}.",
            ),
            end,
        )
        for site in sorted(odds, key=odds.__getitem__, reverse=True)
    ]


def _picks(state: State) -> list[LegalMove]:
    """One for each square. The first two stand for the two readings, the richer first."""
    richer = income.richer_pick(state)
    readings = []
    for assignment in sorted(income.assignments(state.dice), key=lambda each: each != richer):
        paid = income.payout(state.board, assignment)
        gold = outlook.gold_after(state, paid)
        builds = outlook.can_build(state.board, state.mover, gold[state.mover])
        end = None if builds else outlook.after_turn(state, gold)
        readings.append(
            [
                _warned(LegalMove(f"pick {square}", f"{square}: {gains(paid)}", square=square), end)
                for square in income.activated_by(assignment)
            ]
        )
    return [move for moves in zip(*readings, strict=True) for move in moves]


def _building(state: State) -> list[LegalMove]:
    board, seat, gold = state.board, state.mover, state.gold[state.mover]
    affordable, nearest = affordable_sites(state), next_city(board, seat)
    cities = sorted(affordable.get("city", ()), key=lambda site: city_odds(board, site), reverse=True)
    plans = [Plan(city=site) for site in cities]
    if nearest and nearest.roads:
        plans.append(nearest if nearest.cost <= gold else Plan(nearest.roads[:1]))
    is_growing = bool(plans)
    if link := first_link(state):
        plans.append(link[1])
    kept_free = nearest.city if nearest else None
    roads = sorted(affordable.get("road", ()), key=lambda site: (site == kept_free, -road_gain(board, site, seat)))
    plans += (Plan((site,)) for site in roads)
    builds = [_build(state, plan) for plan in dict.fromkeys(plans)]
    done = LegalMove("done", f"Save {gold} gold", clues="nothing")
    done = _warned(done, outlook.after_turn(state, ending.gold_by_seat(state)))
    return [builds[0], done, *builds[1:]] if is_growing and not is_time_to_save(state) else [done, *builds]


def _build(state: State, plan: Plan) -> LegalMove:
    board, seat = state.board, state.mover
    left, last = state.gold[seat] - plan.cost, plan.city or plan.roads[-1]
    roads = f"Road{'s' if len(plan.roads) > 1 else ''} on {' '.join(plan.roads)}"
    if plan.city:
        label = f"{roads}, city on {last}" if plan.roads else f"City on {last}"
        worth = (
            f"The city pays on {odds_named(city_odds(plan.carried_out(board, seat) if plan.roads else board, last))}."
        )
    else:
        gain = road_gain(board, last, seat) if len(plan.roads) == 1 else plan.gain(board, seat)
        label, worth = roads, f"Your average gold a roll changes by {a_roll(gain, '+')}."
    move = LegalMove(plan.command, label, square=last, preview=f"It costs {plan.cost}, leaving you {left}. {worth}")
    if left >= COST["road"] and len(sites(board, "road", seat)) > len(plan.roads) + 1:
        return move  # the mover will be asked again
    end = outlook.after_turn(state, outlook.gold_after(state, {seat: -plan.cost}))
    return _warned(move, end and replace(end, is_certain=False))  # the new piece may open a site or a trade


def _answers(state: State, seat: int, offer: Offer[Deal]) -> list[LegalMove]:
    number, shares = offer.number, offer.terms.shares
    card, clues = offer_title(offer), who(offer.proposer)
    cost = f"It costs you {-shares[seat]} gold: {gains(shares)}." if shares[seat] < 0 else ""
    accept = LegalMove(f"accept {number}", f"Accept ({shares[seat]:+} gold)", card=card, clues=clues, preview=cost)
    accepted = _end_after(state, shares, lambda s, play: trading.accept(s, seat, _same(s, offer), play))
    accept = _warned(accept, accepted)
    rejected = _end_after(state, {}, lambda s, play: trading.reject(s, seat, offer, play))
    reject = _warned(LegalMove(f"reject {number}", "Reject", card=card, clues=clues), rejected)
    return [accept, reject] if shares[seat] > 0 else [reject, accept]


def _offering(state: State, seat: int) -> list[LegalMove]:
    routes = sorted(routes_to_offer(state, seat), key=lambda route: len(route.via))
    unwilling = {offer.rejected_by for offer in state.closed_offers if offer.proposer == seat}
    fresh = [route for route in routes if unwilling.isdisjoint((route.partner, *route.via))]
    refused = [route for route in routes if not unwilling.isdisjoint((route.partner, *route.via))]
    moves = _ready_offers(state, seat, fresh, is_retry=False)
    if seat not in state.done_trading:
        end = _end_after(state, {}, lambda s, _play: trading.stop_offering(s, seat))
        moves.append(_warned(LegalMove("done", "No more offers", clues="nothing"), end))
    moves += _ready_offers(state, seat, refused, is_retry=True)
    if may_put_off(state, seat):
        moves.append(LegalMove("later", "Let the others offer first"))
    if state.may_withdraw:
        moves += (_withdrawal(state, offer) for offer in own_offers(state, seat))
    return moves + _offers_to_compose(state, seat, routes)


def _ready_offers(state: State, seat: int, routes: list[Route], *, is_retry: bool) -> list[LegalMove]:
    """The even splits with each partner. Whoever is ahead, or has been turned down, starts by keeping less."""
    moves = []
    for route in {(route.partner, route.via): route for route in routes}.values():
        keep, fees = route.even_split
        is_ahead = state.trade_income[seat][route.partner] > state.trade_income[route.partner][seat]
        via = f" via {names(route.via)}" if route.via else ""
        for kept in [keep] if route.via else sorted((keep, TRADE_GOLD - keep), reverse=not (is_ahead or is_retry)):
            moves.append(
                LegalMove(route.short_command(kept, fees), f"Trade with {who(route.partner)}{via}, keep {kept}")
            )
    return moves


def _offers_to_compose(state: State, seat: int, routes: list[Route]) -> list[LegalMove]:
    """Any terms, for each rival city within reach."""
    alike: dict[tuple[str, tuple[int, ...]], list[Route]] = {}
    for route in routes:
        alike.setdefault((route.target, route.via), []).append(route)
    moves = []
    for group in alike.values():
        route = group[0]
        own, theirs = (state.gold[seat], state.gold[route.partner]) if route.via and state.fees == "any" else (0, 0)
        blanks = [
            Blank("You keep", low=-own, high=TRADE_GOLD),
            Blank("Your city", words=[each.source for each in group]),
            *(Blank(f"Fee for {who(other)}", low=0, high=TRADE_GOLD + own + theirs) for other in route.via),
        ]
        via = f" via {names(route.via)}" if route.via else ""
        moves.append(
            LegalMove(
                route.command(*route.even_split),
                f"Your terms for {route.target}{via}",
                pattern=replace(route, source="{}").command("{}", dict.fromkeys(route.via, "{}")),
                blanks=blanks,
                square=route.target,
            )
        )
    return moves


def _withdrawal(state: State, offer: Offer[Deal]) -> LegalMove:
    number, clues = offer.number, who(offer.terms.partner)
    move = LegalMove(f"withdraw {number}", f"Withdraw offer {number}", card=offer_title(offer), clues=clues)
    return _warned(move, _end_after(state, {}, lambda s, play: trading.withdraw(s, offer, play)))


def _end_after(state: State, paid: Mapping[int, int], step: Callable[[State, Play], None]) -> outlook.End | None:
    """Try a trading move on a copy, if the gold that it pays would win."""
    if not (end := outlook.after_round(state, outlook.gold_after(state, paid))):
        return None
    after = state.model_copy(deep=True)
    step(after, Play.scratch(Random(0)))
    return end if trading.is_over(after) else None


def _same(state: State, offer: Offer[Deal]) -> Offer[Deal]:
    return next(each for each in state.offers.open if each.number == offer.number)


def _warned(move: LegalMove, end: outlook.End | None) -> LegalMove:
    if end is None:
        return move
    if end.is_certain:
        warning = f"That ends the game, won by {names(end.leaders)}."
    else:
        warning = f"That may end the game, with {names(end.leaders)} ahead."
    return replace(move, preview=f"{move.preview} {warning}".strip(), ends_game=True)
