"""Every host command, gathered from where it is declared."""

from gm_bot.commands import answering
from gm_bot.commands.club import (
    admin,
    browsers,
    gathering,
    help,
    holiday,
    identity,
    lobby,
    practising,
    results,
    reviewing,
    tables,
)
from gm_bot.commands.declaration import Catalogue
from gm_bot.commands.table import advice, browser, inviting, pausing, questions, reports, seat, seating, talk, waiting
from gm_bot.commands.tournaments import commands as tournaments

COMMANDS = Catalogue(
    [help, lobby, browser, inviting, gathering, tables, identity, browsers, reports, advice, questions, seat,
     answering, talk, pausing, waiting, holiday, seating, tournaments, results, reviewing, practising, admin]
)  # fmt: skip
