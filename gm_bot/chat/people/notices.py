"""Tells players who are away that it is their turn: once, and once more before their time ends.

A notice holds nothing that a spectator could not know.
"""

from collections.abc import Callable

from gm_bot.chat.network import Network, Person
from gm_bot.chat.people.chat_table import ChatTable, ChatTables
from gm_bot.chat.people.lists import notify_fact
from gm_bot.chat.people.presence import Presence
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import clocks
from gm_bot.referee.storage import Storage

Push = Callable[[str, str], None]  # a topic, and the text


class Notices:
    def __init__(
        self,
        network: Network,
        tables: ChatTables,
        keeper: TableKeeper,
        storage: Storage,
        outbox: Outbox,
        presence: Presence,
    ) -> None:
        self._network = network
        self._tables = tables
        self._keeper = keeper
        self._storage = storage
        self._outbox = outbox
        self._presence = presence
        self._told_on_irc: dict[tuple[int, int], str] = {}  # by table and seat
        self.push: Push | None = None

    def send_due(self) -> None:
        """Call it every few seconds."""
        awaited = [(here, seat, key) for here in self._tables for seat, key in self._awaited_and_away(here).items()]
        for here, seat, key in awaited:
            occasion, player = _occasion(here, seat, key), here.record.seats[seat]
            if player.noticed != occasion:
                self._send(here, seat, key)
                player.noticed = occasion
                self._keeper.touch(here.table)
        daily = {
            (here.record.id, seat): here.record.name_of(seat)
            for here, seat, _ in awaited
            if here.record.pace == "daily"
        }
        self._told_on_irc = {place: told for place, told in self._told_on_irc.items() if place in daily}
        self._network.watch(set(daily.values()))
        for here, seat, _ in awaited:
            if (here.record.id, seat) in daily and (person := self._network.seen_online(here.record.name_of(seat))):
                self._tell_on_irc(here, seat, person)

    def _awaited_and_away(self, here: ChatTable) -> dict[int, str]:
        """The key of each such seat's first prompt."""
        table, found = here.table, dict[int, str]()
        for key, prompt in table.prompts.items() if table.is_running else ():
            seat, person = table.record.seats[prompt.seat], here.reach(prompt.seat)
            is_here = (person is not None and not person.is_away) or self._keeper.is_shown(table, prompt.seat)
            is_told = seat.player and not (seat.away or prompt.hidden or table.record.clocks[key].routine_move)
            if is_told and not is_here:
                found.setdefault(prompt.seat, key)
        return found

    def _send(self, here: ChatTable, seat: int, key: str) -> None:
        player = here.record.seats[seat]
        wish = self._storage.fact(notify_fact(player.player))
        if wish == "off":
            return
        if wish and self.push:
            self.push(wish, _text(here, key))
        if player.account and here.record.pace == "daily":
            self._network.leave_memo(player.account, _text(here, key))

    def _tell_on_irc(self, here: ChatTable, seat: int, person: Person) -> None:
        key, place = self._awaited_and_away(here)[seat], (here.record.id, seat)
        occasion = _occasion(here, seat, key)
        if self._told_on_irc.get(place) != occasion and self._presence.proven_seat(here, person) == seat:
            self._told_on_irc[place] = occasion
            if self._storage.fact(notify_fact(here.record.seats[seat].player)) != "off":
                self._outbox.note(here, person, f'{_text(here, key)} "/join {here.record.channel}" to play.')


def _occasion(here: ChatTable, seat: int, key: str) -> str:
    return f"{here.record.turn}|{here.record.seats[seat].moves}|{here.record.clocks[key].warned}"


def _text(here: ChatTable, key: str) -> str:
    record, left = here.record, clocks.time_to_decide(here.table, key)
    place = "" if record.secret else f" in {record.channel}"
    limit = "" if left is None else f", {clocks.spell_duration(left)} left"
    return f"Your turn in {record.title}, game {record.id}{place}{limit}."
