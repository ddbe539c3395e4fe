"""Calls players to their daily games when they connect without joining the channel."""

from gm_bot.chat.chat_table import ChatTables
from gm_bot.chat.connections import Connections
from gm_bot.chat.network import Network
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.notices.notices import Turn


class Calling:
    def __init__(self, network: Network, connections: Connections, tables: ChatTables, outbox: Outbox) -> None:
        self._network = network
        self._connections = connections
        self._tables = tables
        self._outbox = outbox
        self._told: dict[tuple[int, int], object] = {}  # by table and seat: the occasion

    def call(self, awaited: list[Turn]) -> None:
        daily = {
            (turn.table.record.id, turn.seat): turn
            for turn in awaited
            if turn.table.record.pace == "daily" and turn.member.notify != "off" and not turn.member.has_only_a_browser
        }
        self._told = {place: told for place, told in self._told.items() if place in daily}
        self._network.watch({turn.member.name for turn in daily.values()})
        for place, turn in daily.items():
            person, here = self._network.seen_online(turn.member.name), self._tables.of(turn.table)
            if person is None or self._told.get(place) == turn.occasion or here.channel in person.channels.values():
                continue
            member = self._connections.speaker(person).member
            # The same nick and address is enough to be told what any spectator could see.
            if member is turn.member or (turn.member.id in member.resembles and not turn.table.record.secret):
                self._told[place] = turn.occasion
                self._outbox.note(here, person, f'{turn.text} "/join {here.record.channel}" to play.')
