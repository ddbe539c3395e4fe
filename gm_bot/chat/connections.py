"""Which member each connection in sight is."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from gm_bot.chat.network import Network, Person
from gm_bot.commands.speaker import Speaker
from gm_bot.config import Irc
from gm_bot.people import recognition
from gm_bot.people.member import Member, Proof
from gm_bot.referee.reception import Reception

_MOST_CHECKS_AT_ONCE = 2  # so that someone who speaks need not wait behind a whole channel
_RENAMING_SECONDS = 10  # services rename an account by logging its user out and straight in again


@dataclass(eq=False, slots=True)
class Connection:
    person: Person
    member: Member
    proof: Proof
    account: str | None  # as last seen
    seen_since: float
    filed_under: tuple[str, ...] = ()  # the ids of its member, and of those that it resembles
    may_be: list[Member] = field(default_factory=list)  # until its sign-on time is known
    logged_out_of: tuple[Member, float] | None = None
    has_been_told: bool = False  # how to prove to be the member whose nick it has
    has_been_met: set[str] = field(default_factory=set)  # in these channels, under its present nick


class Connections:
    """A connection is proof only while the bot would see it end. `on_proved` is told when one becomes a member."""

    def __init__(self, settings: Irc, network: Network, reception: Reception) -> None:
        self.settings = settings
        self._network = network
        self._reception = reception
        self._members = reception.members
        self._in_sight: dict[Person, Connection] = {}
        self._passing: WeakKeyDictionary[Person, Member] = WeakKeyDictionary()
        self._to_check: dict[Connection, None] = {}
        self._asked: set[Connection] = set()
        self._to_log_in: set[Person] = set()  # once the database can be written again
        self.by_member: dict[str, list[Connection]] = {}  # with those that resemble them; the latest to speak first
        self.on_proved: Callable[[Connection, Member], None] = lambda _connection, _former: None

    def of(self, person: Person) -> Connection:
        """For someone in one of the bot's channels."""
        if connection := self._in_sight.get(person):
            return connection
        member, proof = self._recognised(person)
        connection = self._in_sight[person] = Connection(person, member, proof, person.account, time.time())
        self._file(connection)
        self._look_back(connection)
        return connection

    def member_of(self, person: Person) -> Member | None:
        return self._in_sight[person].member if person in self._in_sight else None

    def speaker(self, person: Person) -> Speaker:
        if person.channels:
            connection = self._in_sight.get(person) or self.of(person)
            member, proof, is_unsure = connection.member, connection.proof, bool(connection.may_be)
        else:  # each of their lines must prove them afresh
            (member, proof), is_unsure = self._recognised(person), False
            member = member if self._members.is_stored(member) else self._passing.setdefault(person, member)
        facts = (person.nick, person.origin, person.account, person.mask, person.channels)
        return Speaker(member, proof, *facts, is_bot=person.is_bot, is_being_checked=is_unsure)

    def proved(self, member_id: str) -> Connection | None:
        return next((each for each in self.by_member.get(member_id, ()) if each.member.id == member_id), None)

    def is_checking(self, member_id: str) -> bool:
        return any(each.id == member_id for connection in self._to_check for each in connection.may_be)

    def put_first(self, connection: Connection) -> bool:
        """Private lines go to where its member last spoke. Returns whether that was elsewhere."""
        has_moved = False
        for member_id in connection.filed_under:
            if (others := self.by_member[member_id])[0] is not connection:
                others.remove(connection)
                others.insert(0, connection)
                has_moved = True
        if connection.may_be:
            self._ask(connection)
        return has_moved

    def changed(self, connection: Connection) -> None:
        """Its nick, address or account is new."""
        person, former = connection.person, connection.account
        connection.account, connection.has_been_met = person.account, set()
        if former and not self._members.same(former, person.account):
            connection.logged_out_of = (connection.member, time.monotonic())
            self._become(connection, Member.new(person.nick), "connection")
        if person.account and not self._members.same(former, person.account):
            self._log_in(connection, person.account)
        elif not self._members.is_stored(connection.member) and person.mask != connection.member.mask:
            self._recognise_again(connection)
        self._note(connection)

    def retry_logins(self) -> None:
        is_due = self._to_log_in and self._reception.is_writable
        if is_due and (connection := self._in_sight.get(self._to_log_in.pop())):
            self.changed(connection)

    def signed_on_at(self, person: Person, at: float | None) -> None:
        if (connection := self._in_sight.get(person)) is None:
            return
        candidates = [each for each in connection.may_be if not each.is_connected and self._members.is_stored(each)]
        member, former = recognition.still_connected(candidates, at), connection.member
        self._stop_checking(connection)
        if member:
            self._become(connection, self._reception.unite(former, member) or member, "connection", is_also=True)
            if person.account:
                self._log_in(connection, person.account)
        else:
            self._note(connection)
            self.on_proved(connection, former)

    def prove(self, connection: Connection, member: Member) -> None:
        """By a code, which takes the place of whatever else but an account has stood for that member."""
        for other in self._own(member):
            if other is not connection and other.proof != "account":
                self._become(other, Member.new(other.person.nick), "connection")
        for other in self._alike(member):
            if other is not connection:
                self._stop_resembling(other)
        for each in self._members.resembling(member):
            self._members.touch(each, resembles=[one for one in each.resembles if one != member.id])
        self._stop_checking(connection)
        self._become(connection, member, "account" if connection.person.account else "code", is_also=True)

    def lose_sight(self, person: Person, seconds_ago: float = 0) -> None:
        if (connection := self._in_sight.pop(person, None)) is None:
            return
        self._stop_checking(connection)
        self._unfile(connection, None if person.has_quit else time.time() - seconds_ago)

    def _recognised(self, person: Person) -> tuple[Member, Proof]:
        mask = None if self.settings.require_account and not person.account else person.mask
        return recognition.recognised(self._members, person.nick, mask, person.account, self.settings.trust_hostmask)

    def _recognise_again(self, connection: Connection) -> None:
        """A server may give someone's address, or their cloak, only after it has said that they are here."""
        member, proof = self._recognised(connection.person)
        if not connection.member.resembles and (member.resembles or self._members.is_stored(member)):
            self._become(connection, member, proof)
        elif connection.member.resembles and connection.person.nick != connection.member.name:
            self._reception.keep(connection.member)  # the likeness would not show again after a restart
        self._look_back(connection)

    def _look_back(self, connection: Connection) -> None:
        """It may be a connection that the bot knew before a restart, or before it went out of sight."""
        if not (connection.may_be or self._members.is_stored(connection.member)):
            connection.may_be = recognition.out_of_sight(self._members, connection.person.mask, connection.seen_since)
        if connection.may_be and connection not in self._to_check:
            is_playing = any(map(self._reception.tables.played_by, connection.may_be))
            self._to_check = {connection: None} | self._to_check if is_playing else self._to_check | {connection: None}
            self._check_next()
        self._note(connection)

    def _check_next(self) -> None:
        for connection in self._to_check:
            if len(self._asked) < _MOST_CHECKS_AT_ONCE:
                self._ask(connection)

    def _ask(self, connection: Connection) -> None:
        self._asked.add(connection)
        self._network.ask_when_connected(connection.person)

    def _stop_checking(self, connection: Connection) -> None:
        connection.may_be = []
        self._asked.discard(connection)
        if self._to_check.pop(connection, True) is None:
            self._check_next()

    def _log_in(self, connection: Connection, account: str) -> None:
        known, owner = connection.member, self._members.with_account(account)
        (former, since), connection.logged_out_of = connection.logged_out_of or (None, 0), None
        if former and owner is None and time.monotonic() - since < _RENAMING_SECONDS:
            owner = former
        member = self._reception.unite(known, owner) if owner else known
        if member is None:
            connection.account = None
            self._to_log_in.add(connection.person)
            return
        if member.account is None:
            self._end_likenesses(member)
        self._members.touch(member, account=account)
        self._become(connection, member, "account", is_also=True)

    def _end_likenesses(self, member: Member) -> None:
        """A member with an account has a better proof than a mask, so a mask no longer gives anything of theirs."""
        for other in self._alike(member):
            self._stop_resembling(other)
            self._members.touch(other.member, record=other.member.id)
        for each in self._members.resembling(member):
            self._members.touch(each, resembles=[], record=each.id)

    def _stop_resembling(self, connection: Connection) -> None:
        self._unfile(connection, connection.member.known_until)
        self._members.touch(connection.member, resembles=[])
        self._file(connection)
        self._note(connection)

    def _become(self, connection: Connection, member: Member, proof: Proof, is_also: bool = False) -> None:
        """If it `is_also` its former member, and that one is no more, then so are its other connections."""
        former = connection.member
        followers = self._own(former) if is_also and not self._members.is_stored(former) else []
        absorbed = [each for each in self._own(member) if each.member is not member]
        for each in dict.fromkeys([*absorbed, *followers, connection]):
            self._unfile(each, None)
            each.member = member
            self._file(each)
        connection.proof = proof
        self._note(connection)
        self.on_proved(connection, former)

    def _note(self, connection: Connection) -> None:
        """One connection is stored for each member: that which has no account to prove it, if there is one."""
        stored = min(self._own(connection.member), key=lambda each: each.proof == "account")
        self._members.note_connection(connection.member, stored.person.mask)

    def _own(self, member: Member) -> list[Connection]:
        """With those of anyone who has just been made one with them."""
        ids = (member.id, *member.absorbed)
        return [each for one in ids for each in self.by_member.get(one, ()) if each.member.id == one]

    def _alike(self, member: Member) -> list[Connection]:
        return [each for each in self.by_member.get(member.id, ()) if each.member is not member]

    def _file(self, connection: Connection) -> None:
        connection.filed_under = (connection.member.id, *connection.member.resembles)
        for each in connection.filed_under:
            self.by_member.setdefault(each, []).insert(0, connection)

    def _unfile(self, connection: Connection, known_until: float | None) -> None:
        member = connection.member
        for each in connection.filed_under:
            self.by_member[each].remove(connection)
            if not self.by_member[each]:
                del self.by_member[each]
        if other := self.proved(member.id):
            self._note(other)
        elif member.is_connected:
            self._members.touch(member, is_connected=False, known_until=known_until)
