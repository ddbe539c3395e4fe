"""`review`: how a finished game was won and lost."""

import re
from dataclasses import replace

from gm_bot.api import Refusal, packed
from gm_bot.api._text import with_names
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.table import questions
from gm_bot.engine.match import AnyRules
from gm_bot.engine.search import can_imagine
from gm_bot.referee.records import TableRecord
from gm_bot.review import practice, wording
from gm_bot.review.findings import Review

_NUMBER = re.compile(r"(?i)(?:(?:of |the )*(?:game|table) )?#?([0-9]{1,12})[.?!]*")
_THE_LATEST = re.compile(r"(?i)(?:(?:of|my|the|our|that|this|last|latest|game|it|please)\b[ ,.?!]*)*")
_GAMES_SEARCHED = 20
_MOST_ROOMS = 8
_JUST_ENDED_SECONDS = 600


def _is_about_a_live_game(request: Request) -> bool:
    """If the line can mean only one, unless the sender has finished another since it began, and only just."""
    live = [table for table in table_choice.own(request) if table.record.has_begun]
    since = max([max(table.record.opened_at, table.now() - _JUST_ENDED_SECONDS) for table in live], default=0)
    ended = (table.record for table in table_choice.own(request, ended_too=True) if table.record.result)
    return len(live) == 1 and not any((record.ended_at or 0) > since for record in ended)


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
    if not arguments and request.line.lower().lstrip("!/. ").startswith("why") and _is_about_a_live_game(request):
        questions.why.run(request, request.line.partition(";")[0].partition(" ")[2])  # it may be an auction
        if ended := [each.id for each in _own_games(request) if each.result]:
            request.answer([f'That is about the game in play. "review {max(ended)}" is for one that has ended.'], True)
        return
    record, rules = finished_game(request, _latest(request) if number is None else number)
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


def _number_in(request: Request, arguments: str) -> int | None:
    if found := _NUMBER.fullmatch(arguments.strip() or request.channel or ""):  # "#7" is read as a channel
        request.channel = request.channel if arguments else None
        return int(found[1])
    if not _THE_LATEST.fullmatch(arguments.strip()):
        raise NotUnderstood('"review" takes a game\'s number, as in "review 7".', cures=["review", "results"])
    link = request.speaker.seat_link
    return link.record.id if link and request.number is None else request.number


def _own_games(request: Request) -> list[TableRecord]:
    referee, member = request.club.referee, request.member
    at_hand = [table.record for table in referee.tables.of(member) if table.record.has_begun]
    places = ["", *[room.name for room in request.speaker.rooms.values() if room.secret][:_MOST_ROOMS]]
    stored = [
        each for at in places for each in referee.storage.finished(_GAMES_SEARCHED, player=member.record, channel=at)
    ]
    own = [each for each in at_hand + stored if _may_see(request, each)]
    return [each for each in own if request.channel is None or request.same(each.channel, request.channel)]


def _latest(request: Request) -> int:
    """The sender's last finished game, or failing that one that can say why it has no review."""
    own = _own_games(request)
    if not own:
        raise Refusal('You have not finished a game yet. "review N" takes anyone\'s.', cures=["results", "start"])
    return max(own, key=lambda each: (each.result is not None, each.ended_at or 0, each.id)).id


def _may_see(request: Request, record: TableRecord) -> bool:
    link = request.speaker.seat_link
    if link:
        return link.record.id == record.id
    return not record.secret or request.club.referee.members.fold(record.channel) in request.speaker.rooms


def finished_game(request: Request, number: int) -> tuple[TableRecord, AnyRules]:
    referee = request.club.referee
    found = referee.tables.numbered(number) or referee.storage.table(number)
    if found is None or found.record.phase == "lapsed" or not _may_see(request, found.record):
        raise Refusal(f"There is no game {number} that you may see.", cures=["results"])
    record, rules = found.record, request.club.registry.find(found.record.game)
    if record.is_live:
        cause = f"Game {number} is not over, and looking into it would help its players. Ask again when it has ended."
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
    names, own = record.names_at(record.entries), own_seat(request, record)
    head = f"Game {record.id}, {record.title}: {wording.outcome(record)}"
    lines = packed(with_names(each, names) for each in (head, wording.luck(found, record), wording.course(found)))
    moves = [(f"{place}.", each) for place, each in enumerate(found.key_moves, 1)]
    moves += [("Also costly:", each) for each in found.costliest if each.seat == own]
    lines += [with_names(f"{mark} {wording.key_move(each)}", record.names_at(each.entry)) for mark, each in moves]
    closing = [wording.coverage(found)]
    if moves and own is not None and can_imagine(rules) and all(each.seat != own for _, each in moves):
        closing.append("I found no clear mistake of yours.")
    if moves and not practice.obstacle(record, rules):
        move = max((each for _, each in moves), key=lambda each: (each.seat == own, each.cost or 0))
        command = f"playon {record.id} {move.before.step}{'' if move.seat == own else f' {names[move.seat]}'}"
        closing.append(f'"{command}" tries {with_names(move.before.turn, names)} again, against computers.')
    if page := _page(request, record):
        closing.append(f"The chart{' and the secrets' * rules.has_secrets}: {page}")
    return [*lines, *packed(closing)]


def own_seat(request: Request, record: TableRecord) -> int | None:
    """A seat that was handed over keeps only its former holder's name. That will do, since anyone may take any."""
    member = request.member
    held = [n for n, each in enumerate(record.seats) if member.id == each.member or member.record == each.player]
    held += [each.seat for each in record.handovers if request.same(each.former_name, request.speaker.name)]
    return next(iter(held), None)
