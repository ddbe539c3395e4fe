"""`start`, `join`, `leave` and `rematch`: getting people to a table."""

from contextlib import suppress

from gm_bot.api import Refusal, counted, listed, who
from gm_bot.api._arguments import nearest
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.invitation import Invitation, read_invitation
from gm_bot.chat.network import Channel, Person
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import ambiguous, find_table, own_seat, seat_played, tables_in_sight, which_of
from gm_bot.referee.change import Change
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.records import Seat
from gm_bot.referee.results import endings
from gm_bot.referee.seating import lobby, seats

_MOST_LINES_LEFT_BEHIND = 10


@host_command(
    "start [#CHANNEL] [GAME] [NICK ...] [OPTION=VALUE ...]",
    "Begin at once with the people named, or with bots=N computers. With neither, open a table for others to "
    'join, and "start" again to begin. "help options" lists the options.',
    examples=("start bob cy", "start bots=2", "start pace=daily"),
    sayings=("go", "begin", "ready", "play", "go go", "kick off", "all here", "all set"),
)
def start(request: Request, arguments: str) -> None:
    invitation = read_invitation(request, arguments)
    near = [here for here in tables_in_sight(request) if here.record.phase == "open"]
    fitting = [here for here in near if invitation.rules in (None, here.table.rules)]
    own = [here for here in fitting if here.seat_of(request.sender) is not None]
    if len(own) > 1:
        raise ambiguous(request, own)
    if own:
        request.table = own[0]
        _begin_open_table(request, own[0], invitation)
        return
    if request.numbered is not None:
        raise Refusal(f'You have no seat at an open table {request.numbered}. "tables" lists them.')
    channel = channel_to_start_in(request)
    with_room = [
        here for here in fitting if here.channel is channel and len(here.record.seats) < here.table.rules.max_players
    ]
    if with_room and not (invitation.begins_at_once or invitation.options or invitation.pace):
        record, join = with_room[0].record, f"join {with_room[0].record.id}" if len(near) > 1 else "join"
        raise Refusal(f'A table of {record.title} is already open in {record.channel}. "{join}" takes a seat at it.')
    open_table(request, channel, invitation)


@host_command(
    "join [N]",
    "Take a seat at the open table, or at table N.",
    examples=("join", "join 7"),
    sayings=("me", "me too", "in", "i'm in", "im in", "count", "count me in", "deal me in", "add me", "sit",
             "can i play", "can i join", "i'll play", "i want to play", "i want in", "sign me up",
             "take seat"),
    cues=("i join",),
    acts=True,
)  # fmt: skip
def join(request: Request, arguments: str) -> None:
    sender, named = request.sender, request.registry.meant_by(arguments.strip())

    def is_joinable(here: ChatTable) -> bool:
        is_meant = named is None or here.record.game == named.name
        return here.record.phase == "open" and here.seat_of(sender) is None and is_meant

    candidates = [here for here in tables_in_sight(request) if is_joinable(here)]
    with_room = [here for here in candidates if len(here.record.seats) < here.table.rules.max_players]
    if len(with_room) > 1:
        choices = (f'"join {here.record.id}" for {here.record.title}' for here in with_room[:6])
        raise Refusal(f"Several tables are open. Send {listed(choices, 'or')}.")
    if not candidates:
        raise _nothing_to_join(request)
    here = request.table = (with_room or candidates)[0]
    if here.channel is None or sender not in here.channel.members:
        raise Refusal(f'You need to be in {here.record.channel} to play there: "/join {here.record.channel}".')
    lobby.require_room(here.table)
    with request.change(here) as change:
        add_person(request, here, sender.nick, spoke=True)
        lobby.announce_open(change, f"{mentioned(sender.nick)} joins.")
        _give_early_codes(change)


@host_command(
    "leave",
    "Give up your seat at an open table, or in a game that you were put in and have not played.",
    sayings=("out", "count out", "deal me out", "not playing", "remove me", "leaving"),
)
def leave(request: Request, _arguments: str) -> None:
    def is_free_to_go(here: ChatTable) -> bool:
        seat = seat_played(request, here)
        return seat is not None and (here.record.phase == "open" or not here.record.seats[seat].spoke)

    if find_table(request, is_free_to_go) is None:
        own_seat(request)
        raise Refusal('You have begun to play, so leaving would be resigning. "resign" does that.')
    here, seat = own_seat(request, is_free_to_go)
    with request.change(here, taking_part=False) as change:
        if change.record.phase == "open":
            lobby.give_up_seat(change, seat)
        else:
            change.record.rated = False
            change.announce(f"{who(seat)} is not playing after all.")
            change.leave(seat)


@host_command(
    "rematch",
    "Play the last game again, with the same players and options.",
    sayings=("play again", "again", "another", "another one", "another game", "one more", "one more game", "replay",
             "go again", "same again", "same", "revenge"),
)  # fmt: skip
def rematch(request: Request, _arguments: str) -> None:
    sender = request.sender
    here = find_table(request, lambda each: each.record.is_over and each.seat_of(sender) is not None)
    if here is None and (own := request.tables.played_by(sender)):
        raise Refusal(f'You already have a seat in game {own[-1].record.id}. "status" shows it.')
    if here is None or here.channel is None:
        raise Refusal(
            'A rematch follows a game that you have just played in. "status" shows what is on; "start" opens a table.'
        )
    record, rules = here.record, here.table.rules
    present = [
        person.nick for seat, person in sorted(here.people.items()) if record.seats[seat].spoke or person is sender
    ]
    bots = sum(seat.computer for seat in record.seats)
    if len(present) + bots < rules.min_players:
        raise Refusal(f'Too few of the players are still here. "start {record.game}" opens a table for others.')
    options = dict(record.chosen_options)
    open_table(request, here.channel, Invitation(rules, present, options, bots, record.pace))


def open_table(request: Request, channel: Channel, invitation: Invitation) -> ChatTable:
    sender, games = request.sender, request.settings.games_in(channel.name)
    if request.outbox.left_behind_by(sender.origin) >= _MOST_LINES_LEFT_BEHIND:
        raise Refusal("I am still announcing the tables that you have closed. Start another in a minute.")
    replaced = _table_to_replace(request, channel)
    rules, options = invitation.rules or request.registry.get(games.default), dict(invitation.options)
    if games.games and rules.name not in {request.registry.get(name).name for name in games.games}:
        raise Refusal(f'{rules.title} is not played in {channel.name}. "start {games.default}", or see "games".')
    if games.variant in rules.variants and "variant" not in options:
        options["variant"] = games.variant
    terms = lobby.Terms(rules, invitation.pace or games.pace, options)
    here = ChatTable(lobby.new_table(request.referee.tables, channel.name, terms, channel.secret, sender.origin))
    here.channel = channel
    is_named = any(request.same(nick, sender.nick) for nick in invitation.nicks)
    nicks = invitation.nicks if is_named else [sender.nick, *invitation.nicks]
    if invitation.begins_at_once:
        lobby.require_count(rules, len(nicks), invitation.bots or 0)
    for nick in nicks:
        add_person(request, here, nick, spoke=request.same(nick, sender.nick))
    if len(nicks) > 1 or not invitation.begins_at_once:  # a game against computers is the starter's own
        _seat_those_waiting(request, here, channel)
    if replaced:
        with request.referee.keeper.change(replaced[0].table) as change:
            endings.abort(change, f"{replaced[1]} and a new game takes its place")
        here.table.has_neighbours = bool(request.referee.tables.live_in(channel.name))
    with request.change(here) as change:
        if invitation.begins_at_once:
            _begin(request, here, change, min(invitation.bots or 0, rules.max_players - len(here.record.seats)))
        else:
            lobby.announce_open(change, f"{sender.nick} opens a table.")
            _give_early_codes(change)
    request.lists.waiting.remove(channel, *here.people.values())
    return here


def present_person(request: Request, here: ChatTable, nick: str) -> Person | None:
    """Whoever has that nick in the table's channel, once it is clear that they may take a new seat there."""
    person = request.network.person(nick)
    if person is None or here.channel is None or person not in here.channel.members:
        person = None
    if request.same(nick, request.network.nick):
        raise Refusal("I only referee. Name a player.")
    if here.table.seat_named(nick) is not None or (person and here.has_seated(person)):
        raise Refusal(f"{nick} already has a seat, by that nick or by account. Each player has one.")
    if person and request.lists.bans.holds(person.account, person.mask, here.record.channel):
        raise Refusal(f"An admin has banned {nick} from games in {here.record.channel}.")
    if person and request.settings.irc.require_account and not person.account:
        raise Refusal(f"Players here need a services account, and {nick} is not logged in. Log in with NickServ first.")
    return person


def add_person(request: Request, here: ChatTable, nick: str, spoke: bool) -> None:
    person = present_person(request, here, nick)
    here.record.seats.append(Seat(name=nick, spoke=spoke))
    if person:
        here.sit(len(here.record.seats) - 1, person)


def _seat_those_waiting(request: Request, here: ChatTable, channel: Channel) -> None:
    for person in request.lists.waiting.present(channel):
        if here.has_room_for(person):
            with suppress(Refusal):
                add_person(request, here, person.nick, spoke=False)


def _give_early_codes(change: Change) -> None:
    """At a daily table, whose game may begin while they are away."""
    for number, seat in enumerate(change.record.seats):
        if change.record.pace == "daily" and seat.spoke and not (seat.code_hash or seat.guest):
            seats.issue_code(change, number)


def _nothing_to_join(request: Request) -> Refusal:
    live = [here for here in tables_in_sight(request) if here.record.is_live]
    if own := [here for here in live if here.playing_seat_of(request.sender) is not None]:
        return Refusal(f'You already have a seat. "{"start" if own[-1].record.phase == "open" else "status"}" is next.')
    if playing := [here for here in live if here.record.phase == "playing"]:
        return Refusal(
            f'Game {playing[-1].record.id} has already begun. "next" gives you a place in the next; '
            '"start" opens another.'
        )
    return Refusal('No such table is open. "start" opens one, and "games" lists the games.')


def channel_to_start_in(request: Request, prefer_idle: bool = True) -> Channel:
    sender, network = request.sender, request.network
    if name := request.channel_name:
        channel = network.channel(name)
        if channel is None or sender not in channel.members:
            raise Refusal(
                f'We both need to be in {name[:64]}. "/join" it first; an admin decides which channels I am in.'
            )
        return channel
    shared = [channel for channel in sender.channels.values() if channel.ready]
    if not shared:
        known = [name for name in request.settings.irc.channels if (each := network.channel(name)) and not each.secret]
        if known and (first := network.channel(known[0])) and first.blindness:
            raise Refusal(first.blindness)
        cure = f'"/join {known[0]}" first' if known else "Join one that I am in first"
        raise Refusal(f"A game needs a channel. {cure}.")
    candidates = [each for each in shared if prefer_idle != bool(request.referee.tables.live_in(each.name))] or shared
    if len(candidates) > 1:
        raise which_of(request, [channel.name for channel in candidates], candidates[0].name)
    return candidates[0]


def _table_to_replace(request: Request, channel: Channel) -> tuple[ChatTable, str] | None:
    """With why it may go. None while there is room."""
    games = request.settings.games
    live = [here for here in request.tables.in_channel(channel.name) if here.record.is_live]
    if len(live) < games.tables_per_channel:
        return None
    for here in sorted(live, key=lambda each: each.record.active_at):
        if why := lobby.why_replaceable(here.table, games.idle_minutes):
            return here, why
    if len(live) == 1:
        record = live[0].record
        raise Refusal(f'Game {record.id} is still on in {channel.name}. "status" shows it; its players can "abort" it.')
    raise Refusal(
        f'{channel.name} has {counted(len(live), "table")}, the most that it may. "tables" lists them; '
        "wait for one to end."
    )


def _begin_open_table(request: Request, here: ChatTable, invitation: Invitation) -> None:
    record, rules = here.record, here.table.rules
    changes_the_game = invitation.nicks or invitation.options or invitation.bots or invitation.pace
    if changes_the_game and here.seat_of(request.sender) != min(here.people):
        opener = record.seats[min(here.people)].name
        raise Refusal(f'Only {opener}, who was here first, may add players or options. "start" begins as things stand.')
    newcomers = [nick for nick in invitation.nicks if here.table.seat_named(nick) is None]
    lobby.require_count(rules, len(record.seats) + len(newcomers), invitation.bots or 0)
    with request.change(here) as change:
        lobby.set_options(here.table, record.chosen_options | invitation.options)
        record.pace = invitation.pace or record.pace
        for nick in newcomers:
            add_person(request, here, nick, spoke=False)
        _begin(request, here, change, invitation.bots or 0)


def _begin(request: Request, here: ChatTable, change: Change, bots: int) -> None:
    record = change.record
    for number, seat in enumerate(record.seats):
        # Whoever has gone before getting a code has left only a name.
        if number not in here.people and not (seat.account or seat.guest or seat.token_hashes or seat.code_hash):
            record.seats[number] = Seat(name=seat.name)
    members = here.channel.members if here.channel else set()
    unseated = {person.nick.lower(): person.nick for person in members if here.seat_of(person) is None}
    missing = [seat.name for seat in record.seats if not (seat.held or seat.guest)]
    lobby.begin(
        change, here.seat_of(request.sender) or 0, bots, request.storage, request.settings.games_in(record.channel).pace
    )
    if missing:
        meant = unseated.get(nearest(missing[0].lower(), unseated) or "", "NICK")
        news = (
            f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} not here: the seat waits for that nick, "
            f'or "changenick {missing[0]} {meant}" mends the name.'
        )
        change.announce(news)
        change.tell(record.starter, news)
