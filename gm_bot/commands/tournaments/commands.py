"""`tournament`, `tournaments` and `standings`."""

from collections.abc import Callable

from gm_bot.api import Refusal, bold, counted, listed, packed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.api._text import mentioned
from gm_bot.commands.club import moderating
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.tournaments import entering, finding, setting_up
from gm_bot.commands.venue import page_of
from gm_bot.referee.tournaments import scoring, stages, wording
from gm_bot.referee.tournaments.records import Tournament

_ROWS_TOLD = 24
_GAMES_TOLD = 8
_MOST_LINES = 6


@host_command(
    "tournament new NAME GAME [OPTION=VALUE ...] | join|leave|start|end|cancel NAME | remove NAME NICK",
    "Set up a tournament, which then runs itself, or take part in one. Its options are format=swiss|all|season, "
    'rounds=N, seats=N, at=WHEN, every=week, holidays=no, a season\'s until=WHEN, and those of "start". '
    '"end" finishes it after this round.',
    examples=("tournament join cup", "tournament start cup"),
    aliases=("tourney",),
)
def tournament(request: Request, arguments: str) -> None:
    """It is not marked as one that `acts`, since "until" or "maybe" is data here. Any word to spare is refused."""
    verb, _, rest = arguments.partition(" ")
    verb, rest = _SAME_VERBS.get(verb.lower(), verb.lower()), rest.strip()
    if not verb:
        tournaments.run(request, "")
    elif verb in ("status", "standings", "show", "info"):
        standings.run(request, rest)
    elif verb in _VERBS and (verb in ("new", "remove") or " " not in rest):
        _VERBS[verb](request, rest if verb == "new" else rest.rstrip(".!"))
    elif not rest and finding.called(request, verb):
        standings.run(request, verb)
    elif verb not in _VERBS and (meant := nearest(verb, _VERBS)):
        raise suggestion(f"tournament {meant} {rest}".strip())
    else:
        cause = f'After "tournament" comes {listed(_VERBS, "or")}, and then its name.'
        raise Refusal(cause, cures=["tournaments", "help tournament"])


@host_command(
    "tournaments",
    "List the tournaments that are on, and the latest to end.",
    cues=("tournament", "tournaments"),
    by_link=True,
)
def tournaments(request: Request, _arguments: str) -> None:
    found = finding.near(request, with_ended=True)
    has_several = len({each.channel for each in found}) > 1
    rows = [
        f"{bold(each.name)}{f' in {each.channel}' * has_several} ({wording.kind_of(each)}): {wording.stage_of(each)}. "
        f"{wording.timing_of(each)}".strip()
        for each in found
    ]
    if not rows:
        news = "No tournament is on."
        request.answer([f'{news} "tournament new cup {request.games.default}" sets one up.'], for_page=[news])
        return
    ways = next(filter(None, map(wording.way_in, found)), "") + f' "standings {found[0].name}" tells more.'
    request.answer(packed([*rows, ways.strip()])[-_MOST_LINES:], for_page=rows)


@host_command(
    "standings [NAME]",
    "A tournament's points, and the games of its round. " + scoring.HOW_IT_IS_SCORED,
    examples=("standings", "standings cup"),
    is_timely=lambda request: bool(finding.near(request)),
    by_link=True,
)
def standings(request: Request, arguments: str) -> None:
    name = arguments.strip(" .?!").removeprefix("of ").removeprefix("for ").removeprefix("in ")
    near = [] if name else finding.near(request, with_ended=True)
    if not (finding.called(request, name) if name else near):
        if name.lower() == "all" or request.club.registry.meant_by(name):
            request.club.commands.by_word["top"].run(request, name)
            return
        if not name or " " in name:
            raise NotUnderstood("")  # it may be about the game in hand, or the ratings
    if name or any(each.is_live for each in near):
        found = finding.the_one(request, "standings", name, lambda each: each.entry_of(request.member) is not None)
    else:
        found = near[0]
    last = request.club.referee.tournaments.numbered(found.previous) if found.previous and not found.round else None
    lines = _report(request, found)
    request.answer([*_report(request, last, "Last time, "), *lines] if last and last.round else lines)


def _report(request: Request, found: Tournament, opening: str = "") -> list[str]:
    head = f"{opening}{bold(found.name)} ({wording.kind_of(found)}): {wording.stage_of(found)}."
    rows, own = scoring.standings(found), found.entry_of(request.member)
    if found.round:
        told = [wording.row_of(found, row) for at, row in enumerate(rows) if at < _ROWS_TOLD or row.record == own]
    else:
        told = [mentioned(found.name_of(each)) for each in found.active[:_ROWS_TOLD]]
    more = [f"and {len(rows) - len(told)} more"] * (len(told) < len(rows))
    parts = [head, *packed([*told, *more], " | " if found.round else ", ")]
    parts[-1] += "." * bool(told)
    playing = [str(bout.game) for bout in found.current if bout.game and not bout.is_over]
    if playing and found.is_live:
        games = listed(playing) if len(playing) <= _GAMES_TOLD else f"{playing[0]} to {playing[-1]}"
        parts.append(f"In play: game{'s' * bool(playing[1:])} {games}.")
    terms = [wording.terms_of(found)] * (found.state == "open" or found.format == "season")
    return packed([*parts, *terms, wording.timing_of(found), page_of(request.club, found)])


def _start(request: Request, name: str) -> None:
    found, referee = _in_charge(request, "start", name, "open"), request.club.referee
    if found.state != "open":
        request.answer([f"{found.name} has begun already: {wording.stage_of(found)}."])
        return
    fewest = stages.fewest_players(found, request.club.registry.get(found.game))
    if len(found.active) < fewest:
        cause = f"{found.name} has {counted(len(found.active), 'player')}, and needs at least {fewest}."
        raise Refusal(cause, cures=[f"tournament join {found.name}"] * (found.entry_of(request.member) is None))
    stages.begin(draft := found.draft())
    referee.tournaments.save(draft)
    _tell_sender(request, draft, f"{draft.name} has begun.")


def _end(request: Request, name: str) -> None:
    draft = _in_charge(request, "end", name, "playing").draft()
    if draft.state == "open":
        raise Refusal(f"{draft.name} has not begun.", cures=[f"tournament cancel {draft.name}"])
    if draft.format == "season":
        stages.finish(draft)
        request.club.referee.director.end(draft)
        _tell_sender(request, draft, f"{draft.name} is over.")
        return
    draft.last_round = draft.round
    draft.news.append(f"{mentioned(request.speaker.name)} has made round {draft.round} the last.")
    request.club.referee.tournaments.save(draft)
    _tell_sender(request, draft, f"{draft.name} will end with round {draft.round}.")


def _cancel(request: Request, name: str) -> None:
    draft = _in_charge(request, "cancel", name).draft()
    draft.weekly_from = None
    stages.cancel(draft, f"{mentioned(request.speaker.name)} has called it off")
    request.club.referee.director.end(draft)
    _tell_sender(request, draft, f"{draft.name} is cancelled.")


def _remove(request: Request, arguments: str) -> None:
    if len(words := arguments.split()) != 2:
        raise Refusal('Name the tournament and the player, as in "tournament remove cup bob".')
    found = _in_charge(request, "remove", words[0], player=words[1])
    record = next((each for each in found.active if request.same(found.name_of(each), words[1])), None)
    if record is None:
        raise Refusal(f"Nobody called {quoted(words[1])} is in {found.name}.", cures=[f"standings {found.name}"])
    news = f"{found.name_of(record)} is withdrawn from {found.name} by {mentioned(request.speaker.name)}."
    moderating.announce(request, found.channel, news + entering.take_out(request, found, record, "withdrawn"))


def _in_charge(request: Request, verb: str, name: str, state: str = "", player: str = "") -> Tournament:
    def is_theirs(each: Tournament) -> bool:
        is_operator = any(request.same(each.channel, channel) for channel in moderating.operated(request))
        return each.organiser == request.member.id or request.is_from_admin or is_operator

    command = f"tournament {verb}"
    found = finding.the_one(request, command, name, lambda each: is_theirs(each) and state in ("", each.state), player)
    entering.require_live(found)
    if not is_theirs(found):
        organiser = request.club.referee.members.get(found.organiser)
        whose = f"{mentioned(organiser.name)}, who set it up" if organiser else "whoever set it up"
        proof = ' If that is you, send me "rejoin CODE".' * bool(
            organiser and request.same(organiser.name, request.speaker.name)
        )
        raise Refusal(f"Only {whose}, or an admin, can {verb} {player or found.name}.{proof}")
    if not name and verb != "start":
        raise suggestion(f"{command} {found.name}")  # it cannot be taken back, so it must be named
    return found


def _tell_sender(request: Request, changed: Tournament, news: str) -> None:
    request.club.referee.director.attend_to(changed.id)
    if not finding.is_heard_by_sender(request, changed):
        request.answer([news], is_personal=True)


_VERBS: dict[str, Callable[[Request, str], None]] = {
    "new": setting_up.new,
    "join": entering.join,
    "leave": entering.leave,
    "start": _start,
    "end": _end,
    "cancel": _cancel,
    "remove": _remove,
}
_SAME_VERBS = {"create": "new", "enter": "join", "withdraw": "leave", "begin": "start", "finish": "end", "list": ""}
