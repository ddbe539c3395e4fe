"""What a request needs to get past the door, and no fuzzer could guess. Each is got afresh once it is spent."""

from typing import Any
from urllib.parse import urlsplit

from gm_bot.people import codes
from gm_bot.people.browsers import new_link
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.referee.play.asking import prompt_id
from gm_bot.referee.seating.tokens import issue_token, seat_with_token
from tools.fuzz.games import Room


class Proofs:
    """Each method takes a seat of the room's game."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._reception = room.world.bot.site.reception
        self._members = self._reception.members
        self._tokens: dict[int, str] = {}
        self._keys: dict[str, str] = {}

    def game(self, _seat: int) -> str:
        return str(self._room.table.record.id)

    def ended(self, _seat: int) -> str:
        return "1"

    def prompt(self, seat: int) -> str:
        table = self._room.table
        return next((prompt_id(table, key) for key, each in table.prompts.items() if each.seat == seat), "")

    def token(self, seat: int) -> str:
        if seat_with_token(self._room.table, self._tokens.get(seat, "")) != seat:
            with self._room.world.referee.keeper.change(self._room.table) as change:
                self._tokens[seat] = issue_token(change, seat, voids_others=False)
        return self._tokens[seat]

    def link(self, seat: int) -> str:
        return self._link_for(self._member(seat), channels={"#table": True})

    def invitation(self, seat: int) -> str:
        inviter = self._member(seat).id
        return self._link_for(Member.new("sam"), invited_by=inviter, invited_at=0, is_unclaimed=True)

    def code(self, seat: int) -> str:
        code, changes = codes.code_shown_at_once()
        self._members.save(self._member(seat), **changes)
        return code

    def key(self, seat: int) -> str:
        member, signing_in = self._member(seat), self._reception.signing_in
        if self._members.with_key(hashed(self._keys.get(member.id, ""))) is None:
            self._keys[member.id] = signing_in.sign_in(signing_in.by_link(self.link(seat)), "A program").key
        return self._keys[member.id]

    def cookie(self, seat: int) -> str:
        return f"gm-key-{urlsplit(self._room.world.settings.web.address).port}={self.key(seat)}"

    def browser(self, seat: int) -> str:
        self.key(seat)
        return self._member(seat).browsers[-1].id

    def _member(self, seat: int) -> Member:
        """The seat may have been handed to a name that is nobody's."""
        found: Member = self._members.get(self._room.table.record.seats[seat].member) or self._members.called("ann")[0]
        return found

    def _link_for(self, member: Member, **changes: Any) -> str:
        token, link = new_link()
        self._members.save(member, links=[link], **changes)
        return token
