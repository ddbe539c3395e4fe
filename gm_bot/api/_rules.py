"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from gm_bot.api._bargains import Bargain
from gm_bot.api._choices import LegalMove, by_kind, varied
from gm_bot.api._commands import Move, Query, declared_choices
from gm_bot.api._drawing import Panel, with_own_panels
from gm_bot.api._fitted import Odds
from gm_bot.api._play import Play
from gm_bot.api._secrets import imagined, secrets_in, seen_by
from gm_bot.api._terms import Term, by_name, tips_due, topics_of


class Options(BaseModel):
    """A game's `OPTION=VALUE` words. Give each field a default and a `description`; commas make a tuple."""

    model_config = ConfigDict(frozen=True, extra="forbid")


S = TypeVar("S", bound=BaseModel)
V = TypeVar("V", bound=BaseModel)
O = TypeVar("O", bound=Options)  # noqa: E741


@dataclass(frozen=True, slots=True)
class Prompt:
    """A decision that the game awaits from one seat. It is asked once, and timed from then."""

    seat: int
    decision: str
    """A verb that ends "Waiting for ann to ...", such as "bid" or "answer an offer"."""
    seconds: int
    """The time allowed at brisk pace."""
    moves: Sequence[type[Move]]
    """What the seat may do about it. Their `legal` uses are the prompt's choices."""
    _: KW_ONLY
    key: str = ""
    """Change it to ask again with a fresh clock. A new `Rules.turn` does so too, unless `provoked`."""
    provoked: bool = False
    """A rival brought it about, so missing it never counts toward being away."""
    hidden: bool = False
    """Nobody else may learn that the seat is being asked. Implies `provoked`."""
    public: bool = False
    """Ask in the channel, on the line of the announcements, instead of in private."""
    turn_seconds: int | None = None
    """A cap on all of the seat's prompts in one turn that have it, so that small moves cannot stall a game."""


@dataclass(frozen=True, slots=True)
class Timer:
    """A deadline for the whole table, such as the end of a trading phase. A new `key` starts a new one."""

    key: str
    seconds: int


class Result(BaseModel):
    """How a game ended."""

    winners: list[int]
    """May be empty. In a draw, everyone who shares it."""
    scores: list[int | None]
    """By seat; None for a player who is out. Ratings rank winners first, then the rest by `places` or by score."""
    ending: str
    """The kind of ending in a word or two, such as "forfeit"."""
    places: list[int] | None = Field(default=None, exclude_if=lambda places: places is None)
    """By seat, from 1, with equal numbers for a tie. Give them where a higher score is not a better one."""


@dataclass(frozen=True, slots=True)
class Twin(Generic[S]):
    """Another world that one viewer must not be able to tell from the real one."""

    fact: str
    """The one secret in which it differs, such as "bid/2". Only `Play.reveal` of this fact excuses a difference."""
    state: S
    move: Move | None = None
    """The move in that world, if it differs."""


@dataclass(frozen=True, slots=True)
class Variant:
    """A named set of options."""

    summary: str
    """A few words on what it changes."""
    options: Mapping[str, str]
    """As players would type them. Options that they do type come first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """A level of play: the budget and the noise of the shared search, for one decision."""

    steps: int = 4000
    """Moves played in all, though each candidate is tried at least once. Keep a decision under two seconds."""
    depth: int = 200
    """Moves in one playout, after which `Rules.evaluate` judges. At 1, only the candidate is played."""
    width: int = 12
    """The most candidates that are tried. At 1, the first is played untried."""
    doubt: float = 1.0
    """By how many standard errors another candidate must lead the first, to be played instead."""
    noise: float = 0.0
    """The standard deviation of an error that is added to each candidate's chance of winning."""
    slips: float = 0.0
    """The share of decisions that are any candidate, untried."""


class Rules(ABC, Generic[S, V, O]):
    """A game: pydantic state plus functions. Seats count from 0. Keep nothing outside the state."""

    name: ClassVar[str]
    """What players type, and the name of the entry point."""
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    summary: ClassVar[str]
    """A few words for the list of games."""
    credit: ClassVar[str] = ""
    aim: ClassVar[tuple[str, ...]]
    """The aim of the game in at most three lines. The first greets a new player."""
    terms: ClassVar[Sequence[Term]] = ()
    """The game's ideas, which give `topics`, `glossary`, `lessons` and `explanations`."""
    topics: ClassVar[Mapping[str, str]] = {}
    """The rest of the rules, for `rules TOPIC`; at most 800 characters each."""
    resigning: ClassVar[str] = "You will be out of this game."
    """What a player is told before `resign confirm`."""
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int]
    random_seating: ClassVar[bool] = False
    """Whether the dice, and not the order of the names, decide who has which seat."""
    has_secrets: ClassVar[bool] = True
    """If so, the contract looks for leaks, and only a computer may take over a seat."""
    commands: ClassVar[Sequence[type[Move] | type[Query]]]
    players: ClassVar[Mapping[str, Callable[[Any, Prompt, Random], str]]] = {}
    """Computer players by name. Each turns its seat's view and a prompt into one command.

    The levels are "easy", "cpu" and "hard". One that is missing is made from the others, by search, or plays at random.
    """
    search: ClassVar[Search] = Search()
    """The hard level."""
    levels: ClassVar[Mapping[str, Search]] = {}
    """The levels "cpu", which is normal and gives hints, and "easy". One that is missing is made from the one above."""
    hints_first_choice: ClassVar[bool] = False
    """Whether `hint` gives the prompt's first choice, and not the move of "cpu", so that the two always agree."""
    fitted: ClassVar[Sequence[Odds]] = ()
    """Every `Odds` of the game, for the tool that fits them."""
    variants: ClassVar[Mapping[str, Variant]] = {}
    """By name, for `variant=NAME`. New games use "standard", if it is here, unless they name another."""
    state_version: ClassVar[int] = 1
    """Raise it when stored states need `upgrade`."""
    revision: ClassVar[int] = 1
    """Raise it when a corrected rule would make an old record replay differently."""

    state_type: type[S]
    view_type: type[V]
    options_type: type[O]

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "terms" in vars(cls):
            cls.topics = {**topics_of(cls.terms), **vars(cls).get("topics", {})}

    @abstractmethod
    def setup(self, seats: int, options: O, play: Play) -> S:
        """Make the opening state."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move, play: Play) -> None:
        """Carry out a move in place, or raise `Refusal`. Any seat still in the game may send any move at any time.

        Read the move back with `play.tell`. If the mover is told nothing, they get the announcements instead.
        """

    @abstractmethod
    def turn(self, state: S) -> str:
        """A public label for the current round or turn, unlike any earlier one: "Round 3/10".

        Commands joined by `;` stop when it changes, and only one time-out in it counts toward being away.
        """

    @abstractmethod
    def waiting(self, state: S) -> list[Prompt]:
        """Every decision now awaited, a seat's most pressing first. Never empty while the game is on."""

    @abstractmethod
    def ask(self, view: V, prompt: Prompt) -> str:
        """State a prompt's question. The view is the spectators' if the prompt is public.

        In chat, the host adds commands from the moves' `legal` uses. Only a game that has none need quote any.
        """

    @abstractmethod
    def on_timeout(self, state: S, prompt: Prompt, play: Play) -> None:
        """Make the default decision and say what it was. The prompt must be gone afterwards."""

    def view(self, state: S, seat: int | None) -> V:
        """What a seat, or with None a spectator, may know: by default `seen_by`, with any `seat` or `viewer` set."""
        if self.has_secrets and not secrets_in(self.state_type):
            raise NotImplementedError(f"{self.name} hides nothing: mark a field `Secret`, or clear `has_secrets`")
        return seen_by(
            state, seat, self.view_type, **dict.fromkeys(_seat_fields(self.state_type, self.view_type), seat)
        )

    @abstractmethod
    def status(self, view: V) -> list[str]:
        """The lines of `status`. The host adds who is awaited and the time left."""

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """None until the game is over. The step that ends it announces "Game over" and the scores."""

    def on_leave(self, state: S, seat: int, play: Play) -> None:
        """Take a resigning seat out of the game, at any moment. The host has announced the resignation.

        Without it, a computer plays the seat on, and the player who resigned is rated last.
        """
        raise NotImplementedError(f"{self.name} takes nobody out: a computer plays a resigned seat on")

    def answer(self, view: V, query: Query) -> list[str]:
        """The lines that answer a query, or raise `Refusal`."""
        raise NotImplementedError(f"{self.name} declares {query.word} but does not answer it")

    def choices(self, view: V, prompt: Prompt) -> Sequence[LegalMove]:
        """What the prompted seat may do, the most useful first: the `legal` uses of the prompt's moves.

        A game may list them here instead, and then words its prompts' commands itself.
        """
        return declared_choices(view, prompt.seat, prompt.moves, prompt.key)

    def default(self, view: V, prompt: Prompt) -> str:
        """One sentence on what `on_timeout` will do for this seat, for the warning that time is short."""
        return ""

    def reason(self, view: V, prompt: Prompt, move: Move) -> str:
        """One sentence on why a move that "cpu" would make is good, for `hint`."""
        return ""

    def lessons(self, view: V, prompt: Prompt) -> Mapping[str, str]:
        """The ideas that a newcomer needs for this prompt, by name, most basic first. One new one is told."""
        return tips_due(self.terms, view, prompt)

    def glossary(self, view: V) -> Mapping[str, str]:
        """What each named thing is, by its name in lower case, for `info NAME` and "what is ...?"."""
        return by_name(self.terms, lambda term: f"{term.definition} {term.now(view) if term.now else ''}")

    def explanations(self, view: V) -> Mapping[str, str]:
        """How the latest figures or outcomes came about, by a word that a "why ...?" would hold, such as "income"."""
        return by_name(self.terms, lambda term: term.why(view) if term.why else "")

    def spell_bargain(self, view: V, bargain: Bargain) -> str | None:
        """The command for an offer in a player's own words, or None if it cannot use every item."""
        return None

    def both_sides(self, view: V, move: Move) -> str:
        """What each party would give, if a legal move is an offer. One in a player's own words waits for a "yes"."""
        return ""

    def foresee(self, view: V, move: Move) -> str:
        """What a legal move would do, where that depends on how its blanks are filled. A page shows it and asks."""
        return self.both_sides(view, move)

    def imagine(self, view: V, rng: Random) -> S:
        """A new state whose view for this viewer is `view`, with all that is hidden drawn at random.

        The view is a seat's, never the spectators'. The search plays on the state, so the two must share no list.
        A game need not write it if its view is a subclass of its state with a `seat`, and each `Secret` can be drawn.
        """
        if not follows_from_the_state(self):
            raise NotImplementedError(f"{self.name} cannot imagine a state")
        seat = next((getattr(view, name) for name in _seat_fields(self.state_type, self.view_type)), None)
        return imagined(view, seat, rng, self.state_type)

    def candidates(self, view: V, prompt: Prompt, rng: Random) -> Iterable[str]:
        """The legal commands that the search weighs. The first is played unless another proves better.

        Of a list that is longer than the level's `width`, some are drawn. A generator is read only that far.
        """
        if "cpu" in self.players:
            yield self.players["cpu"](view, prompt, rng)
        yield from varied(self.choices(view, prompt), rng)

    def playout_move(self, state: S, prompt: Prompt, rng: Random) -> Move | str | None:
        """How any seat plays in the search's imagined games; None takes the default. Speed matters most."""
        view = self.view(state, prompt.seat)
        if "cpu" in self.players:
            return self.players["cpu"](view, prompt, rng)
        # Each kind of move is as likely as another, or a lone "call" would be lost among sixty bids.
        if type(self).choices is Rules.choices:
            moves = rng.sample(prompt.moves, len(prompt.moves))
            each_kind = (declared_choices(view, prompt.seat, [move], prompt.key) for move in moves)
            return next((rng.choice(uses).command for uses in each_kind if uses), None)
        kinds = list(by_kind(self.choices(view, prompt)).values())
        return rng.choice(rng.choice(kinds)).command if kinds else None

    def evaluate(self, state: S, seat: int) -> float:
        """The seat's chance of winning from an unfinished state, from 0 to 1: by the first `Odds` in `fitted`."""
        odds = next(iter(self.fitted), None)
        return odds.chances(state).get(seat, 0.0) if odds else 0.5

    def unfairness(self, seats: int, options: O) -> str:
        """A sentence on why this set-up is decided by the seats, if it is.

        The host says it as the game opens, does not rate the game, and offers the "house" variant if that is fair.
        """
        return ""

    def timer(self, state: S) -> Timer | None:
        """The deadline for the whole table, if one is running."""
        return None

    def on_timer(self, state: S, play: Play) -> None:
        """Act on the table's deadline. The timer must be gone afterwards."""
        raise NotImplementedError(f"{self.name} sets a timer but does not act on it")

    def check(self, state: S) -> None:
        """Assert the invariants. Tests and simulations call it after every step."""
        return

    def upgrade(self, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the JSON of a state stored at `version` into that of `version + 1`."""
        raise NotImplementedError(f"{self.name} cannot upgrade a state of version {version}")

    def twins(
        self, state: S, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[S]]:
        """Copies of the state and move that each differ in one secret kept from `viewer`, public facts being equal.

        `move` is None when the step is a time-out or a resignation. The end of the game reveals everything.
        They add to those that the contract makes from each `Secret`, so write only what no field can say.
        """
        return ()

    def draw(self, view: V) -> Sequence[Panel]:
        """The game's web page, from the spectators' view or, on a player's own page, from theirs.

        With no panels, the page shows `status`.
        """
        return ()

    def standing(self, view: V, seat: int) -> str:
        """A seat's score so far, for its chip on the page: a word or two such as "12 gold"."""
        return ""

    def draw_openly(self, view: V, seats: Sequence[V]) -> Sequence[Panel]:
        """A step of a finished game, which has no secrets left: from the spectators' view, and each seat's.

        Without it, the page adds each seat's own tables and cards to the spectators' panels.
        """
        return with_own_panels(self.draw(view), [self.draw(each) for each in seats])


def follows_from_the_state(rules: Rules[Any, Any, Any]) -> bool:
    """Whether the default `imagine` can turn the game's view back into a state."""
    state_type: type = rules.state_type
    view_type: type = rules.view_type
    return _can_redraw(state_type, view_type, rules.has_secrets)


@cache
def _can_redraw(state_type: type[BaseModel], view_type: type[BaseModel], has_secrets: bool) -> bool:
    secrets = secrets_in(state_type)
    can_draw = secrets and _seat_fields(state_type, view_type) and all(secret.is_drawn() for secret in secrets)
    return issubclass(view_type, state_type) and bool(can_draw or not has_secrets)


@cache
def _seat_fields(state_type: type[BaseModel], view_type: type[BaseModel]) -> list[str]:
    return [name for name in ("seat", "viewer") if name in view_type.model_fields.keys() - state_type.model_fields]
