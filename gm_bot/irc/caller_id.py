"""Works round two limits of OFTC's server, by way of its list of people from whom a client takes messages."""

from gm_bot.irc.channels import Send
from gm_bot.irc.message import Message

_NICKS_PER_LINE = 12


class CallerId:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._is_set = self._is_emptying = False

    def maintain(self, own_nick: str, has_players: bool) -> None:
        """With user mode +G, what the members of the bot's channels send to it is never dropped as a flood."""
        if has_players != self._is_set:
            self._is_set = has_players
            self._send(f"MODE {own_nick} {'+' if has_players else '-'}G")

    def receive(self, message: Message) -> None:
        if message.command == "718" and "[" in message.param(1)[1:]:
            nick = message.param(1).rpartition("[")[0]  # from NICK[USER@HOST]
            self._send(f"NOTICE {nick} :That did not reach me. While games are on, join one of my channels first.")
        elif message.command == "494" and not self._is_emptying:
            # Everyone that the bot writes to goes on the list, and the server refuses a line once it is full.
            self._is_emptying = True
            self._send("ACCEPT *")
        elif message.command == "281":
            nicks = [f"-{nick}" for nick in message.param(1).split()]
            for start in range(0, len(nicks), _NICKS_PER_LINE):
                self._send(f"ACCEPT {','.join(nicks[start : start + _NICKS_PER_LINE])}")
        elif message.command == "282":
            self._is_emptying = False
