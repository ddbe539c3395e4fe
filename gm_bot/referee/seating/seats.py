"""Who holds a seat."""

from gm_bot.api import who
from gm_bot.people import codes
from gm_bot.people.member import Member
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import clocks
from gm_bot.referee.records import Handover, Seat
from gm_bot.referee.results.ratings import scope_of
from gm_bot.referee.storage import Archive


def sit(change: Change, number: int, member: Member) -> None:
    """The member is here, and takes the seat. With their first seat they are stored, and get their code."""
    seat = change.record.seats[number]
    seat.member, seat.held, seat.guest = member.id, True, member.has_only_a_browser
    if change.table.seat_named(member.name) in (None, number):  # two seats never share a name
        seat.name = member.name
    if member.guest:
        return
    name = member.account or member.name
    if not seat.player:
        seat.player, seat.player_name = member.record, name
    change.keep(member, record_name=name)
    if not member.code_hashes:
        words, changes = codes.new_code(member)
        change.keep(member, **changes)
        change.events.append(Event(Kind.CODE, number, words))


def hand_over(change: Change, number: int, seat: Seat) -> None:
    """Put a fresh `Seat` in that place, so that its last holder and their links open it no more."""
    record = change.record
    former = record.seats[number]
    if former.held:
        record.handovers.append(Handover(entry=record.entries, seat=number, former_name=former.name))
    seat.moves, seat.prompts = former.moves, former.prompts
    record.seats[number] = seat
    record.votes = {key: vote for key, vote in record.votes.items() if vote.subject != number}


def greet(change: Change, number: int, archive: Archive) -> None:
    record, rules = change.record, change.table.rules
    seat = record.seats[number]
    words = [
        f"You are playing {record.title}{' in a tournament' * bool(record.tournament)}: follow it in {record.channel}."
    ]
    if all(each.game != record.game for each in archive.standings_of(scope_of(change.table), [seat.player])):
        words.append(f'{rules.aim[0]} "rules" and "help" explain.')
        seat.tips = record.people == 1
    if not seat.spoke:
        words.append('Not playing? "leave".')
    code = next((at for at, each in enumerate(change.events) if (each.kind, each.seat) == (Kind.CODE, number)), None)
    change.events.append(Event(Kind.SEATED, number, " ".join(words)))
    if code is not None:  # it reads better after the greeting
        change.events.append(change.events.pop(code))


def come_back(change: Change, number: int) -> None:
    """An away player has spoken."""
    record = change.record
    record.seats[number].away, record.seats[number].missed = False, 0
    record.votes = {key: vote for key, vote in record.votes.items() if not key.startswith(f"sub {number} ")}
    change.announce(f"{who(number)} is back.")
    record.active_at = change.table.now()
    clocks.restart_for(change.table, number)  # nothing was put to them while they were away
