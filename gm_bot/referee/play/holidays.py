"""Keeps each daily table in step with its players' holidays."""

from gm_bot.api import who
from gm_bot.language.times import spell_moment
from gm_bot.people import holidays
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import asking
from gm_bot.referee.table import Table
from gm_bot.referee.venue import Venue


def applies_to(table: Table) -> bool:
    """A tournament's untimed game has a clock of a kind, since it takes defaults after a day."""
    record = table.record
    is_slow = record.pace == "daily" or (record.pace == "off" and record.tournament is not None)
    return is_slow and record.holidays and record.phase == "playing"


def follow(keeper: TableKeeper, table: Table, venue: Venue) -> None:
    """It covers a game that begins during a holiday, and a seat that changes hands, as well as the holiday's end."""
    for number, seat in enumerate(table.record.seats):
        member = keeper.writer.members.get(seat.member) if seat.is_person_playing else None
        until = holidays.until(member.holidays) if member and member.holidays else None
        if (told := spell_moment(until, venue.zone_of(table.record.channel)) if until else "") == seat.holiday:
            continue
        with keeper.change(table) as change:
            seat.holiday = told
            if told:
                change.announce(f"{who(number)} is on holiday until {told}, and their clock is stopped till then.")
            elif member:
                change.announce(f"{who(number)} is back from holiday, and their clock runs again.")
                change.record.active_at = table.now()
                for key in [key for key, prompt in table.prompts.items() if prompt.seat == number]:
                    change.record.clocks[key].noticed = False
                    asking.ask(change, key)
