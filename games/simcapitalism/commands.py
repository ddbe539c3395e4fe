"""What players type."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Literal, Self

from gm_bot.api import Argument, Choice, Doubt, Either, Many, Move, Number, Player, Query, Words, who
from gm_bot.games.simcapitalism.state import CONTRACTS, Contract
from gm_bot.games.simcapitalism.text import refusals
from gm_bot.games.simcapitalism.view import View

_NOTHING = ("none", "nothing", "no", "0", "zero")
_NOBODY = ("none", "nobody", "noone", "no-one", "no", "0")
_TAXING = ("aim", "hit", "attack", "levy", "punish", "hurt", "audit", "pick", "choose", "go after")
_LEAST = dict.fromkeys(("min", "minimum"), "min")
_MOST = dict.fromkeys(("max", "maximum", "all"), "max")


class _Keyword(Argument):
    """One of a few exact words. Unlike `Choice`, it takes no prefix and claims no misspelling."""

    def __init__(self, label: str, values: Mapping[str, object]) -> None:
        self.label = label
        self._values = values

    def read(self, words: Words) -> object:
        return self._values.get(words.take().lower())

    def sample(self, seats: int, rng: Random) -> str:
        return next(iter(self._values))


class _ContractType(Choice):
    def __init__(self) -> None:
        super().__init__("TYPE", {name: name for name in CONTRACTS} | {"govt": "government", "gvt": "government"})

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if self.read(Words(word)):
            return Doubt(refusals.ONE_TYPE_A_ROUND)
        return super().doubt(word, words)


_CONTRACT_TYPE = _ContractType()


def _remaining(words: Words) -> list[str]:
    """The words not yet taken, left where they are."""
    found: list[str] = []
    while word := words.peek(len(found)):
        found.append(word)
    return found


def _refuse_second_command(words: Words) -> None:
    if {"bid", "buy", "done"} & set(_remaining(words)):
        raise refusals.commands_run_together()


class Bid(Move):
    """Make your one sealed bid of the round, or replace it. Only a winning bid is paid. AMOUNT may be min or max."""

    word = "bid"
    synonyms = ("offer", "bet", "wager", "stake", "pay", "put", "spend", "raise", "go for", "try for")
    examples = ("bid art 12", "bid science min", "bid 9 on gov")
    fillers = ("contract", "contracts", "money", "cash", "dollars", "$")
    secret = True
    undoable = True
    # Either may be left out, because only the rules know the offer, and so what to assume or suggest.
    contract: Annotated[Contract | None, _CONTRACT_TYPE] = None
    amount: Annotated[
        int | Literal["min", "max"] | None, Either(Number(), _Keyword("min", _LEAST | _MOST), label="AMOUNT")
    ] = None

    @classmethod
    def usage(cls) -> str:
        return "bid TYPE AMOUNT"

    @classmethod
    def parse(cls, words: Words) -> Self:
        _refuse_second_command(words)
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        amounts = {contract: range(view.minimums[contract], view.mine.highest_bid + 1) for contract in view.offer}
        if not any(amounts.values()):
            return f"bid {rng.choice(CONTRACTS)} min"  # refused, so that refusals are tried for leaks too
        [contract] = rng.choices(list(amounts), [len(legal) for legal in amounts.values()])
        return f"bid {contract} {rng.choice(amounts[contract])}"


class NoBid(Move):
    """Make no bid this round, or withdraw the one you made."""

    word = "bid"
    examples = ("bid none",)
    fillers = ("contract", "contracts")
    secret = True
    undoable = True
    none: Annotated[Literal[True], _Keyword("none", dict.fromkeys((*_NOTHING, "pass"), True))]


class Buy(Move):
    """Set how many factories you buy this round, at 10 each. It replaces your earlier number. N may be 0 or max."""

    word = "buy"
    synonyms = ("build", "purchase", "get", "add", "construct", "acquire", "invest in", "expand")
    examples = ("buy 1", "buy 0", "buy max")
    fillers = ("factory", "factories", "factorys", "new")
    secret = True
    undoable = True
    count: Annotated[
        int | Literal["max"], Either(Number(), _Keyword("max", _MOST | dict.fromkeys(_NOTHING, 0)), label="N")
    ] = 1

    @classmethod
    def usage(cls) -> str:
        return "buy N"

    @classmethod
    def parse(cls, words: Words) -> Self:
        _refuse_second_command(words)
        typed = _remaining(words)
        if contract := next(filter(None, (_CONTRACT_TYPE.read(Words(word)) for word in typed)), None):
            # The 1 of "buy 1 art" is a count, not a price.
            price = next((number for word in typed if (number := Number(low=2).read(Words(word)))), "min")
            raise refusals.contract_not_for_sale(contract, price)
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return f"buy {rng.randint(0, view.mine.most_factories)}"


class Done(Move):
    """Finish with the orders that you have given, leaving the rest empty."""

    word = "done"
    aliases = ("pass",)
    synonyms = ("submit", "sit out", "stand pat", "lock in")
    examples = ("done",)
    undoable = True


class Target(Move):
    """Aim this round's taxes, one for each government contract. One name takes them all; several take one each."""

    word = "target"
    aliases = ("tax",)
    synonyms = _TAXING
    examples = ("target bob", "target bob cy", "tax me")
    secret = True
    undoable = True
    victims: Annotated[list[int], Many(Player())]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        taxes = view.holdings[view.mine.seat].contracts["government"]
        victims = rng.choices(list(view.playing()), k=rng.randint(1, max(1, taxes)))
        return " ".join(["target", *map(who, victims)])


class NoTarget(Move):
    """Tax nobody this round."""

    word = "target"
    aliases = ("tax",)
    synonyms = _TAXING
    examples = ("target none", "tax nobody")
    fillers = ("one",)
    secret = True
    undoable = True
    none: Annotated[Literal[True], _Keyword("none", dict.fromkeys(_NOBODY, True))]


class Score(Query):
    """Show everybody's prestige so far, and how it is scored. The cash bonuses are left out until the end."""

    word = "score"
    aliases = ("scores", "prestige")
    synonyms = ("points", "standings", "scoreboard", "tally", "winning", "leading")
    examples = ("score",)


# Of the forms that share a word, the first that fits is taken: "bid 0" is no bid, and a player named "no" is taxed.
COMMANDS = (NoBid, Bid, Buy, Done, Target, NoTarget, Score)
