"""Takes games' results into tournaments, and counts again after a game is voided or two members become one."""

from collections.abc import Mapping

from gm_bot.api import listed
from gm_bot.api._text import mentioned
from gm_bot.referee.records import TableRecord, merit
from gm_bot.referee.storage import Archive
from gm_bot.referee.tournaments.records import MOST_GAMES_IN_A_SEASON, MOST_PLAYERS, Bout, Entrant, Tournament


def with_result(tournament: Tournament, record: TableRecord) -> Tournament | None:
    """A draft in which that game, which is over, is counted. None if it is not this one's, or has been counted."""
    if tournament.format == "season":
        return _with_game_of_season(tournament, record) if _counts_in_season(tournament, record) else None
    bout = next((each for each in tournament.bouts if each.game == record.id and not each.is_over), None)
    if bout is None:
        return None
    draft, absent = tournament.draft(), _no_shows(record)
    if record.outcome:
        draft.amend_bout(bout, places=_places(record, absent))
    else:
        draft.amend_bout(bout, is_void=True)
    # Someone who had entered twice, and has given up the spare seat, is still here.
    seated = [each for other in draft.current for each in other.players]
    withdrawn = [
        each for seat in sorted(absent) if seated.count(each := bout.players[seat]) == 1 and each in draft.active
    ]
    for each in withdrawn:
        draft.amend_entry(each, out="withdrawn")
    if withdrawn:
        names, verb = listed(mentioned(draft.name_of(each)) for each in withdrawn), "are" if withdrawn[1:] else "is"
        way_back = f' "tournament join {draft.name}" enters it again.' * draft.takes_entries
        draft.news.append(f"{names} did not play game {record.id}, and {verb} withdrawn.{way_back}")
    return draft


def without_game(archive: Archive, record: TableRecord) -> list[Tournament]:
    """Drafts of those in which it counts, and now does not."""
    drafts = []
    for tournament in archive.tournaments(channel=record.channel):
        for bout in [each for each in tournament.bouts if each.game == record.id and each.places and not each.is_void]:
            tournament.amend_bout(bout, is_void=True)
            drafts.append(tournament)
    return drafts


def following(archive: Archive, members: Mapping[str, str], records: Mapping[str, str]) -> list[Tournament]:
    """Drafts of those that name any of the members or records, with what each has become."""
    found = {each.id: each for old in {*members, *records} for each in archive.tournaments(mentioning=old)}
    for draft in found.values():
        follow(draft, members, records)
    return list(found.values())


def follow(draft: Tournament, members: Mapping[str, str], records: Mapping[str, str]) -> None:
    entrants: dict[str, Entrant] = {}
    for old, entrant in draft.entrants.items():
        new, heir = records.get(old, old), members.get(entrant.member, entrant.member)
        twin = entrants.get(new)
        # Of two entries, the one that is still in the running stands for both, or else the one that was kept.
        if twin is None or (not entrant.out, old == new) > (not twin.out, False):
            entrants[new] = entrant.model_copy(update={"member": heir})
    draft.entrants, draft.organiser = entrants, members.get(draft.organiser, draft.organiser)
    draft.rota = [records.get(each, each) for each in draft.rota]
    draft.rota = [each if draft.rota.index(each) == at else "" for at, each in enumerate(draft.rota)]
    for at, bout in enumerate(draft.bouts):
        players = tuple(records.get(each, each) for each in bout.players)
        draft.bouts[at] = bout.model_copy(update={"players": players})


def _no_shows(record: TableRecord) -> set[int]:
    """The seats of those who missed a turn and never took one, and of those who were replaced."""
    return {each.seat for each in record.handovers} | {
        number
        for number, seat in enumerate(record.seats)
        if not seat.spoke and (seat.away or seat.left or (seat.missed and record.result))
    }


def _places(record: TableRecord, forfeited: set[int]) -> tuple[int | None, ...]:
    """Whoever has resigned scores nothing, however many others have."""
    assert record.outcome
    seats = [number for number, seat in enumerate(record.seats) if not (seat.left or number in forfeited)]
    merits = {seat: merit(record.outcome, seat) for seat in seats}
    return tuple(
        1 + sum(each > merits[seat] for each in merits.values()) if seat in merits else None
        for seat in range(len(record.seats))
    )


def _counts_in_season(season: Tournament, record: TableRecord) -> bool:
    terms = {"variant": record.variant, "pace": record.pace}
    return (
        season.state == "playing"
        and (record.game, record.tournament) == (season.game, None)
        and bool(record.rated and record.result)
        and (season.began_at or 0) <= (record.ended_at or 0)
        and season.round < (season.last_round or MOST_GAMES_IN_A_SEASON)
        and all(terms[name] == value.lower() for name, value in season.options.items())
        and record.id not in season.games
    )


def _with_game_of_season(season: Tournament, record: TableRecord) -> Tournament:
    """Playing is all that it takes to enter a season."""
    draft = season.draft()
    fresh = {
        seat.player: Entrant(member=seat.member, name=seat.player_name)
        for seat in record.seats
        if seat.player not in draft.entrants
    }
    if len(draft.entrants) + len(fresh) > MOST_PLAYERS:
        draft.news.append(f"Game {record.id} does not count, since a season takes {MOST_PLAYERS} players.")
        return draft
    draft.entrants, draft.round = draft.entrants | fresh, draft.round + 1
    players = tuple(seat.player for seat in record.seats)
    game = {"game": record.id, "page_key": record.page_key, "places": _places(record, set())}
    draft.bouts.append(Bout.model_validate({"round": draft.round, "players": players, **game}))
    return draft
