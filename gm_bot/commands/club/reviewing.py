"""`review` and `playon`: what can be done with a game once it is over."""

import re
from dataclasses import replace

from gm_bot.api import Refusal, listed, packed
from gm_bot.api._arguments import quoted
from gm_bot.api._text import with_names
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import opening
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.commands.table import questions
from gm_bot.engine.match import AnyRules, Match
from gm_bot.referee.records import Seat, TableRecord
from gm_bot.referee.results import spectating
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.table import Table
from gm_bot.review import practice, wording
from gm_bot.review.findings import Review

_NUMBER = re.compile(r"(?i)(?:(?:of |the )*(?:game|table) )?#?([0-9]{1,12})[.?!]*")
_THE_LATEST = re.compile(r"(?i)(?:(?:of|my|the|our|that|this|last|latest|game|it|please)\b[ ,.?!]*)*")
_POSITION = re.compile(r"(?i)(?:from )?(?:(?:game )?([0-9]{1,12}),? )?(?:step )?([0-9]{1,12})(?: (?:as )?([^ =]+))?")
_GAMES_SEARCHED = 20
_MOST_ROOMS = 8
_JUST_ENDED_SECONDS = 600
_REPLAY_SECONDS = 0.1  # for one command
_HOST_OPTIONS = ("level", "pace")


def _is_about_a_live_game(request: Request) -> bool:
    """Unless the sender has finished one since it began, and only just."""
    live = [table for table in table_choice.own(request) if table.record.has_begun]
    since = max([max(table.record.opened_at, table.now() - _JUST_ENDED_SECONDS) for table in live], default=0)
    ended = (table.record for table in table_choice.own(request, ended_too=True) if table.record.result)
    return bool(live) and not any((record.ended_at or 0) > since for record in ended)


@host_command(
    "review [N]",
    "How a finished game was won and lost: your latest, or game N.",
    examples=("review", "review 7"),
    aliases=("why did i lose", "why did i win"),
    sayings=("analyse", "analyze", "analysis", "post mortem", "postmortem", "what went wrong"),
    cues=("why did lose", "how did lose", "why lost", "where did go wrong", "what did do wrong", "review game"),
    is_timely=lambda request: not _is_about_a_live_game(request),
    personal=True,
    by_link=True,
)
def review(request: Request, arguments: str) -> None:
    number = _number_in(request, arguments)
    if request.line.lower().lstrip("!/. ").startswith("why") and _is_about_a_live_game(request):
        questions.why.run(request, request.line.partition(";")[0].partition(" ")[2])  # it may be an auction
        return
    record, rules = _finished(request, _latest(request) if number is None else number)
    reviews, asked = request.club.reviews, replace(request)
    if kept := reviews.kept(record, rules):
        _answer(request, record, _lines(request, record, rules, kept))
        return

    def tell(found: Review | None) -> None:
        asked.replies = []
        failure = (
            f'The review of game {record.id} failed, and the operator\'s log says why. "review {record.id}" retries.'
        )
        _answer(asked, record, _lines(asked, record, rules, found) if found else [failure])
        asked.club.reply_later(asked.message.origin, asked.replies[0])

    reviews.order(record, rules, request.speaker.origin, (request.member.id, tell))
    ahead, page = reviews.ahead_of(record), _page(request, record)
    news = f"I am reviewing game {record.id}{f', after {ahead} more' if ahead else ''}."
    then = "The answer follows shortly." if request.speaker.is_in_chat else f"Ask again shortly, or watch it at {page}"
    _answer(request, record, [f"{news} {then}"])


@host_command(
    "playon N STEP [NICK] [level=LEVEL] [pace=PACE]",
    "Practise against computers from that step of finished game N, in your own seat or NICK's. It has fresh dice "
    "and is not rated.",
    examples=("playon 7 12", "playon 7 12 bob level=hard"),
    personal=True,  # a refusal may name the players of a secret channel
    acts=True,
)
def playon(request: Request, arguments: str) -> None:
    words = arguments.split()
    options = {name.lower(): value for name, _, value in (word.partition("=") for word in words if "=" in word)}
    found = _POSITION.fullmatch(" ".join(word for word in words if "=" not in word))
    number = int(found[1]) if found and found[1] else request.number
    if found is None or number is None:
        raise NotUnderstood('Give a finished game and a step of it, as in "playon 7 12".', cures=["review"])
    if unknown := options.keys() - {*_HOST_OPTIONS}:
        raise Refusal(f"{quoted(min(unknown))} cannot be changed in a game that has begun. Only level and pace can.")
    (record, rules), step, request.number = _finished(request, number), int(found[2]), None
    if obstacle := practice.obstacle(record, rules):
        raise Refusal(obstacle, cures=[f"start {record.game} bots=1"])
    source = _loaded(request, record)
    seat = _seat_meant(request, source, step, found[3])
    _open_practice(request, source, step, _position(request, source, step, seat), seat, options)


def _number_in(request: Request, arguments: str) -> int | None:
    if found := _NUMBER.fullmatch(arguments.strip() or request.channel or ""):  # "#7" is read as a channel
        request.channel = request.channel if arguments else None
        return int(found[1])
    if not _THE_LATEST.fullmatch(arguments.strip()):
        raise NotUnderstood('"review" takes a game\'s number, as in "review 7".', cures=["review", "results"])
    link = request.speaker.seat_link
    return link.record.id if link and request.number is None else request.number


def _latest(request: Request) -> int:
    """The sender's last finished game, or failing that one that can say why it has no review."""
    referee, member = request.club.referee, request.member
    at_hand = [table.record for table in referee.tables.of(member) if table.record.has_begun]
    places = ["", *[room.name for room in request.speaker.rooms.values() if room.secret][:_MOST_ROOMS]]
    stored = [
        each for at in places for each in referee.storage.finished(_GAMES_SEARCHED, player=member.record, channel=at)
    ]
    own = [each for each in at_hand + stored if _may_see(request, each)]
    own = [each for each in own if request.channel is None or request.same(each.channel, request.channel)]
    if not own:
        raise Refusal('You have not finished a game yet. "review N" takes anyone\'s.', cures=["results", "start"])
    return max(own, key=lambda each: (each.result is not None, each.ended_at or 0, each.id)).id


def _may_see(request: Request, record: TableRecord) -> bool:
    link = request.speaker.seat_link
    if link:
        return link.record.id == record.id
    return not record.secret or request.club.referee.members.fold(record.channel) in request.speaker.rooms


def _finished(request: Request, number: int) -> tuple[TableRecord, AnyRules]:
    referee = request.club.referee
    found = referee.tables.numbered(number) or referee.storage.table(number)
    if found is None or found.record.phase == "lapsed" or not _may_see(request, found.record):
        raise Refusal(f"There is no game {number} that you may see.", cures=["results"])
    record, rules = found.record, request.club.registry.find(found.record.game)
    if record.is_live:
        cause = f"Game {number} is not over, and that would help its players. Ask again when it has ended."
        raise Refusal(cause, cures=[f"game {number} status"])
    if record.result is None:
        raise Refusal(f"Game {number} was aborted, so nobody won or lost it. Choose a finished one.", cures=["results"])
    if rules is None:
        raise Refusal(f"{record.title} is no longer installed. The operator can put it back.", cures=["results"])
    return record, rules


def _answer(request: Request, record: TableRecord, lines: list[str]) -> None:
    said_in = request.message.said_in
    is_for_here = not record.secret or (said_in is not None and request.same(record.channel, said_in.name))
    request.answer(lines, is_personal=not is_for_here)


def _page(request: Request, record: TableRecord) -> str:
    address = request.club.settings.web.address
    return f"{address}/games/{record.slug}?review" if address else ""


def _lines(request: Request, record: TableRecord, rules: AnyRules, found: Review) -> list[str]:
    names, own = record.names_at(record.entries), _own_seat(request, record)
    head = f"Game {record.id}, {record.title}: {wording.outcome(record)}"
    lines = packed(with_names(each, names) for each in (head, wording.luck(found, record), wording.course(found)))
    moves = [(f"{place}.", each) for place, each in enumerate(found.key_moves, 1)]
    moves += [("Your costliest:", each) for each in found.costliest if each.seat == own]
    lines += [with_names(f"{mark} {wording.key_move(each)}", record.names_at(each.entry)) for mark, each in moves]
    closing = [wording.coverage(found)]
    if moves and own is not None and all(each.seat != own for _, each in moves):
        closing.append("I found no clear mistake of yours.")
    if moves and not practice.obstacle(record, rules):
        move = max((each for _, each in moves), key=lambda each: (each.seat == own, each.cost or 0))
        command = f"playon {record.id} {move.before.step}{'' if move.seat == own else f' {names[move.seat]}'}"
        closing.append(f'"{command}" tries {with_names(move.before.turn, names)} again, against computers.')
    if page := _page(request, record):
        closing.append(f"The chart{' and the secrets' * rules.has_secrets}: {page}")
    return [*lines, *packed(closing)]


def _own_seat(request: Request, record: TableRecord) -> int | None:
    member = request.member
    return next(
        (n for n, each in enumerate(record.seats) if member.id == each.member or member.record == each.player), None
    )


def _loaded(request: Request, record: TableRecord) -> Table:
    referee = request.club.referee
    if table := referee.tables.numbered(record.id):
        return table
    stored = referee.storage.table(record.id)
    assert stored is not None
    return referee.tables.load(stored)


def _seat_meant(request: Request, source: Table, step: int, name: str | None) -> int:
    record = source.record
    seat = source.seat_named(name) if name else None
    if seat is None and (name or "me").lower() == "me":
        seat = _own_seat(request, record)
    if seat is None:
        cause = f"{quoted(name)} had no seat in game {record.id}." if name else f"You had no seat in game {record.id}."
        names = [each.name for each in record.seats]
        raise Refusal(
            f"{cause} Take that of {listed(names, 'or')}.",
            cures=[f"playon {record.id} {step} {each}" for each in names],
        )
    return seat


def _position(request: Request, source: Table, step: int, seat: int) -> Match:
    record, archive = source.record, request.club.referee.storage
    before, replay = spectating.opening_step(archive, source) - 1, request.club.replays.of(source, archive)
    assert replay is not None
    if not 1 <= step < source.steps - before:
        last = source.steps - before - 1
        cause = f"Game {record.id} was in play from step 1 to step {max(1, last)}."
        raise Refusal(cause, cures=[f"playon {record.id} {max(1, min(step, last))} {record.name_of(seat)}"])
    if not replay.reaches(step + before, _REPLAY_SECONDS):
        cause = f"Game {record.id} is long, so I am still looking for that step. Ask again in a moment."
        raise Refusal(cause, cures=[f"playon {record.id} {step} {record.name_of(seat)}"])
    position, cures = replay.match_at(step + before), [f"playon {record.id} {max(1, step - 1)} {record.name_of(seat)}"]
    if position is None:
        raise Refusal(f"I cannot replay game {record.id} as far as step {step}. Choose an earlier one.")
    if position.result:
        raise Refusal(f"Game {record.id} was over by step {step}.", cures=cures)
    if (left := replay.left_at.get(seat)) and left <= step + before:
        cures = [f"playon {record.id} {left - before - 1} {record.name_of(seat)}"]
        raise Refusal(f"{record.name_of(seat)} had left game {record.id} by step {step}.", cures=cures)
    return position


def _room_for(request: Request, source: Table) -> Room:
    """The game's own channel, if the sender names no other. A secret one's positions stay there."""
    own = request.room_of(source)
    if own and (source.record.secret or request.channel_name is None):
        request.channel = own.name
    return table_choice.room_meant(request)


def _open_practice(
    request: Request, source: Table, step: int, position: Match, seat: int, typed: dict[str, str]
) -> None:
    club, speaker, rules, former = request.club, request.speaker, source.rules, source.record
    room = _room_for(request, source)
    games = club.settings.games_in(room.name)
    if club.rooms.is_behind_for(speaker.origin):
        raise Refusal("I am still announcing the tables that you have closed. Start another in a minute.")
    opening.game_played_in(request, room, rules.name)
    hosts = lobby.split_options(rules, {"level": former.level} | typed)[1]
    opening._require_few_alone(request, 1)
    idle, terms = opening._table_to_set_aside(request, room), lobby.Terms(rules, hosts.pace or games.pace)
    table = lobby.new_table(club.referee.tables, room.name, terms, room.secret or former.secret, speaker.origin)
    naming.require_free_to_sit(request, table, speaker)
    record = table.record
    record.variant, record.options, record.level = former.variant, former.options, hosts.level
    record.typed_options = former.chosen_options | {name: hosts.level for name in ("level",) if name in typed}
    if idle:
        with club.referee.keeper.change(idle) as change:
            lobby.set_aside(change)
    with request.change(table) as change:
        record.seats.append(Seat(name=speaker.name, spoke=True))
        for number in range(len(former.seats) - 1):
            record.seats.insert(number + (number >= seat), Seat(name=lobby.computer_name(table), computer=True))
        seats.sit(change, seat, request.member)
        practice.begin(change, former, step, position, seat, club.referee.storage)
