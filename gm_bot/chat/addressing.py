"""Tells what is said to the bot from the talk around it."""

import re

from gm_bot.chat.network import Network

# What comes along when a line is copied from a log or relayed by a bridge.
_PASTED = re.compile(r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?(?:<[ @+]?[^ <>]+> (?=\S))?(?:> )?[\"'`]*")
_BY_MSG = re.compile(r"(?i)/?(?:msg|query|pm) (?=\S+ )")
_RELAYED = re.compile(r"(?:\[\w+\] )?<[ @+]?([^<>]{1,32})> (.+)")


def addressed_part(text: str, is_private: bool, network: Network) -> str | None:
    """The message without its way of addressing the bot, or None for mere talk in a channel."""
    if is_private:
        text = text[pasted.end() :] if (pasted := _PASTED.match(text)) else text
        text = text.rstrip("`")
    if is_msg := _BY_MSG.match(text):
        text = text[is_msg.end() :]
    first, _, rest = text.partition(" ")
    if network.fold(first.lstrip("@").rstrip(":,")) == network.fold(network.nick):
        marked = is_msg or first[-1] in ":," or first[0] == "@"
        return rest if marked or is_private else None
    if is_private or re.match(r"![\w?#\[]", text):
        return text.lstrip("!")
    return None


def relayed_part(text: str, network: Network) -> tuple[str, str] | None:
    """The name and the command, if a bridge is passing on someone's words to the bot."""
    relayed = _RELAYED.fullmatch(text)
    command = addressed_part(relayed[2], False, network) if relayed else None
    return (relayed[1], command) if relayed and command else None
