"""Words a reply for chat, and queues it."""

from gm_bot.api import listed
from gm_bot.api._text import mentioned
from gm_bot.chat.chat_table import ChatTables
from gm_bot.chat.network import Network
from gm_bot.chat.sending.composing import Origin
from gm_bot.chat.sending.outbox import Outbox, Rank
from gm_bot.commands.reply import Reply
from gm_bot.referee.reception import Reception

_MOST_URGENT_REPLIES = 3


def worded(reply: Reply, nick: str) -> str:
    """For a reply that has a `trouble`. `nick` is the bot's."""
    topic, command = (reply.question.topic, reply.question.yes) if reply.question else ("", "")
    cures = listed((f'"{cure}"' for cure in reply.cures), "or")
    if reply.trouble == "overheard":
        parts = [f'Send secret orders in private: "/msg {nick} ..."']
    elif topic == "suggestion":
        parts = [f'Did you mean "{command}"?', reply.detail, 'Send "yes" if so' + (f", or {cures}." if cures else ".")]
    elif topic == "confirmation":
        parts = [f'If you are sure, send "{command}"; "yes" will do.']
    elif topic == "vote":
        parts = ['Send "yes" or "no".']
    else:
        parts = [f"{'Send' if topic else 'You can send'} {cures}." if cures else ""]
    return " ".join(filter(None, [reply.cause, *parts]))


class Replies:
    def __init__(self, network: Network, tables: ChatTables, reception: Reception, outbox: Outbox) -> None:
        self._network = network
        self._tables = tables
        self._reception = reception
        self._outbox = outbox

    def send(self, origin: Origin, reply: Reply) -> None:
        person, member = origin.person, origin.speaker.member
        here = self._tables.of(reply.table) if reply.table else None
        lines = [worded(reply, self._network.nick)] if reply.trouble else list(reply.lines)
        channel = None if reply.is_personal else origin.said_in
        if reply.trouble and here and here.table.seat_of(member) is not None:
            # A player who must act is not kept waiting behind boards, unless they keep on being refused.
            to = None if channel and here.can_speak else person
            lines = [f"{mentioned(person.nick)}: {lines[0]}"] if channel and here.record.has_begun else lines
            if self._outbox.backlog(here, to) < _MOST_URGENT_REPLIES:
                self._outbox.note(here, to, lines[0], is_receipt=True)
                return
        rank = Rank.SPECTATOR if person.channels else Rank.STRANGER
        if any(table.record.phase == "playing" for table in self._reception.tables.played_by(member)):
            rank = Rank.PLAYER
        asker = person if rank is Rank.PLAYER else person.origin
        if lines:
            self._outbox.answer(asker, channel or person, lines, topic=reply.subject or lines[0], table=here, rank=rank)
