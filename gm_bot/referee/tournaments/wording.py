"""What is said of a tournament, in chat and on its page."""

from zoneinfo import ZoneInfo

from gm_bot.api import counted, listed
from gm_bot.api._text import mentioned
from gm_bot.engine.options import STANDARD
from gm_bot.language.times import spell_moment
from gm_bot.referee.tournaments.records import OF_THE_GAME, OWN_OPTIONS, Tournament
from gm_bot.referee.tournaments.scoring import Row, spell_points


def kind_of(tournament: Tournament) -> str:
    """The game, the format and the number of rounds."""
    rounds = tournament.last_round or tournament.rounds
    if tournament.format == "season":
        return f"{tournament.title}, a season"
    form = "Swiss" if tournament.format == "swiss" else "everyone meets"
    return ", ".join([tournament.title, form, *([counted(rounds, "round")] if rounds else [])])


def terms_of(tournament: Tournament) -> str:
    options = [f"{OF_THE_GAME * (name in OWN_OPTIONS)}{name}={value}" for name, value in tournament.options.items()]
    if tournament.format == "season":
        having = f" with {listed(options)}" if options else ""
        return f"Every ordinary rated game of {tournament.title}{having} in {tournament.channel} counts."
    options = [each for each in options if each != f"variant={STANDARD}"]
    pace = "no clock" if tournament.pace == "off" else f"{tournament.pace} pace"
    holidays = ["no holidays"] * (tournament.pace == "daily" and not tournament.holidays)
    seats = min(tournament.seats, len(tournament.entrants)) if tournament.round else tournament.seats
    return f"Tables of {seats}, {', '.join([pace, *options, *holidays])}."


def timing_of(tournament: Tournament) -> str:
    """When the next thing happens by itself."""
    zone, again = ZoneInfo(tournament.zone), ", and is held every week" * (tournament.weekly_from is not None)
    if tournament.state == "open":
        start = f"on {spell_moment(tournament.at, zone)}" if tournament.at else "when its organiser starts it"
        return f"It begins {start}{again}."
    ends = [f"on {spell_moment(tournament.until, zone)}"] if tournament.until else []
    ends += [f"after {counted(tournament.last_round, 'game')}"] if tournament.last_round else []
    return (
        f"It ends {listed(ends, 'or')}{again}."
        if tournament.state == "playing" and tournament.format == "season"
        else ""
    )


def way_in(tournament: Tournament) -> str:
    return f'"tournament join {tournament.name}" enters it.' if tournament.takes_entries else ""


def summary_of(tournament: Tournament) -> str:
    return f"{kind_of(tournament)}. {terms_of(tournament)} {timing_of(tournament)}".strip()


def standing_of(tournament: Tournament, row: Row) -> str:
    """For the player whose row it is."""
    suffix = "th" if row.place in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(row.place % 10, "th")
    place, points = f"{row.place}{suffix} of {len(tournament.entrants)}", spell_points(row.points)
    return f"You {'are' if tournament.is_live else 'came'} {place}, with {points} point{'s' * (points != '1')}."


def stage_of(tournament: Tournament) -> str:
    if tournament.state == "open":
        return f"open, {len(tournament.active)} joined"
    if tournament.state != "playing":
        return tournament.state
    if tournament.format == "season":
        return f"{counted(tournament.round, 'game')} so far"
    return f"round {tournament.round}{f' of {tournament.last_round}' if tournament.last_round else ''}"


def row_of(tournament: Tournament, row: Row) -> str:
    out = tournament.entrants[row.record].out
    return f"{row.place}. {mentioned(tournament.name_of(row.record))} {spell_points(row.points)}" + (
        f" ({out})" if out else ""
    )


def winners_of(tournament: Tournament, rows: list[Row]) -> list[str]:
    is_decided = tournament.state == "finished"
    return [
        tournament.name_of(row.record) for row in rows if is_decided and row.place == 1 and row.points and row.played
    ]
