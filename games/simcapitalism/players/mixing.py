"""Mixed orders for one round, by regret matching.

The round is tried many times, and every seat leans toward the plans that would have done better. The plans that a
seat ends up using are a mix that leaves a rival little to gain by knowing it. A rival with a steady habit keeps to
it in that share of the trials, so the mix leans against the habit.
"""

from dataclasses import dataclass
from operator import mul
from random import Random

from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.plans import Plan, Planner
from gm_bot.games.simcapitalism.players.worth import Outlook, Standing
from gm_bot.games.simcapitalism.state import Contract, SealedBid
from gm_bot.games.simcapitalism.view import View

_HABITS_DRAWN = 4
_FEWEST_TRIALS = 12
_MOST_PURCHASES, _MOST_MET = 30, 60  # these bound the work of choosing a purchase


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill:
    amounts: int  # bids weighed for each seat
    cash_guesses: int  # for each rival
    work: int  # trials, times plans, times rivals
    thrift: tuple[float, float]  # the range of `Outlook`'s thrift, drawn afresh for each decision
    thrift_in_a_crowd: tuple[float, float]  # the same, against several rivals


class _Bidder:
    """One seat, with one guess at its cash."""

    def __init__(self, plans: list[Plan], habits: list[Plan], steadiness: float) -> None:
        self.plans, self._habits, self._steadiness = plans, habits, steadiness
        self.mix = [1 / len(plans)] * len(plans)
        self._regrets = [0.0] * len(plans)
        self._chances: dict[tuple[int, ...], list[float]] = {}

    def draw(self, rng: Random) -> Plan:
        return rng.choice(self._habits) if rng.random() < self._steadiness else rng.choices(self.plans, self.mix)[0]

    def learn(self, view: View, outlook: Outlook, others: list[Plan]) -> None:
        key = tuple(map(id, others))
        if not (chances := self._chances.get(key)):
            chances = self._chances[key] = _chances_against(view, outlook, self.plans, others)
        expected = sum(map(mul, chances, self.mix))
        self._regrets = [regret + chance - expected for regret, chance in zip(self._regrets, chances, strict=True)]
        gains = [regret if regret > 0 else 0.0 for regret in self._regrets]
        if total := sum(gains):
            self.mix = [gain / total for gain in gains]


class Mix:
    """The viewer's mix of orders, and the rivals' orders that it was tried against."""

    def __init__(self, view: View, skill: Skill, rng: Random) -> None:
        self._view, mine = view, view.mine
        low, high = skill.thrift if len(view.rivals()) == 1 else skill.thrift_in_a_crowd
        self._outlook = Outlook(
            view.rounds - view.round, len(view.playing()), thrift=low * (high / low) ** rng.random()
        )
        self._planner = Planner(view, mine.seat, mine.cash, self._outlook)
        me = _Bidder(self._planner.spread(skill.amounts, rng), [], 0)
        rivals = [_guesses_at(view, seat, skill, self._outlook, rng) for seat in view.rivals()]
        plans = len(me.plans) + sum(len(guesses[0].plans) for guesses in rivals)
        trials = max(_FEWEST_TRIALS, skill.work // (max(plans, 2 * skill.amounts) * len(rivals)))
        self._plans, self._weights = me.plans, [0.0] * len(me.plans)
        self._met: list[list[Plan]] = []
        for trial in range(trials):
            bidders = [me, *(guesses[trial % len(guesses)] for guesses in rivals)]
            drawn = [bidder.draw(rng) for bidder in bidders]
            for place, bidder in enumerate(bidders):
                bidder.learn(view, self._outlook, drawn[:place] + drawn[place + 1 :])
            if trial >= trials // 3:  # the first trials are mostly blunders
                self._weights = [weight + share for weight, share in zip(self._weights, me.mix, strict=True)]
                self._met.append(drawn[1:])

    def bid(self, rng: Random) -> SealedBid | None:
        return self._cut(rng.choices(self._plans, self._weights)[0].bid)

    def commonest_bid(self) -> SealedBid | None:
        return self._cut(self._plans[self._weights.index(max(self._weights))].bid)

    def _cut(self, bid: SealedBid | None) -> SealedBid | None:
        """To what a purchase already given leaves."""
        highest = self._view.mine.highest_bid
        if bid is None or highest < self._view.minimums[bid.contract]:
            return None
        return SealedBid(bid.contract, min(bid.amount, highest))

    def purchase(self) -> int:
        """The best purchase to go with the bid already given."""
        most = self._view.mine.most_factories
        plans = self._planner.with_bid(self._view.mine.orders.bid, range(most, -1, -1 - most // _MOST_PURCHASES))
        met = self._met[:: 1 + len(self._met) // _MOST_MET]
        rows = [_chances_against(self._view, self._outlook, plans, others) for others in met]
        totals = [sum(column) for column in zip(*rows, strict=True)]
        return plans[totals.index(max(totals))].purchase


def _chances_against(view: View, outlook: Outlook, plans: list[Plan], others: list[Plan]) -> list[float]:
    """Each plan's chance of winning the game, if the other seats follow theirs."""
    chance = outlook.chance
    standings = [other.if_lost for other in others]
    last_winners: dict[Contract, tuple[int, int]] = {}
    for contract, lots in view.offer.items():
        bids = [
            (other.bid.amount, place)
            for place, other in enumerate(others)
            if other.bid and other.bid.contract == contract
        ]
        winners = sorted(bids, reverse=True)[:lots]
        for _, place in winners:
            standings[place] = others[place].if_won
        if len(winners) == lots:
            last_winners[contract] = winners[-1]
    to_beat: dict[Contract, tuple[int, list[Standing]]] = dict.fromkeys(view.offer, (0, standings))
    for contract, (price, place) in last_winners.items():
        to_beat[contract] = price, [*standings[:place], others[place].if_lost, *standings[place + 1 :]]

    chances = []
    for bid, _, if_lost, if_won in plans:
        price, outbid = to_beat[bid.contract] if bid else (0, standings)
        if not bid or bid.amount < price:
            chances.append(chance(if_lost, standings))
        elif bid.amount > price:
            chances.append(chance(if_won, outbid))
        else:
            chances.append((chance(if_lost, standings) + chance(if_won, outbid)) / 2)
    return chances


def _guesses_at(view: View, seat: int, skill: Skill, outlook: Outlook, rng: Random) -> list[_Bidder]:
    rival, bidders = Rival(view, seat), []
    count = max(1, skill.cash_guesses // len(view.rivals()))
    for guess in range(count):
        cash = rival.cash((guess + rng.random()) / count)
        planner = Planner(view, seat, cash, outlook)
        bids = [rival.usual_bid(cash, rng) for _ in range(_HABITS_DRAWN)]
        habits = [plan for bid in bids for plan in planner.with_bid(bid, [planner.most_factories(bid)])]
        bidders.append(_Bidder(planner.spread(skill.amounts, rng), habits, rival.steadiness()))
    return bidders
