"""Every host command, gathered from where it is declared."""

from gm_bot.commands import answering
from gm_bot.commands.club import admin, gathering, help, identity, lobby, results, tables
from gm_bot.commands.declaration import Catalogue
from gm_bot.commands.table import advice, browser, pausing, questions, reports, seat, seating, waiting

COMMANDS = Catalogue(
    [help, lobby, browser, gathering, tables, identity, reports, advice, questions, seat, answering, pausing, waiting,
     seating, results, admin]
)  # fmt: skip
