"""All that a front end may ask of the referee. It reports who has come and gone; commands go by the router."""

from contextlib import suppress

from gm_bot.api import Refusal, who
from gm_bot.people import codes
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.referee import amending
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.referee import Referee
from gm_bot.referee.seating import seats, shown_secrets
from gm_bot.referee.signing_in import SigningIn
from gm_bot.referee.storage import Archive, Batch, DamagedGame, StorageError, StoredAnswer
from gm_bot.referee.table import Table
from gm_bot.referee.talk import Remark


class Reception:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._keeper = keeper = referee.keeper
        self._drops = RateLimit(1, 600)  # so that a bad connection does not fill the channel
        self.tables = referee.tables
        self.members = referee.members
        self.tournaments = referee.tournaments
        self.archive: Archive = referee.storage
        self.signing_in = SigningIn(referee)
        self.front_ends = keeper.front_ends
        self.counts = keeper.counts
        self.refresh = keeper.refresh
        self.is_shown = keeper.is_shown

    @property
    def is_writable(self) -> bool:
        return self._keeper.writer.writable

    def table(self, number: int) -> Table | None:
        """One at hand, or else one from the database."""
        table = self.tables.numbered(number)
        if table is None and (stored := self.archive.table(number)):
            return self.tables.load(stored)
        return table

    def delivered(self, line_id: int) -> None:
        """The database can forget that stored line."""
        self._keeper.writer.delivered.append(line_id)

    def passed_on(self, remark: Remark, readers: set[str]) -> None:
        """Chat no longer owes it to these."""
        remark.owed = [each for each in remark.owed if each not in readers]
        self._keeper.writer.passed_on[remark.table, remark.number] = remark

    def remember(self, answer: StoredAnswer) -> None:
        """For a request that no change has carried into the database."""
        self._keeper.writer.write(Batch(answer.at, answers=[answer]))

    def arrived(self, table: Table, seat: int) -> bool:
        """The seat's player is here. Returns whether it is for the first time, in which case they are greeted."""
        member = self.members.get(table.record.seats[seat].member)
        if member and table.record.seats[seat].guest and not member.has_only_a_browser:  # they have come to chat
            table.record.seats[seat].guest = False
            self._keeper.touch(table)
        if table.record.seats[seat].held or not table.is_playing(seat) or member is None:
            return False
        with suppress(StorageError, Refusal), self._keeper.change(table) as change:  # else, when they next speak
            seats.sit(change, seat, member)
            if table.loaded_match and not member.guest:
                seats.greet(change, seat, self.archive)
        return True

    def reclaim(self, table: Table, seat: int, member: Member) -> None:
        """Whoever was vouched for plays a seat only until its own member is back."""
        held = table.record.seats[seat]
        if held.stand_in and held.member == member.id:
            held.stand_in = ""
            self.tables.note_members(table)
            self._keeper.touch(table)

    def dropped(self, table: Table, seat: int) -> None:
        """The player's connection has ended. At daily pace that is no news."""
        is_missed = table.is_running and table.is_playing(seat) and table.record.pace != "daily"
        others = [each for number, each in enumerate(table.record.seats) if number != seat and each.has_a_say]
        if is_missed and others and not self._keeper.is_attended(table, seat) and self._drops.allow((table, seat)):
            with suppress(StorageError, Refusal), self._keeper.change(table) as change:
                change.announce(f"{who(seat)} has lost their connection.", False, '"pause" waits for them.')

    def renamed(self, member: Member, name: str) -> None:
        """Their seats follow, but a finished game keeps its names."""
        if member.name != name:
            self.members.touch(member, name=name)
        for table in self.tables.played_by(member):
            seat = table.record.seats[table.seat_of(member) or 0]
            if seat.name != name and table.seat_named(name) in (None, table.seat_of(member)):
                seat.name = name
                self._keeper.touch(table)

    def seen_in(self, member: Member, channel: str, is_secret: bool) -> None:
        """So that their browsers have its tables too."""
        if member.channels and member.channels.get(channel) not in (True, is_secret):
            self.members.touch(member, channels=member.channels | {channel: is_secret})

    def left_secret_channel(self, member: Member, channel: str) -> None:
        """They may have been kicked, so their browsers lose its tables, apart from their own."""
        if channel in member.channels:
            self.members.touch(member, channels=member.channels | {channel: False})

    def follow_secrecy(self, table: Table, is_channel_secret: bool) -> bool:
        """A game that began in the open returns to it with its channel; one that began in secret never does."""
        record = table.record
        is_secret = is_channel_secret or (record.secret and not record.hidden_meanwhile)
        if not record.is_live or is_secret == record.secret:
            return False
        record.secret = record.hidden_meanwhile = is_secret
        self._keeper.touch(table)
        return True

    def claim(self, table: Table, seat: int, token: str) -> None:
        """A guest's browser swaps the link, which the inviter has seen, for a token of its own making."""
        with self._keeper.change(table) as change:
            guest = change.record.seats[seat]
            guest.token_hashes, guest.is_unclaimed = [hashed(token)], False

    def keep(self, member: Member) -> None:
        with suppress(StorageError):
            self.members.save(member)

    def unite(self, known: Member, proved: Member) -> Member | None:
        """One connection has proved to be both. If they are rivals it is only the second; if saving fails, None."""
        try:
            return amending.unite(self._referee, known, proved)
        except (Refusal, DamagedGame):
            return proved
        except StorageError:
            return None

    def void_shown(self, text: str) -> list[Member]:
        """Void each code and link in a text that others have seen, and say whose they were."""
        return shown_secrets.void(self._referee, text)

    def new_code(self, member: Member) -> str | None:
        """The words that give it, if it could be saved."""
        words, changes = codes.new_code(member)
        try:
            self.members.save(member, **changes)
        except StorageError:
            return None
        return words
