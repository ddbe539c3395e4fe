"""Every host command, gathered from where it is declared."""

from typing import Any

from gm_bot.chat.commands import admin, browser, gathering, help, lobby, results, seating, tables
from gm_bot.chat.request import Request
from gm_bot.referee.commands.catalogue import TABLE_COMMANDS
from gm_bot.referee.commands.declaration import Catalogue, HostCommand, declared_in

ChatCommand = HostCommand[Request, None]
CHAT_COMMANDS: Catalogue[Request, None] = Catalogue(
    declared_in(help, lobby, browser, gathering, tables, seating, results, admin)
)
COMMANDS: Catalogue[Any, Any] = Catalogue([*CHAT_COMMANDS, *TABLE_COMMANDS])
BY_WORD = COMMANDS.by_word
