"""`start`, `join`, `leave` and `rematch`: getting people to a table."""

from gm_bot.api import Refusal, who
from gm_bot.api._arguments import quoted
from gm_bot.api._text import mentioned
from gm_bot.commands import naming, own_words, table_choice
from gm_bot.commands.club import identity, opening
from gm_bot.commands.declaration import host_command, table_command
from gm_bot.commands.playing import CROSSING_SECONDS
from gm_bot.commands.reply import NotUnderstood, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Speaker
from gm_bot.commands.table.pausing import has_passed, require_no_tournament
from gm_bot.commands.tournaments import finding
from gm_bot.language import Invited, invited_in
from gm_bot.referee.results import endings
from gm_bot.referee.seating import lobby
from gm_bot.referee.seating.votes import Proposal
from gm_bot.referee.table import Table


def _is_waiting(request: Request) -> bool:
    return any(table.record.phase == "open" for table in table_choice.own(request))


@host_command(
    "start [#CHANNEL] [GAME] [NICK ...] [OPTION=VALUE ...]",
    "Begin at once with the people named, or with bots=N computers. With neither, open a table for others to "
    'join, and "start" again to begin. "help options" lists the options.',
    examples=("start bob cy", "start bots=2", "start pace=daily"),
    is_timely=_is_waiting,
    acts=True,
    sayings=("go", "begin", "play", "go go", "kick off"),
    cues=("ready", "all here", "all set", "everyone here"),
)
def start(request: Request, arguments: str) -> None:
    if arguments and own_words.is_a_move(request, f"start {arguments}"):
        raise NotUnderstood("")
    if not request.club.registry.meant_by(arguments):
        finding.offer_if_named(request, f"start {arguments}")
    invited = _invited(request, arguments)
    near = [table for table in table_choice.in_sight(request) if table.record.phase == "open"]
    fitting = [table for table in near if invited.game in ("", table.record.game)]
    if own := [table for table in fitting if table.seat_of(request.member) is not None]:
        opening.begin_open_table(request, table_choice.the_one(request, own), invited)
        return
    if request.number is not None:
        raise Refusal(f"You have no seat at an open table {request.number}.", cures=["tables"])
    for table in () if arguments else table_choice.own(request):
        if _has_just_been_begun(request, table):
            request.table = table
            raise Refusal(f"Game {table.record.id} has just begun.", cures=["status", f"start {table.record.game}"])
    room = table_choice.room_meant(request)
    with_room = [table for table in fitting if request.room_of(table) is room and _has_room(table)]
    if with_room and not (invited.nicks or invited.options):
        record, join = with_room[0].record, f"join {with_room[0].record.id}" if len(near) > 1 else "join"
        raise Refusal(f"A table of {record.title} is already open in {record.channel}.", cures=[join])
    opening.open_table(request, room, invited)


@host_command(
    "join [N]",
    "Take a seat at the open table, or at table N.",
    examples=("join", "join 7"),
    is_timely=lambda request: bool(_joinable(request)) or not table_choice.own(request),
    acts=True,
    sayings=("me too", "in", "I'm in", "count me in", "deal me in", "add me", "sit", "sit down", "can I play",
             "can I join", "I'll play", "I want to play", "I want in", "sign me up", "take a seat"),
)  # fmt: skip
def join(request: Request, arguments: str) -> None:
    named = request.club.registry.meant_by(arguments)
    if arguments and named is None:
        raise NotUnderstood(f"No table is called {quoted(arguments)}.", cures=["join", "tables"])
    tables = [table for table in _joinable(request) if named in (None, table.installed_rules)]
    if not tables:
        raise _nothing_to_join(request)
    with_room = list(filter(_has_room, tables)) or tables[:1]
    table = table_choice.the_one(request, with_room)
    if request.room_of(table) is None:
        raise request.why_not_at(table)
    if table.seat_named(request.speaker.name) is not None:
        raise Refusal(identity.how_to_prove(request.club, request.speaker) or "Someone of your name has a seat there.")
    lobby.require_room(table)
    naming.require_free_to_sit(request, table, request.speaker)
    with request.change(table) as change:
        opening.add_player(change, request.speaker, has_spoken=True)
        lobby.announce_open(change, f"{mentioned(request.speaker.name)} joins.")


def _is_unplayed(request: Request, table: Table) -> bool:
    return not table.record.seats[table.seat_of(request.member) or 0].spoke


def _is_free_to_go(request: Request, table: Table) -> bool:
    return table.record.phase == "open" or _is_unplayed(request, table)


@table_command(
    "leave",
    "Give up your seat at an open table, or in a game that you were put in and have not played.",
    is_timely=_is_waiting,
    fits=_is_free_to_go,
    acts=True,
    sayings=("I'm out", "count me out", "deal me out", "remove me"),
    cues=("out", "not playing", "leaving"),
)
def leave(request: Request, table: Table, _arguments: str) -> None:
    seat = request.seat_at(table, tells_no_secret=True)
    if not _is_free_to_go(request, table):
        raise Refusal("You have begun to play, so leaving would be resigning.", cures=["resign"])
    with request.change(table) as change:
        if change.record.phase == "open":
            lobby.give_up_seat(change, seat)
        else:
            change.record.rated = False
            change.announce(f"{who(seat)} is not playing after all.")
            change.leave(seat)


@host_command(
    "rematch",
    "Play the last game again, with the same players and options, and the seats turned.",
    is_timely=lambda request: not table_choice.own(request),
    is_for_a_table=True,
    acts=True,
    sayings=("play again", "another game", "one more game", "same again"),
    cues=("again", "another", "one more", "replay", "revenge", "rematch"),
)
def rematch(request: Request, _arguments: str) -> None:
    ended = [table for table in table_choice.own(request, ended_too=True) if table.record.is_over]
    last = max(ended, key=lambda table: table.record.ended_at or 0, default=None)
    for table in reversed(table_choice.own(request)):
        # A rival may have just begun the rematch, which leaves only some older game to be the last.
        if last is None or (table.record.opened_at > (last.record.ended_at or 0) and _is_unplayed(request, table)):
            request.table = table
            raise Refusal(f"You already have a seat in game {table.record.id}.", cures=["status"])
    room = request.room_of(last) if last else None
    if last is None or room is None:
        raise Refusal("A rematch follows a game that you have just played in.", cures=["status", "start"])
    players = opening.players_again(request, last)
    opening.open_table(
        request, room, _as_before(request, last, players), last.record.names_at(last.record.entries), players
    )


@table_command(
    "house",
    "Before your first move, begin the game again with the house rules. If a rival has moved, it takes a vote.",
    fits=lambda _request, table: table.record.has_begun and table.record.variant != "house",
    by_link=False,
    acts=True,
)
def house(request: Request, table: Table, _arguments: str) -> None:
    seat, record, room = request.seat_at(table), table.record, request.room_of(table)
    require_no_tournament(request, table, "its rules are fixed")
    if record.practice_of:
        raise Refusal("A practice game keeps the rules of the game that it goes on from.", cures=["abort"])
    if "house" not in table.rules.variants or record.variant == "house" or record.phase == "open" or room is None:
        raise Refusal("There are no other house rules to begin this game again with.", cures=["help variants"])
    if record.seats[seat].moves and "house" not in record.votes:
        raise Refusal("You have begun to play. The next game can have the house rules.", cures=["abort"])
    players = opening.players_again(request, table, only_those_who_played=False)
    if len(players) < sum(each.has_a_say for each in record.seats):
        raise Refusal("Someone of this game is not here, and would have no seat in the new one.")
    invited = _as_before(request, table, players)
    invited.options["variant"] = "house"
    with request.change(table) as change:
        is_untouched = not any(each.moves for each in record.seats if not each.computer)
        if is_untouched or has_passed(request, change, Proposal("house", "house", "begin again with the house rules")):
            endings.abort(change, "it begins again with the house rules")
    if table.record.is_over:
        opening.open_table(request, room, invited, known=players)


def _as_before(request: Request, last: Table, players: list[Speaker]) -> Invited:
    """The same game and options, with the players who are still here."""
    record, request.number = last.record, None
    nicks = [each.name for each in players]
    bots = sum(seat.computer for seat in record.seats)
    if len(nicks) + bots < last.rules.min_players:
        raise Refusal("Too few of the players are still here.", cures=[f"start {record.game}"])
    own_options = last.rules.options_type.model_fields
    hosts = {name: value for name, value in (("bots", str(bots)), ("pace", record.pace)) if name not in own_options}
    return Invited(record.game, nicks, record.chosen_options | hosts)


def _invited(request: Request, arguments: str) -> Invited:
    """No word is passed over, and none is seated that is not plainly a name."""
    club = request.club

    def is_here(nick: str) -> bool:
        return naming.is_here(request, nick)

    if any(request.same(word, club.rooms.nick) for word in arguments.split()):
        raise Refusal('I only referee. To play against a computer, add "bots=1".')
    invited = invited_in(arguments, club.registry, is_here)
    if any("=" in word for word in invited.nicks + invited.strays):
        raise Refusal('An option needs a name and a value, as in "pace=brisk".', cures=["help options"])
    invited.nicks = [request.speaker.name if nick.lower() in ("me", "myself") else nick for nick in invited.nicks]
    for place, nick in enumerate(invited.nicks):
        if not is_here(nick):
            naming.require_a_nick(nick)
        if any(request.same(nick, other) for other in invited.nicks[:place]):
            raise Refusal(f"{nick} is named twice. Name each player once.")
    unknown = [word for word in [*invited.strays, *invited.nicks[:1]] if not is_here(word)]
    if unknown and not invited.game and (meant := club.registry.nearest(unknown[0])):
        cause = f"{quoted(unknown[0])} is not a game, and nobody here."
        raise suggestion(f"start {arguments.replace(unknown[0], meant, 1)}", cause)
    if invited.strays:
        raise suggestion(invited.command, f"I can make nothing of {quoted(' '.join(invited.strays))}.")
    return invited


def _has_just_been_begun(request: Request, table: Table) -> bool:
    """By someone else at the open table, whose `start` may have crossed the sender's."""
    record, number = table.record, table.seat_of(request.member) or 0
    seat = record.seats[number]
    is_recent = record.has_begun and table.now() - record.active_at < CROSSING_SECONDS
    return is_recent and record.starter != number and seat.spoke and not seat.moves


def _has_room(table: Table) -> bool:
    return len(table.record.seats) < table.rules.max_players


def _joinable(request: Request) -> list[Table]:
    near = table_choice.in_sight(request)
    return [table for table in near if table.record.phase == "open" and table.seat_of(request.member) is None]


def _nothing_to_join(request: Request) -> Refusal:
    if own := table_choice.own(request):
        return Refusal("You already have a seat.", cures=["start" if own[-1].record.phase == "open" else "status"])
    if playing := [table for table in table_choice.in_sight(request) if table.record.phase == "playing"]:
        cause = f"Game {playing[-1].record.id} has already begun. Wait for the next, or open another table."
        return Refusal(cause, cures=["next", "start"])
    entries = [f"tournament join {each.name}" for each in finding.near(request) if each.takes_entries]
    return Refusal("No such table is open.", cures=[*entries[:2], "start", "games"])
