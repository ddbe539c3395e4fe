"""`holiday`: stopping one's clocks in daily games."""

import re
import time
from zoneinfo import ZoneInfo

from gm_bot.api import Number, Refusal, Words, counted, listed
from gm_bot.commands.club import identity
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.language.times import spell_moment
from gm_bot.people import holidays
from gm_bot.people.browsers import DAY
from gm_bot.people.holidays import DAYS_A_YEAR
from gm_bot.referee.play import holidays as tables_on_holiday

_LENGTH = re.compile(r"(?i)(?:for )?(\S+?)(?: ?(d|days?|w|weeks?))?[.!]?")


@host_command(
    "holiday DAYS|off",
    f"Stop your clocks in daily games, for up to {DAYS_A_YEAR} days a year. You can still move. Alone, it says how "
    "many days you have left.",
    examples=("holiday 7", "holiday off"),
    aliases=("vacation",),
    cues=("holiday", "vacation"),
    personal=True,
    acts=True,
)
def holiday(request: Request, arguments: str) -> None:
    member, referee = request.member, request.club.referee
    if arguments.lower() in ("off", "end", "over", "stop", "0"):
        if not holidays.until(member.holidays):
            raise Refusal("You are not on holiday.")
        referee.members.save(member, holidays=holidays.cut_short(member.holidays))
    elif arguments:
        _take(request, _days_in(arguments))
    for table in filter(tables_on_holiday.applies_to, referee.tables.played_by(member)):
        referee.follow_holidays(table)
    how = ' "holiday 7" stops your clocks in daily games for a week.' * (not arguments)
    how = ' "holiday off" ends it early.' if holidays.until(member.holidays) else how
    request.answer([_state(request) + how], is_personal=True, for_page=[_state(request)])


def _days_in(text: str) -> int:
    length = _LENGTH.fullmatch(text.strip())
    count = length and Number(low=1, high=1000).read(
        Words("1" if length[1].lower() == "a" and length[2] else length[1])
    )
    if not (length and count):
        raise NotUnderstood("A holiday is a whole number of days.", cures=["holiday 7", "holiday off"])
    return count * (7 if (length[2] or "").lower().startswith("w") else 1)


def _take(request: Request, days: int) -> None:
    """One that is under way is given its new end, so that no day of it is counted twice."""
    member, members, now = request.member, request.club.referee.members, time.time()
    if member.resembles:
        identity.require_proof(request)
    past = [each for each in member.holidays if each[1] <= now]
    start = min((start for start, end in member.holidays if end > now), default=now)
    left = holidays.days_left([*past, (start, now)] if holidays.until(member.holidays) else past)
    if days > left:
        cause = f"You have {counted(left, 'day')} of holiday left, of {DAYS_A_YEAR} in any year."
        raise Refusal(cause, cures=[f"holiday {left}"] * bool(left))
    members.save(member, holidays=[*holidays.cut_short(past), (start, now + days * DAY)])


def _state(request: Request) -> str:
    member = request.member
    left = f"You have {counted(holidays.days_left(member.holidays), 'day')} left, of {DAYS_A_YEAR} in any year."
    if not (until := holidays.until(member.holidays)):
        return f"You are not on holiday. {left}"
    tables = [each for each in request.club.referee.tables.played_by(member) if each.record.has_begun]
    running = [
        str(each.record.id)
        for each in tables
        if (each.record.pace != "off" or each.record.tournament) and not tables_on_holiday.applies_to(each)
    ]
    news = f"Your clocks in daily games are stopped until {spell_moment(until, ZoneInfo(request.games.timezone))}."
    if running:
        games = f"game{'s' * bool(running[1:])} {listed(running)}"
        news += f" Your clock still runs in {games}, which {'take' if running[1:] else 'takes'} no holidays."
    return f"{news} {left}"
