"""Members as they are in a browser, where no connection shows which channels they are in."""

import time
from dataclasses import dataclass

from gm_bot.commands.speaker import Room, Rooms, Speaker
from gm_bot.people.member import Member
from gm_bot.referee.referee import Referee

_AT_HAND_SECONDS = 600
_FRESH_SECONDS = 3600  # for which an ended table says whether its channel is secret


@dataclass(frozen=True)
class _RoomOutOfSight:
    name: str
    key: str
    secret: bool
    blindness: str = ""


class Visitors:
    def __init__(self, referee: Referee, rooms: Rooms) -> None:
        self._referee = referee
        self._rooms = rooms
        self._last_seen: dict[str, Room] = {}

    def speaker(self, member: Member) -> Speaker:
        """The account and the mask are those that the bot last saw, so that a ban on either binds here too."""
        rooms = {
            key: room
            for key, holds_in_secret in member.channels.items()
            if (room := self.room(key)) and (holds_in_secret or not room.secret)
            if not self._referee.bans.holds(member, member.account, member.mask, key)
        }
        return Speaker(member, "browser", member.name, f"member {member.id}", member.account, member.mask, rooms)

    def called(self, name: str) -> list[Speaker]:
        """Those who could be reached in a browser under that name, or that tagged name."""
        members, plain = self._referee.members, name.partition(".")[0]
        found = [each for each in members.called(name) if members.same(each.name, plain) and each.plays_in_a_browser]
        return [self.speaker(each) for each in found]

    def everyone_in(self, room: Room, among: list[Member] | None = None) -> list[Speaker]:
        members = self._referee.members.belonging_to(room.key) if among is None else among
        found = [self.speaker(each) for each in members if each.plays_in_a_browser]
        return [each for each in found if room.key in each.rooms]

    def room(self, key: str) -> Room | None:
        """While IRC is down it is as the bot last saw it. One of which nothing is known is taken to be secret."""
        if room := self._rooms.room(key):
            self._last_seen[key] = room
            return room
        if not self._rooms.wants(key):
            return None
        records, last = [table.record for table in self._referee.tables.under(key)], self._last_seen.get(key)
        fresh = [each for each in records if each.is_live or (each.ended_at or 0) > time.time() - _FRESH_SECONDS]
        signs = [each.secret for each in fresh[-1:]] + ([last.secret] if last else [])
        return _RoomOutOfSight(
            last.name if last else records[-1].channel if records else key, key, any(signs or [True])
        )


def is_at_hand(member: Member) -> bool:
    """Whether one of their browsers has been in use just now."""
    return any(time.time() - each.seen_at < _AT_HAND_SECONDS for each in member.browsers)
