"""Reads and spells dates and times, in a channel's time zone."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from gm_bot.api import Refusal
from gm_bot.api._arguments import quoted

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = "(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(days?)?"
_UNLIKE_DATES = (datetime(2000, 1, 1), datetime(2004, 3, 2))
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}
_FROM_NOW = re.compile(r"(?:\+|in)? ?(\d{1,6}|an? ) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)")
_ISO_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?")
_CLOCK = re.compile(r"(?<![\d:/.+])(\d\d?)(?::(\d\d)(?::(\d\d))?)? ?(am|pm)?(?![\w/.:-])")
_HOW = 'Give it as in "friday 20:00", "8 Jan 8pm", "2027-01-08 20:00" or "in 30 minutes".'
_LONGEST = 60


def spell_moment(moment: float, zone: ZoneInfo) -> str:
    local = datetime.fromtimestamp(moment, zone)
    return f"{local:%a} {local.day} {local:%b %Y} at {local:%H:%M %Z}"


def exact_form(moment: float, zone: ZoneInfo) -> str:
    """One word, which `moments_meant` can read in only one way."""
    local = datetime.fromtimestamp(moment, zone)
    is_hour_repeated = local.replace(fold=1 - local.fold).utcoffset() != local.utcoffset()
    return (local if is_hour_repeated else local.replace(tzinfo=None)).isoformat(timespec="minutes")


def same_time_next_week(first: float, zone: ZoneInfo, after: float) -> float:
    """Sums of local times keep the hour on the wall, across a change of the clocks."""
    local = datetime.fromtimestamp(first, zone)
    while local.timestamp() <= after:
        local += timedelta(weeks=1)
    return local.timestamp()


def moments_meant(text: str, zone: ZoneInfo, now: float, usual_hour: str = "") -> tuple[list[float], str]:
    """All that it could mean, with the cause of any doubt. It must name a time of day, unless there is a usual one."""
    words = " ".join(text.lower().strip("\"'“”").replace("_", " ").replace(",", " ").split())
    if span := _FROM_NOW.fullmatch(words):
        return [now + (1 if span[1].startswith("a") else int(span[1])) * _UNITS[span[2][0]]], ""
    try:
        if len(words) > _LONGEST:
            raise ValueError
        readings = _local_times(words, datetime.fromtimestamp(now, zone), usual_hour)
        # A time that the clocks skip, or pass twice, has two readings, and any other has one.
        moments = {each.replace(fold=fold).timestamp() for each in readings for fold in (0, 1)}
    except (ValueError, OverflowError):
        raise Refusal(f"I cannot read {quoted(text)} as a time. {_HOW}") from None
    future = sorted(each for each in moments if each > now)
    if not future:
        raise Refusal(f"That time has passed: it is {spell_moment(now, zone)}. {_HOW}")
    if len(moments) > len({each.timestamp() for each in readings}):
        return future, f"The clocks change at {quoted(text)}, so it could mean two times."
    return future, f"{quoted(text)} could mean more than one time." if len(moments) > 1 else ""


def _local_times(words: str, now: datetime, usual_hour: str) -> list[datetime]:
    words = re.sub(r"(?<=:\d\d)\.\d+", "", re.sub(r"\b(noon|midday)\b", "12:00", words))
    words = re.sub(r"(?<=[a-z])[-@/]?(?=\d)", " ", re.sub(r"(?<=\d)t(?=\d)", " ", words))
    date, words = _taken(_ISO_DATE, words)
    place, words = _taken(re.compile(r"(?:\b(?:utc|gmt)|(?<=\d)z|(?<=:\d\d) ?[+-]\d\d:?\d\d)$"), words)
    clocks = [each for each in _CLOCK.finditer(words) if each[2] or each[4]] or list(_CLOCK.finditer(words))
    is_day_of_month = len(clocks) == 1 and clocks[0][0].strip().isdecimal() and _names_a_month(words)
    clock = None if is_day_of_month or not clocks else clocks[-1]
    if clock:
        words = f"{words[: clock.start()]} {words[clock.end() :]}"
    elif (clock := _CLOCK.fullmatch(usual_hour)) is None:
        raise Refusal(f"I find no time of day in that. {_HOW}")
    rest = [word for word in words.split() if word not in ("at", "on", "this", "the", "of", str(now.tzname()).lower())]
    zone = _zone_named(place) if place else now.tzinfo
    hours = _hours(clock, is_evening="tonight" in rest)
    starts = [
        now.astimezone(zone).replace(hour=hour, minute=int(clock[2] or 0), second=int(clock[3] or 0), microsecond=0)
        for hour in hours
    ]
    return [each for start in starts for each in _on_its_days(start, date, rest, now)]


def _taken(pattern: re.Pattern[str], words: str) -> tuple[str, str]:
    found = pattern.search(words)
    return (found[0].strip(), pattern.sub(" ", words, count=1).strip()) if found else ("", words)


def _names_a_month(words: str) -> bool:
    return bool(re.search(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", words))


def _zone_named(place: str) -> tzinfo:
    if place.isalpha():
        return UTC
    return timezone(timedelta(hours=int(place[:3]), minutes=int(place[0] + place[-2:])))


def _hours(clock: re.Match[str], is_evening: bool) -> list[int]:
    """A time such as "08:00" is on the 24-hour clock, while "8" and "8:00" may be morning or evening."""
    hour, half = int(clock[1]), clock[4]
    if half and not 1 <= hour <= 12:
        raise ValueError
    if half or (is_evening and hour < 12):
        return [hour % 12 + 12 * (half != "am")]
    return [hour, hour + 12] if 1 <= hour < 12 and not (clock[2] and len(clock[1]) == 2) else [hour]


def _on_its_days(start: datetime, iso_date: str, words: list[str], now: datetime) -> list[datetime]:
    """`start` has the time of day, on today's date."""
    weekdays = [_WEEKDAYS.index(word[:3]) for word in words if re.fullmatch(_WEEKDAY, word)]
    rest = " ".join(word for word in words if not re.fullmatch(_WEEKDAY, word))
    coming = [each for days in range(16) if (each := start + timedelta(days)) > now]
    if iso_date or rest not in ("", "next", "today", "tonight", "tomorrow"):
        found = _dated(start, f"{iso_date} {rest}".strip(), is_year_first=bool(iso_date), now=now)
    elif rest in ("", "next"):
        # Some mean the coming Friday by "next Friday", and some the one after.
        found = [each for each in coming if each.weekday() in weekdays or not weekdays][: 1 + bool(rest)]
    else:
        found = [start + timedelta(rest == "tomorrow")]
    if not (fitting := [each for each in found if {*weekdays} <= {each.weekday()}]):
        raise Refusal(f"{found[0].day} {found[0]:%B %Y} is a {found[0]:%A}. Give the date or the day that you mean.")
    return fitting


def _dated(start: datetime, text: str, is_year_first: bool, now: datetime) -> list[datetime]:
    """Day first and month first, where both make a date. With no year, it is the next time that the date comes."""
    from dateutil.parser import parse  # slow to import, and seldom wanted

    found = []
    for is_day_first in [False] if is_year_first else [True, False]:
        # Whatever the text leaves out differs between the two.
        try:
            one, other = (parse(text, default=each, dayfirst=is_day_first, ignoretz=True) for each in _UNLIKE_DATES)
        except ValueError:
            continue
        if (one.month, one.day) != (other.month, other.day) or one.hour or one.minute:
            continue
        years = [one.year] if one.year == other.year else [now.year, now.year + 1]
        dates = [start.replace(year=year, month=one.month, day=1) + timedelta(one.day - 1) for year in years]
        dates = [each for each in dates if each.day == one.day]
        found += [each for each in dates if each.date() >= now.date()][:1] or dates[:1]
    if not found:
        raise ValueError
    return found
