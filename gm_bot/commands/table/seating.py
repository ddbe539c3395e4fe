"""`changenick`, `sub` and `vouch`: a seat going from one player to another."""

from contextlib import suppress

from gm_bot.api import Refusal, call, who
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import identity
from gm_bot.commands.context import Club
from gm_bot.commands.declaration import host_command
from gm_bot.commands.open_question import about_the_vote
from gm_bot.commands.reply import NotSeated, NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room, Speaker
from gm_bot.commands.table.pausing import has_passed, require_no_tournament
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.play.awaited import recap
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.seating.votes import HOW_VOTES_PASS, Proposal
from gm_bot.referee.storage import StorageError
from gm_bot.referee.table import Table


@host_command(
    "changenick OLD NEW",
    "Hand your seat to someone else, or give away one that you named for someone who has not come. "
    "I follow /nick by myself.",
    examples=("changenick bbo bob",),
    is_for_a_table=True,
    acts=True,
)
def changenick(request: Request, arguments: str) -> None:
    old, new = _two_names(
        request, arguments, 'Give the name on the seat and then the right nick, as in "changenick bbo bob".'
    )
    own_tables = table_choice.own(request)
    if (
        own_tables
        and request.same(new, request.speaker.name)
        and all(each.seat_named(old) is None for each in own_tables)
    ):
        request.answer([f"Your seat has already followed you to {new}: I keep track of /nick by myself."])
        return
    table, number = _seat_in_question(request, old)
    require_no_tournament(request, table, 'its seats cannot be handed on. On a new connection, send "rejoin CODE"')
    record, own = table.record, identity.proved_seat(request, table)
    seat, starter = record.seats[number], record.starter if table.is_playing(record.starter) else own
    if number != own and (seat.held or seat.guest or own != starter):
        cure = (
            'They can use "rejoin CODE".' if seat.held else f"{who(starter)}, who started the game, can give it away."
        )
        raise Refusal(f"{seat.name}'s seat is not yours to hand over. {cure}")
    speaker = _speaker_for(request, table, number, new)
    with request.change(table) as change:
        # Once they have moved the result stays with them, so that nobody can hand on a loss.
        kept = seat.model_dump(include={"player", "player_name", "spoke"}) if seat.moves or seat.missed else {}
        _hand_over(request.club, change, number, Seat(name=speaker.name, **(kept if seat.held else {})), speaker)
        change.announce(f"The seat of {seat.name} now belongs to {call(number)}.")
        for key in [key for key, prompt in table.prompts.items() if prompt.seat == number and seat.held]:
            asking.ask(change, key)  # otherwise the prompt is still waiting to go


@host_command(
    "sub OLD NEW",
    f"Give an away player's seat to cpu or, in a game without secrets, to someone who accepts it. {HOW_VOTES_PASS}",
    examples=("sub bob cpu",),
    cues=("take over for", "take over from", "stand in for", "sub for"),
    by_link=True,
    is_for_a_table=True,
    acts=True,
)
def sub(request: Request, arguments: str) -> None:
    old, new = _two_names(request, arguments, 'Name the away player and who takes over, as in "sub bob cpu".')
    table, number = _seat_in_question(request, old, is_invited=request.same(new, request.speaker.name))
    seat, club = table.record.seats[number], request.club
    if seat.holiday:
        raise Refusal(f"{seat.name} is on holiday until {seat.holiday}, so the seat stays theirs.")
    if not (seat.away or (seat.missed and not seat.guest and not club.referee.keeper.is_in_reach(table, number))):
        raise Refusal(
            f"{seat.name} is not away, so the seat stays theirs. That takes three missed turns in a row, or one after "
            f"disconnecting; {seat.name} has missed {seat.missed}."
        )
    if table.has_secrets and new.lower() != "cpu":
        raise Refusal("This game has secrets, so only a computer may take over a seat.", cures=[f"sub {seat.name} cpu"])
    speaker = None if new.lower() == "cpu" else _speaker_for(request, table, None, new)
    substitute = speaker.member if speaker else None
    key, aim = f"sub {number} {substitute.id if substitute else 'cpu'}", f"give {who(number)}'s seat to {new}"
    is_new = key not in table.record.votes
    with request.change(table) as change:
        if has_passed(request, change, Proposal(key, f"sub {who(number)} {new}", aim, number, substitute)):
            change.record.rated = False
            name = speaker.name if speaker else lobby.computer_name(table)
            _hand_over(club, change, number, Seat(name=name, computer=speaker is None, spoke=True), speaker)
            clocks.restart_for(table, number)
            change.announce(f"{call(number)} takes over from {seat.name}.")
    if substitute and is_new and key in table.record.votes:
        club.questions.put(substitute, about_the_vote(table, key).model_copy(update={"no": ""}), table)


@host_command(
    "vouch NICK NEW",
    "In a game without secrets, let someone play on for a disconnected player, such as that player on a new "
    f"connection. The game is then unrated. {HOW_VOTES_PASS}",
    examples=("vouch bob bob_phone",),
    by_link=True,
    is_for_a_table=True,
    acts=True,
)
def vouch(request: Request, arguments: str) -> None:
    old, new = _two_names(request, arguments, 'Name the seat and its owner\'s new nick, as in "vouch bob bob_phone".')
    table, number = _seat_in_question(request, old, is_invited=request.same(new, request.speaker.name))
    name = table.record.name_of(number)
    if table.has_secrets:
        raise Refusal(f'This game has secrets, so no vote can open a seat. {name} can send "rejoin CODE", or log in.')
    if table.record.seats[number].guest or request.club.referee.keeper.is_in_reach(table, number):
        raise Refusal(f'{name} is still connected, so the seat stays there. They can send "changenick {name} {new}".')
    speaker = _speaker_for(request, table, number, new)
    key, aim = f"vouch {number} {speaker.member.id}", f"let {new} play on as {who(number)}"
    with request.change(table) as change:
        if has_passed(request, change, Proposal(key, f"vouch {who(number)} {new}", aim, number)):
            seat = change.record.seats[number]
            seat.stand_in, seat.name, seat.held, change.record.rated = speaker.member.id, speaker.name, True, False
            change.keep(speaker.member)
            change.announce(f"{name} now plays as {who(number)}, and the game is not rated.")
            if seat.away:
                seats.come_back(change, number)
            change.tell(number, f"The seat is yours again. {recap(table, number)}")


def ask_about_newcomer(club: Club, speaker: Speaker, room: Room) -> None:
    """A seat that nobody has yet held goes to its member on proof, or else to whom the starter confirms."""
    for table in club.referee.tables.under(room.key):
        number, record = table.seat_named(speaker.name), table.record
        if number is None or record.phase != "playing" or table.seat_of(speaker.member) is not None:
            continue
        seat, key = record.seats[number], f"seat {number}"
        if seat.held or seat.guest or not seat.is_person_playing:
            continue
        asked = record.starter if table.is_playing(record.starter) else None
        asked = next((at for at, each in enumerate(record.seats) if each.has_a_say), None) if asked is None else asked
        command = f"changenick {seat.name} {speaker.name}"
        with suppress(StorageError, Refusal), club.referee.keeper.change(table) as change:
            news = f"Someone called {speaker.name} has come, and I cannot tell who. Is the seat theirs?"
            news = f'{news} "{command}" says so, and "yes" will do.'
            change.announce(
                f"A seat waits for {speaker.name}, once {call(asked or 0)} has confirmed who that is.", False
            )
            change.events.append(Event(Kind.QUESTION, asked or 0, news, key, command))


def _two_names(request: Request, arguments: str, cure: str) -> list[str]:
    names = naming.nicks_in(request, arguments)
    if len(names) != 2:
        raise NotUnderstood(cure)
    return names


def _seat_in_question(request: Request, name: str, is_invited: bool = False) -> tuple[Table, int]:
    """The named seat in the sender's own game or, for an admin or someone invited, in one in sight."""
    is_outsider = is_invited or request.is_from_admin
    near = (
        [each for each in table_choice.in_sight(request) if each.record.is_live]
        if is_outsider
        else table_choice.own(request)
    )
    if not near:
        raise NotSeated
    found = {table: number for table in near if (number := naming.seat_called(table, name)) is not None}
    found = {table: number for table, number in found.items() if table.record.seats[number].is_person_playing}
    if not found:
        raise Refusal(f"No player's seat is named {name}.", cures=["status"])
    table = table_choice.the_one(request, list(found))
    if not is_outsider:
        request.seat_at(table)
    if table.record.phase == "open":
        raise Refusal("The game has not begun.", cures=["start", "leave"])
    return table, found[table]


def _speaker_for(request: Request, table: Table, number: int | None, nick: str) -> Speaker:
    speaker = naming.speaker_in(request, nick, table.record.channel)
    if speaker is None:
        raise Refusal(f"{nick} is not in {table.record.channel}. They must join it before they can have a seat.")
    if table.seat_of(speaker.member) is not None:
        raise Refusal(f"{nick} already has a seat. Each player has one.")
    naming.require_free_to_sit(request, table, speaker, apart_from=number)
    return speaker


def _hand_over(club: Club, change: Change, number: int, seat: Seat, speaker: Speaker | None) -> None:
    seats.hand_over(change, number, seat)
    if speaker:
        seats.sit(change, number, speaker.member)
        seats.greet(change, number, club.referee.storage)
