"""The moves of a player's own turn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from gm_bot.api import Group, LegalMove, Many, Number, Refusal, Words
from gm_bot.games.cities.commands.common import PIECE, SQUARE, OpenMove, trading_warning, warning
from gm_bot.games.cities.players import bargaining, investing
from gm_bot.games.cities.rules import ending, income, outlook, trading
from gm_bot.games.cities.rules.board import GRID, squares_in
from gm_bot.games.cities.rules.building import affordable_sites, new_partners
from gm_bot.games.cities.rules.numbers import COST, FACES, Piece
from gm_bot.games.cities.rules.odds import READINGS, city_odds, road_gain
from gm_bot.games.cities.rules.plans import Plan, links_to_rivals, next_city
from gm_bot.games.cities.rules.routes import routes_to_offer
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import a_roll, gains, names, odds_named

_SHORT_LINK = 3  # the most roads in a link that a prompt names


class Place(OpenMove):
    """Found your free first city on one of the squares that your set-up roll allows."""

    word = "place"
    synonyms = ("found", "settle", "put", "plant", "establish", "drop", "claim")
    examples = ("place b3",)
    fillers = ("city", "town", "my", "first", "free", "in", "it", "square")
    square: Annotated[str, SQUARE]

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        odds = {site: city_odds(view.board, site) for site in investing.first_sites(view)}
        ends = warning(outlook.after_turn(view, ending.gold_by_seat(view)))
        for place, site in enumerate(odds):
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
        """One for each square. The two that are advised stand for the two readings, the better first."""
        for assignment in investing.picks(view):
            paid = income.payout(view.board, assignment)
            gold, squares = outlook.gold_after(view, paid), income.activated_by(assignment)
            ends = "" if affordable_sites(view.board, seat, gold[seat]) else warning(outlook.after_turn(view, gold))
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
        """What the computer would build comes before saving, and the other builds that are worth naming after it."""
        board, gold, best = view.board, view.gold[seat], investing.best_buy(view)
        nearest = next_city(board, seat)
        cities = sorted(squares_in(board.sites("city", seat)), key=lambda site: city_odds(board, site), reverse=True)
        kept_free = nearest.city if nearest else None
        roads = sorted(
            squares_in(board.sites("road", seat)), key=lambda site: (site == kept_free, -road_gain(board, site, seat))
        )
        links = list(links_to_rivals(board, seat).values())
        plans = [best, nearest, *(Plan(city=site) for site in cities), *links]
        # A road toward the best buy is no dearer now than later.
        step = Plan(best.roads[:1]) if best and best.city and best.roads and best.cost > gold else None
        named = [step, *(link for link in links[:1] if best and len(link.roads) <= _SHORT_LINK)]
        for plan in dict.fromkeys([step, *plans, *(Plan((site,)) for site in roads)]):
            if plan and plan.cost <= gold:
                toward = f", toward a city on {best.city}" if best and plan == step else ""
                yield cls._of_plan(view, plan, 3 if plan == best else int(plan in named), f"{plan.cost} gold{toward}")

    @classmethod
    def _of_plan(cls, state: State, plan: Plan, priority: int, aside: str) -> LegalMove:
        board, seat = state.board, state.mover
        after, last = plan.carried_out(board, seat), plan.city or plan.roads[-1]
        left = state.gold[seat] - plan.cost
        label = f"Road{'s' if len(plan.roads) > 1 else ''} on {' '.join(plan.roads)}"
        if plan.city:
            odds = odds_named(city_odds(after, last))
            label = f"{label}, city on {last}" if plan.roads else f"City on {last}"
            worth, aside = f"The city pays on {odds}.", f"{aside}; pays on {odds}"
        else:
            worth = f"Your average gold a roll changes by {a_roll(after.yields[seat] - board.yields[seat], '+')}."
        if rivals := new_partners(board, after, seat):
            link = f"lets you trade with {names(rivals)}" + f", and pays you {state.link_gold}" * bool(state.link_gold)
            worth, aside = f"{worth} It {link}.", f"{aside}; {link}"
        is_asked_again = affordable_sites(after, seat, left)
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
            aside=aside if priority else "",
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
            priority = 1 if bargaining.best_offer(view, seat) else 2
            yield cls.as_choice(
                "No more offers", "You can still answer offers.", clues="nothing", ends=ends, priority=priority
            )
        elif view.phase == "build" and seat == view.mover:
            gold, ends = view.gold[seat], warning(outlook.after_turn(view, ending.gold_by_seat(view)))
            preview = f"Your turn ends, and you keep {gold} gold."
            yield cls.as_choice(f"Save {gold} gold", preview, clues="nothing", ends=ends, priority=2)
