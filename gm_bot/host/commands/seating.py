"""`changenick`, `rejoin` and `resign`: what a player can do with a seat."""

from gm_bot.api import Refusal, Words, call, who
from gm_bot.engine.parser import split_head
from gm_bot.host import opening, seats
from gm_bot.host.awaited import questions_for
from gm_bot.host.commands.invitation import nicks_in
from gm_bot.host.records import Seat
from gm_bot.host.request import Request


def changenick(request: Request, arguments: str) -> None:
    club, names = request.club, nicks_in(request, arguments)
    if len(names) != 2:
        raise Refusal('Give the name on the seat and then the right nick, as in "changenick bbo bob".')
    old, new = names
    table, own = request.own_seat(lambda each: each.record.phase == "playing")
    number = seats.seat_named(club, table, old)
    if number is None and club.same(new, request.sender.nick):
        request.answer([f"Your seat has already followed you to {new}: I keep track of /nick by myself."])
        return
    if number is None or not table.record.seats[number].is_person_playing:
        raise Refusal(f'No player\'s seat is named {old}. "status" shows the players.')
    held = table.record.seats[number].held
    if number != own and (held or own != table.record.starter):
        cure = (
            'They can use "rejoin CODE".'
            if held
            else f"{who(table.record.starter)}, who started the game, can mend it."
        )
        raise Refusal(f"{old}'s seat is not yours to hand over. {cure}")
    person = opening.present_person(club, table, new)
    if held and person is None:
        raise Refusal(f"{new} is not in {table.record.channel}. They must join it before they can have your seat.")
    with request.change(table) as change:
        # The result stays with whoever began the game, so that nobody can hand on a loss.
        kept = change.record.seats[number].model_dump(include={"player", "player_name", "spoke"})
        seats.hand_over(club, change, number, Seat(name=new, **kept), person)
        change.announce(f"The seat of {old} now belongs to {call(number)}{'' if person else ', who is not here yet'}.")
        if held and (questions := questions_for(table, number)):  # otherwise the prompt is still waiting to go
            change.tell(number, questions)


def rejoin(request: Request, arguments: str) -> None:
    club, sender = request.club, request.sender
    if not arguments.strip():
        table, number = request.own_seat(lambda each: each.record.phase == "playing")
        with request.change(table) as change:
            change.tell(number, "Here is a new code; the old one no longer works.")
            seats.issue_code(change, number)
        return
    if request.said_in:
        raise Refusal(f'A code is a secret. Send it in private: "/msg {club.network.nick} rejoin CODE".')
    guesser = (sender.address or sender.nick).rpartition("@")[2]
    if not request.code_guesses.has_room(guesser):
        raise Refusal("Too many wrong codes have come from your address. Try again in 10 minutes.")
    found = [(table, seat) for table in club.tables if (seat := seats.seat_with_code(table, arguments)) is not None]
    if not found:
        request.code_guesses.allow(guesser)
        raise Refusal("That code fits no seat. Each works once: look for the newest in my private messages to you.")
    table, number = found[0]
    record = table.record
    if table.channel is None or sender not in table.channel.members:
        raise Refusal(f'We both need to be in {record.channel}. "/join {record.channel}", then send the code again.')
    other_accounts = (seat.account for index, seat in enumerate(record.seats) if index != number)
    if table.seat_of(sender) not in (None, number) or any(club.same(each, sender.account) for each in other_accounts):
        raise Refusal("You already have another seat in that game. Each player has one.")
    if club.settings.irc.require_account and not sender.account:
        raise Refusal("Players here need a services account. Log in with NickServ, then send the code again.")
    with request.change(table) as change:
        old = record.seats[number].name
        table.deaf.discard(number)
        seats.sit(club, table, number, sender)
        record.seats[number].spoke = True
        if old != record.seats[number].name:
            change.announce(f"{club.outbox.quiet(old)} now plays as {who(number)}.")
        if record.seats[number].away:
            seats.come_back(change, number)
        change.tell(number, f"The seat is yours again. {seats.recap(table, number)}")
        seats.issue_code(change, number)


def resign(request: Request, arguments: str) -> None:
    table, seat = request.own_seat()
    if table.record.phase == "open":
        raise Refusal('The game has not begun, so there is nothing to resign. "leave" gives up your seat.')
    if not Words(arguments).accept("confirm"):
        where = f"{request.named} " if request.named else ""
        request.refuse_privately(
            f'{table.rules.resigning} If you are sure, send "{where}{split_head(request.text)[0]} confirm".'
        )
        return
    with request.change(table) as change:
        change.announce(f"{who(seat)} resigns.")
        change.leave(seat)
