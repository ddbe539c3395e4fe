"""The moves of a player's own turn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from gm_bot.api import Group, LegalMove, Many, Number, Refusal, Words, who
from gm_bot.games.cities.commands.common import PIECE, SQUARE, OpenMove, trading_warning, warning
from gm_bot.games.cities.rules import ending, income, outlook, setup, trading
from gm_bot.games.cities.rules.board import GRID, Piece
from gm_bot.games.cities.rules.numbers import COST, FACES
from gm_bot.games.cities.rules.odds import READINGS, city_odds, road_gain
from gm_bot.games.cities.rules.plans import Plan, links_to_rivals, next_city
from gm_bot.games.cities.rules.routes import partners, routes_to_offer
from gm_bot.games.cities.rules.sites import affordable_sites, sites
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import a_roll, gains, odds_named

# A new city seldom repays its cost once the mover, or anyone at all, has this much gold.
_OWN_GOLD_TO_SAVE, _ANY_GOLD_TO_SAVE = 50, 75
_CHEAP_LINK = 3 * COST["road"]


class Place(OpenMove):
    """Found your free first city on one of the squares that your set-up roll allows."""

    word = "place"
    synonyms = ("found", "settle", "put", "plant", "establish", "drop", "claim")
    examples = ("place b3",)
    fillers = ("city", "town", "my", "first", "free", "in", "it", "square")
    square: Annotated[str, SQUARE]

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        odds = {site: city_odds(view.board, site) for site in setup.first_city_sites(view)}
        ends = warning(outlook.after_turn(view, ending.gold_by_seat(view)))
        for place, site in enumerate(sorted(odds, key=odds.__getitem__, reverse=True)):
            label = f"City on {site} ({odds[site].readings} in {READINGS})"
            yield cls.as_choice(
                label,
                f"It pays on {odds_named(odds[site])}.",
                square=site,
                marks={site: ""},
                ends=ends,
                priority=not place,
            )


class Pick(OpenMove):
    """Choose which way round to read your dice, by naming a square that you want activated."""

    word = "pick"
    aliases = ("choose",)
    synonyms = ("activate", "take", "select", "use", "hit", "collect", "go with", "go for")
    examples = ("pick b3",)
    fillers = ("square",)
    square: Annotated[str, SQUARE]

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        """One for each square. The two that are advised stand for the two readings, the richer first."""
        richer = income.richer_pick(view)
        for assignment in sorted(income.assignments(view.dice), key=lambda each: each != richer):
            paid = income.payout(view.board, assignment)
            gold, squares = outlook.gold_after(view, paid), income.activated_by(assignment)
            ends = "" if outlook.can_build(view.board, seat, gold[seat]) else warning(outlook.after_turn(view, gold))
            preview, aside = f"It activates {' '.join(squares)}: {gains(paid)}.", gains(paid)
            own = {hit.square: hit.gold.get(seat) for hit in income.hits(view.board, assignment)}
            marks = {square: f"+{own[square]}" if own.get(square) else "" for square in squares}
            for square in squares:
                priority = square == squares[0]
                yield cls.as_choice(
                    f"{square}: {aside}", preview, square=square, marks=marks, ends=ends, aside=aside, priority=priority
                )


class PickDice(OpenMove):
    """Choose which way round to read your dice, by giving the column die and then the row die."""

    word = "pick"
    aliases = ("choose",)
    synonyms = Pick.synonyms
    examples = ("pick 2 3",)
    column: Annotated[int, Number("COLUMN", 1, FACES)]
    row: Annotated[int, Number("ROW", 1, FACES)]


class Build(OpenMove):
    """Build roads (3 gold each) or cities (10 each) after your income, in the order given and all or nothing."""

    word = "build"
    synonyms = ("buy", "lay", "make", "construct", "add", "put", "place", "found", "pave", "extend", "expand", "create")
    examples = ("build road c3", "build city d3", "build road c3 c4 city c5")
    fillers = ("a", "an", "the", "one", "some", "another", "new", "my", "me", "in", "down", "square", "then")
    piece: Annotated[Piece, PIECE]
    squares: Annotated[tuple[str, ...], Many(SQUARE)]
    then: Annotated[tuple[tuple[Piece, tuple[str, ...]], ...], Many(Group(PIECE, Many(SQUARE)))] = ()

    @property
    def pieces(self) -> list[tuple[Piece, str]]:
        return [(piece, square) for piece, squares in ((self.piece, self.squares), *self.then) for square in squares]

    @classmethod
    def usage(cls) -> str:
        return "build road|city SQUARE ..."

    @classmethod
    def parse(cls, words: Words) -> Self:
        # Fillers go first, since a list of pieces would stop at one, or take "a road" for one that follows the first.
        typed = [word for word in iter(words.take, "") if word.lower() not in cls.fillers]
        words = Words(" ".join(typed))
        if (square := words.peek()) in GRID and not words.peek(1):
            raise Refusal("A road or a city?", cures=[f"build {piece} {square}" for piece in COST])
        return super().parse(words)

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        board, affordable, nearest = view.board, affordable_sites(view), next_city(view.board, seat)
        cities = sorted(affordable.get("city", ()), key=lambda site: city_odds(board, site), reverse=True)
        growth = [Plan(city=site) for site in cities]
        if nearest and nearest.roads:
            growth.append(nearest if nearest.cost <= view.gold[seat] else Plan(nearest.roads[:1]))
        advised: dict[Plan, tuple[int, str]] = {}
        if link := _first_link(view):
            advised[link[1]] = 1, f"{link[1].cost} gold; lets you trade with {who(link[0])}"
        if growth and nearest and not is_time_to_save(view):
            advised[growth[0]] = (
                3,
                f"{growth[0].cost} gold" + ("" if growth[0].city else f", toward a city on {nearest.city}"),
            )
        kept_free = nearest.city if nearest else None
        roads = sorted(affordable.get("road", ()), key=lambda site: (site == kept_free, -road_gain(board, site, seat)))
        plans = [*growth, *advised, *(Plan((site,)) for site in roads)]
        if plans and (end := outlook.after_turn(view, ending.gold_by_seat(view))) and seat not in end.leaders:
            advised[plans[0]] = 3, ""  # saving would lose the game
        for plan in dict.fromkeys(plans):
            yield cls._of_plan(view, plan, *advised.get(plan, (0, "")))

    @classmethod
    def _of_plan(cls, state: State, plan: Plan, priority: int, aside: str) -> LegalMove:
        board, seat = state.board, state.mover
        left, last = state.gold[seat] - plan.cost, plan.city or plan.roads[-1]
        label = f"Road{'s' if len(plan.roads) > 1 else ''} on {' '.join(plan.roads)}"
        if plan.city:
            odds = odds_named(city_odds(plan.carried_out(board, seat) if plan.roads else board, last))
            label = f"{label}, city on {last}" if plan.roads else f"City on {last}"
            worth, aside = f"The city pays on {odds}.", aside and f"{aside}; pays on {odds}"
        else:
            gain = road_gain(board, last, seat) if len(plan.roads) == 1 else plan.gain(board, seat)
            worth = f"Your average gold a roll changes by {a_roll(gain, '+')}."
        is_asked_again = left >= COST["road"] and len(sites(board, "road", seat)) > len(plan.roads) + 1
        end = None if is_asked_again else outlook.after_turn(state, outlook.gold_after(state, {seat: -plan.cost}))
        return cls.as_choice(
            label,
            f"It costs {plan.cost}, leaving you {left}. {worth}",
            piece="road" if plan.roads else "city",
            squares=plan.roads or (last,),
            then=[("city", (last,))] if plan.roads and plan.city else (),
            square=last,
            menu=("Build a city" if plan.city else "Build a road",),
            marks=dict.fromkeys(plan.roads, "road") | ({last: "city"} if plan.city else {}),
            ends=warning(end and replace(end, is_certain=False)),  # the new piece may open a site or a trade
            priority=priority,
            aside=aside,
        )


class Done(OpenMove):
    """Finish building, or make no more offers this round. You can still answer other players' offers."""

    word = "done"
    aliases = ("pass", "skip", "end")
    synonyms = ("save", "bank", "hoard", "hold", "keep", "keep saving", "build nothing", "no trade", "no trades")
    examples = ("done",)
    fillers = ("building", "trading", "turn", "my", "gold", "money", "up", "it")
    consequence = "ends turn"
    unprompted = True  # for a seat that has let the others offer first

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if routes_to_offer(view, seat):
            ends = trading_warning(view, {}, lambda after, _play: trading.stop_offering(after, seat))
            yield cls.as_choice(
                "No more offers", "You can still answer offers.", clues="nothing", ends=ends, priority=1
            )
        elif view.phase == "build" and seat == view.mover:
            gold, ends = view.gold[seat], warning(outlook.after_turn(view, ending.gold_by_seat(view)))
            preview = f"Your turn ends, and you keep {gold} gold."
            yield cls.as_choice(f"Save {gold} gold", preview, clues="nothing", ends=ends, priority=2)


def is_time_to_save(state: State) -> bool:
    most = max(ending.gold_by_seat(state).values())
    return state.is_last_round or state.gold[state.mover] >= _OWN_GOLD_TO_SAVE or most >= _ANY_GOLD_TO_SAVE


def _first_link(state: State) -> tuple[int, Plan] | None:
    """A rival whom the mover, who has no partner yet, could link to now with a few roads."""
    if is_time_to_save(state) or partners(state.board, state.mover):
        return None
    most = min(state.gold[state.mover], _CHEAP_LINK)
    return next((link for link in links_to_rivals(state.board, state.mover).items() if link[1].cost <= most), None)
