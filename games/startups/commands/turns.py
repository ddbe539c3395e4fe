"""Rolling, buying and hiring."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from gm_bot.api import Blank, Choice, Group, LegalMove, Number, Refusal, Words
from gm_bot.games.startups.commands.common import (
    ADVISED,
    HIRING_VERBS,
    LAST_MOVE,
    STAFF,
    USUAL,
    PublicMove,
    StartupName,
    cost,
    warning,
)
from gm_bot.games.startups.players.plans import advised
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, MOST_HIRES, STARTUPS
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.names import next_hire, pounds

_STAFF_WORD = Choice("STAFF", STAFF)
_COUNT = Number(low=1, high=MOST_HIRES)


class Roll(PublicMove):
    """Roll two dice and move. Lap money, tax and fees are paid for you."""

    word = "roll"
    aliases = ("r", "throw")
    synonyms = ("move", "go", "spin", "toss", "shake", "advance", "dice", "reroll")
    examples = ("roll",)
    fillers = ("dice", "die", "again", "them", "em")

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        ruinous = view.ruinous_rolls()
        warnings = [f"Risk of bankruptcy: {ruinous} in 36."] * bool(ruinous) + [LAST_MOVE] * view.is_last_turn
        label, preview = "Roll again" if view.doubles else "Roll", "You move by two dice."
        routine = not (view.penalty_percent and advised(view, seat, "takeover"))  # `auto` must not roll past a good bid
        yield cls.as_choice(label, preview, clues="dice", routine=routine, ends=" ".join(warnings), priority=USUAL)


class Buy(PublicMove):
    """Buy the ownerless start-up that you have just stopped on."""

    word = "buy"
    synonyms = ("purchase", "acquire", "invest", "invest in", "get", "grab", "claim", "snap up", "pay for")
    examples = ("buy", "buy deloitte")
    fillers = ("it", "this", "that", "company", "startup", "start-up", "property")
    square: Annotated[int | None, StartupName()] = None

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        startup = STARTUPS[view.squares[seat]]
        choice = cls.as_choice(
            f"Buy {startup.name}",
            cost(view, seat, startup.price),
            clues=f"{startup.square} {startup.key} {startup.field}",
            ends=warning(view.after_purchase(startup.square, seat), answered=True),
            priority=USUAL,
        )
        yield replace(choice, square=str(startup.square))


class Pass(PublicMove):
    """Leave the start-up that you have just stopped on without an owner."""

    word = "pass"
    aliases = ("skip",)
    synonyms = ("ignore", "walk away", "move on", "too expensive", "too pricey", "can't afford")
    examples = ("pass",)
    fillers = ("it", "this", "that")
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        preview = f"{STARTUPS[view.squares[seat]].name} stays for sale."
        priority = ADVISED if advised(view, seat, "pass") else 2
        yield cls.as_choice("Pass", preview, ends=warning(view, answered=True), priority=priority)


class Hire(PublicMove):
    """Hire once at a start-up, at any time, if you own its whole field. The fourth hire there is its CTO."""

    word = "hire"
    synonyms = HIRING_VERBS
    examples = ("hire artisan", "hire 10")
    fillers = (*STAFF, "in", "another")
    anytime = unprompted = True
    square: Annotated[int, StartupName()]

    @classmethod
    def parse(cls, words: Words) -> Self:
        start = words.position
        for first, second in ((_COUNT, _STAFF_WORD), (_COUNT, StartupName()), (StartupName(), _COUNT)):
            is_counted = Group(first, second).read(words) is not None and not words
            words.position = start
            if is_counted:
                raise Refusal("Several hires take the field and then the number.", cures=["hire"])
        return super().parse(words)

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        priority, plan = int(view.phase != "buy" and not view.request), advised(view, seat, "hire")
        best = view.hiring_order(plan.field)[0] if plan and plan.hires == 1 else None
        for field in view.affordable_hires(seat):
            ends = warning(view.after_hires(seat, field, 1))
            for square in view.least_staffed(field):
                startup, level = STARTUPS[square], view.levels[square]
                fee = f"Its fee becomes {pounds(startup.fees[level + 1])}."
                yield cls.as_choice(
                    f"Hire {next_hire(level)} at {startup.name}",
                    f"{cost(view, seat, HIRE_COSTS[field])} {fee}{_lock(view, field)}",
                    square=square,
                    clues=f"{square} {field} staff dev employee",
                    ends=ends,
                    priority=ADVISED if square == best else priority,
                )
                priority = 0


class HireInField(PublicMove):
    """Hire N times in a field that you own completely, spread evenly. If you cannot make them all, none is made."""

    word = "hire"
    synonyms = HIRING_VERBS
    examples = ("hire web 2", "hire fintech")
    fillers = (*STAFF, "in", "another", "more", "field")
    anytime = unprompted = True
    field: Annotated[str, Choice("FIELD", list(FIELDS))]
    count: Annotated[int, _COUNT] = 1

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        plan = advised(view, seat, "hire")
        for field, most in view.affordable_hires(seat).items():
            if most > 1:
                hires = plan.hires if plan and plan.field == field else 0
                yield cls.as_choice(
                    f"Hire several in {field}",
                    f"Each costs {pounds(HIRE_COSTS[field])} of your {pounds(view.cash[seat])}.{_lock(view, field)}",
                    field=field,
                    count=Blank("Hires", low=1, high=most, value=max(2, hires)),
                    clues="staff developers devs",
                    ends=warning(view.after_hires(seat, field, most)),
                    priority=ADVISED * (hires > 1),
                )


class Yes(PublicMove):
    """The same as "buy" or "accept", whichever you are being asked."""

    word = "yes"
    aliases = ("y",)
    examples = ("yes",)
    consequence = "accepts"


class No(PublicMove):
    """The same as "pass" or "reject", whichever you are being asked."""

    word = "no"
    aliases = ("n", "decline")
    examples = ("no",)
    consequence = "ends turn"


class Done(PublicMove):
    """End your turn. It ends by itself when there is no hire that you can afford."""

    word = "done"
    aliases = ("end",)
    synonyms = ("stop hiring", "no hires")
    examples = ("done",)
    fillers = ("my", "turn")
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        ends = LAST_MOVE if view.is_last_turn else ""
        yield cls.as_choice("End turn", f"You keep {pounds(view.cash[seat])}.", ends=ends, priority=USUAL)


def _lock(view: State, field: str) -> str:
    return "" if view.is_locked(field) else f" Nothing in {field} can be sold afterwards."
