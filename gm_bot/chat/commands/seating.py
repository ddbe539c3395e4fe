"""`changenick`, `rejoin`, `vouch` and `sub`: a seat going from one connection or player to another."""

from gm_bot.api import Refusal, call, who
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.invitation import nicks_in
from gm_bot.chat.commands.lobby import present_person
from gm_bot.chat.network import Person
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import find_table, not_seated, own_seat, tables_in_sight
from gm_bot.referee.change import Change
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import clocks
from gm_bot.referee.play.awaited import questions_for, recap
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, seats, votes
from gm_bot.referee.seating.votes import HOW_VOTES_PASS, Proposal


@host_command(
    "changenick OLD NEW",
    "Hand your seat to another nick, or mend a name that you mistyped at the start. I follow /nick by myself.",
    examples=("changenick bbo bob",),
)
def changenick(request: Request, arguments: str) -> None:
    names = nicks_in(request, arguments)
    if len(names) != 2:
        raise Refusal('Give the name on the seat and then the right nick, as in "changenick bbo bob".')
    old, new = names
    is_known = any(here.table.seat_named(old) is not None for here in request.tables.played_by(request.sender))
    here, own = own_seat(
        request, lambda each: _is_on(each) and (not is_known or each.table.seat_named(old) is not None)
    )
    number = here.table.seat_named(old)
    if number is None and request.same(new, request.sender.nick):
        request.answer([f"Your seat has already followed you to {new}: I keep track of /nick by myself."])
        return
    if number is None or not here.record.seats[number].is_person_playing:
        raise _no_such_seat(old)
    held, starter = here.record.seats[number].held, here.record.starter
    if number != own and (held or own != starter):
        cure = 'They can use "rejoin CODE".' if held else f"{who(starter)}, who started the game, can mend it."
        raise Refusal(f"{old}'s seat is not yours to hand over. {cure}")
    person = present_person(request, here, new)
    if held and person is None:
        raise Refusal(f"{new} is not in {here.record.channel}. They must join it before they can have your seat.")
    with request.change(here) as change:
        # The result stays with whoever began the game, so that nobody can hand on a loss.
        kept = change.record.seats[number].model_dump(include={"player", "player_name", "spoke"})
        hand_over(request, here, change, number, Seat(name=new, **kept), person)
        change.announce(f"The seat of {old} now belongs to {call(number)}{'' if person else ', who is not here yet'}.")
        if held and (questions := questions_for(here.table, number)):  # otherwise the prompt is still waiting to go
            change.tell(number, questions)


@host_command(
    "rejoin [CODE]",
    "Take your seat back from another connection, with the code that you got at the start. Without one, "
    "get a new code.",
    examples=("rejoin k7m2p9qx4w",),
)
def rejoin(request: Request, arguments: str) -> None:
    sender = request.sender
    if not arguments.strip():
        here, number = own_seat(request, _is_on)
        with request.change(here, taking_part=False) as change:
            change.tell(number, "Here is a new code; the old one no longer works.")
            seats.issue_code(change, number)
        return
    if request.said_in:
        raise Refusal(f'A code is a secret. Send it in private: "/msg {request.network.nick} rejoin CODE".')
    here, number = _seat_with_code(request, arguments)
    record = here.record
    if here.channel is None or sender not in here.channel.members:
        raise Refusal(f'We both need to be in {record.channel}. "/join {record.channel}", then send the code again.')
    other_accounts = (seat.account for index, seat in enumerate(record.seats) if index != number)
    if here.seat_of(sender) not in (None, number) or any(request.same(each, sender.account) for each in other_accounts):
        raise Refusal("You already have another seat in that game. Each player has one.")
    if request.settings.irc.require_account and not sender.account:
        raise Refusal("Players here need a services account. Log in with NickServ, then send the code again.")
    with request.change(here) as change:
        take_seat_back(here, change, number, sender)


@host_command(
    "sub OLD NEW",
    f"Give an away player's seat to cpu or, in a game without secrets, to someone who accepts it. {HOW_VOTES_PASS}",
    examples=("sub bob cpu",),
    cues=("take over for", "take over from", "stand in for"),
)
def sub(request: Request, arguments: str) -> None:
    names = nicks_in(request, arguments)
    if len(names) != 2:
        raise Refusal('Name the away player and who takes over, as in "sub bob cpu".')
    old, new = names
    here, number = seat_in_question(request, old, is_invited=request.same(new, request.sender.nick))
    seat = here.record.seats[number]
    has_gone = seat.missed and number not in here.people and not request.referee.keeper.is_shown(here.table, number)
    if not (seat.away or (has_gone and not seat.guest)):
        raise Refusal(
            f"{old} is not away, so the seat stays theirs. That takes three missed turns in a row, or one after "
            f"disconnecting; {old} has missed {seat.missed}."
        )
    person = _substitute(request, here, old, new)
    key, aim = f"sub {number} {request.network.fold(new)}", f"give {old}'s seat to {new}"
    with request.change(here) as change:
        proposal = Proposal(key, f"sub {old} {new}", aim, number, person.nick if person else "")
        if votes.cast(change, request.sender_at(here), proposal):
            change.record.rated = False
            name = person.nick if person else lobby.computer_name(here.table)
            hand_over(request, here, change, number, Seat(name=name, computer=person is None, spoke=True), person)
            clocks.restart_for(here.table, number)
            change.announce(f"{call(number)} takes over from {old}.")


@host_command(
    "vouch NICK NEW",
    f"In a game without secrets, move a disconnected player's seat to their new connection. {HOW_VOTES_PASS}",
    examples=("vouch bob bob_phone",),
)
def vouch(request: Request, arguments: str) -> None:
    names = nicks_in(request, arguments)
    if len(names) != 2:
        raise Refusal('Name the seat and its owner\'s new nick, as in "vouch bob bob_phone".')
    old, new = names
    here, number = seat_in_question(request, old, is_invited=request.same(new, request.sender.nick))
    if here.table.rules.has_secrets:
        raise Refusal(f'This game has secrets, so no vote can open a seat. {old} can send "rejoin CODE", or log in.')
    if number in here.people or here.record.seats[number].guest or request.referee.keeper.is_shown(here.table, number):
        raise Refusal(f'{old} is still connected, so the seat stays there. They can send "changenick {old} {new}".')
    person = request.network.person(new) if request.same(old, new) else present_person(request, here, new)
    if person is None or here.has_seated(person) or not here.is_open_to(person):
        raise Refusal(f"{new} is not in {here.record.channel}, or has a seat. They must join it first.")
    proposal = Proposal(
        f"vouch {number} {request.network.fold(new)}", f"vouch {old} {new}", f"let {new} play on as {old}", number
    )
    with request.change(here) as change:
        if votes.cast(change, request.sender_at(here), proposal):
            code = change.record.seats[number].code_hash
            take_seat_back(here, change, number, person, keeps_code=code is not None)


def seat_in_question(request: Request, name: str, is_invited: bool = False) -> tuple[ChatTable, int]:
    """The named seat in the sender's own game or, for an admin or someone invited, in one in sight."""
    is_outsider = is_invited or request.is_from_admin
    near = [
        here
        for here in tables_in_sight(request)
        if here.record.is_live and (is_outsider or here.playing_seat_of(request.sender) is not None)
    ]
    if not near:
        raise not_seated(request)
    here = find_table(request, lambda each: each in near and each.table.seat_named(name) is not None)
    number = here.table.seat_named(name) if here else None
    if here is None or number is None or not here.record.seats[number].is_person_playing:
        raise _no_such_seat(name)
    if here.record.phase == "open":
        raise Refusal('The game has not begun. "start" begins it, and "leave" gives up a seat.')
    return here, number


def hand_over(
    request: Request, here: ChatTable, change: Change, number: int, seat: Seat, person: Person | None
) -> None:
    seats.hand_over(change, number, seat)
    here.people.pop(number, None)
    here.in_private.discard(number)
    if person:
        here.sit(number, person)
        seats.greet(change, number, request.storage)


def take_seat_back(here: ChatTable, change: Change, number: int, person: Person, keeps_code: bool = False) -> None:
    """If it `keeps_code`, the holder of the old code can take it back in turn."""
    seat = change.record.seats[number]
    old = seat.name
    here.sit(number, person)
    seat.spoke = True
    if old != seat.name:
        change.announce(f"{mentioned(old)} now plays as {who(number)}.")
    if seat.away:
        seats.come_back(change, number)
    change.tell(number, f"The seat is yours again. {recap(here.table, number)}")
    if not keeps_code:
        seats.issue_code(change, number)


def _is_on(here: ChatTable) -> bool:
    return here.record.phase == "playing"


def _no_such_seat(name: str) -> Refusal:
    return Refusal(f'No player\'s seat is named {name}. "status" shows the players.')


def _seat_with_code(request: Request, text: str) -> tuple[ChatTable, int]:
    guesser, hashes = (request.sender.address or request.sender.nick).rpartition("@")[2], seats.hashes_of_codes_in(text)
    if not request.limits.code_guesses.has_room(guesser):
        raise Refusal("Too many wrong codes have come from your address. Try again in 10 minutes.")
    for here in request.tables:
        if (number := seats.seat_with_code(here.table, hashes)) is not None:
            return here, number
    request.limits.code_guesses.allow(guesser)
    raise Refusal("That code fits no seat. Each works once: look for the newest in my private messages to you.")


def _substitute(request: Request, here: ChatTable, old: str, new: str) -> Person | None:
    rules = here.table.rules
    if new.lower() == "cpu":
        return None
    if rules.has_secrets:
        raise Refusal(f'This game has secrets, so only a computer may take over a seat: "sub {old} cpu".')
    person = present_person(request, here, new)
    if person is None:
        raise Refusal(f'{new} is not in {here.record.channel}. Name someone who is, or send "sub {old} cpu".')
    return person
