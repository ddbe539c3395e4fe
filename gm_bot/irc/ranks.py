"""A channel's modes, and who has which rank in it."""

from collections.abc import Callable, Iterator

from gm_bot.chat.network import Channel, Person
from gm_bot.irc.families import Family
from gm_bot.irc.features import Features

_SECRET_MODES = frozenset("spki")
_OPERATOR_RANKS = frozenset("qaoh")


class ChannelModes:
    def __init__(self, channel: Channel, features: Features, family: Family) -> None:
        self._family = family
        self._channel = channel
        self._features = features
        self._flags: set[str] = set()
        self._ranks: dict[Person | None, set[str]] = {}  # None is the bot
        self._voiced_by_us: set[Person] = set()
        self.players: set[Person] = set()

    @property
    def has_voice(self) -> bool:
        return bool(self._ranks.get(None))

    @property
    def may_be_due(self) -> bool:
        """Whether `voice_changes` could have any."""
        return self._family.drops_input and self.players != self._voiced_by_us

    @property
    def is_operator(self) -> bool:
        return bool(self._ranks.get(None, set()) & _OPERATOR_RANKS)

    @property
    def hides_people(self) -> bool:
        """Whether a member could quit or change nick with no word to the bot."""
        hiding = self._family.hiding
        if self._flags.isdisjoint(hiding.modes) or (hiding.is_lifted_by_voice and self.has_voice):
            return False
        return self.is_operator or not hiding.is_only_from_operators

    def set_ranks(self, person: Person | None, signs: str) -> None:
        self._ranks[person] = {mode for mode, sign in self._features.ranks.items() if sign in signs}
        self._describe()

    def forget(self, person: Person) -> None:
        self._ranks.pop(person, None)
        self._voiced_by_us.discard(person)
        self._channel.operators.discard(person)

    def change(
        self, params: list[str], person_named: Callable[[str], Person | None], is_us: Callable[[str], bool]
    ) -> None:
        arguments, is_set = iter(params[1:]), True
        for letter in params[0]:
            if letter in "+-":
                is_set = letter == "+"
            elif letter in self._features.ranks:
                nick = next(arguments, "")
                if is_us(nick) or person_named(nick):
                    ranks = self._ranks.setdefault(None if is_us(nick) else person_named(nick), set())
                    (ranks.add if is_set else ranks.discard)(letter)
            else:
                if self._features.takes_argument(letter, is_set):
                    next(arguments, "")
                (self._flags.add if is_set else self._flags.discard)(letter)
        self._channel.secret = bool(self._flags & _SECRET_MODES)
        self._describe()

    def voice_changes(self) -> Iterator[str]:
        """The MODE lines that give players voice, and take it back from those who have it from us and have finished."""
        if not self.is_operator:
            return
        members = self._channel.members
        wanting = {each for each in (self.players & members) - self._voiced_by_us if not self._ranks.get(each)}
        finished = self._voiced_by_us - self.players
        self._voiced_by_us = (self._voiced_by_us | wanting) - finished
        for sign, people in (("+", wanting), ("-", finished)):
            nicks, most = sorted(person.nick for person in people), self._features.modes_per_line
            for group in (nicks[start : start + most] for start in range(0, len(nicks), most)):
                yield f"MODE {self._channel.name} {sign}{'v' * len(group)} {' '.join(group)}"

    def _describe(self) -> None:
        channel = self._channel
        channel.operators = {person for person, ranks in self._ranks.items() if person and ranks & _OPERATOR_RANKS}
        is_muting = {"m", "z"} <= self._flags or not self._flags.isdisjoint(self._family.muting_modes)
        channel.unheard = is_muting and not self.has_voice
        # MONITOR shows who quits but not who is kicked, and a secret channel's games are for its members alone.
        is_blind = self.hides_people and (channel.secret or not self._features.most_monitored)
        channel.blindness = self._cause_and_cure() if is_blind else ""

    def _cause_and_cure(self) -> str:
        hiding = self._family.hiding
        mode = min(self._flags.intersection(hiding.modes))
        cure = f"set -{mode}"
        if hiding.is_lifted_by_voice:
            cure = "give me voice"
        elif hiding.is_only_from_operators:
            cure = "give me voice in place of my rank"
        return (
            f"{self._channel.name} hides who leaves it (+{mode}), so I could send one player's secrets to a stranger. "
            f"Games there wait for an operator to {cure}."
        )
