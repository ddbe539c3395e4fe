"""`stats`, `top` and `results`."""

from gm_bot.api import Words, counted, listed, packed
from gm_bot.api._text import mentioned
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club.help import game_in_mind
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.people.member import tagged
from gm_bot.referee.records import Standing, merit, shown_name

_GAMES_COMPARED = 100
_MOST_NAMESAKES = 4


@host_command(
    "stats [NICK]",
    "A player's results and ratings, and how you have done against them.",
    examples=("stats", "stats bob"),
    sayings=("rating",),
    cues=("my rating", "my stats"),
    by_link=True,
)
def stats(request: Request, arguments: str) -> None:
    names, storage = naming.nicks_in(request, arguments), request.club.referee.storage
    if len(names) > 1:
        raise NotUnderstood('"stats" takes one nick, as in "stats bob".')
    name = names[0].partition(".")[0] if names else request.speaker.name
    records = [each.record for each in naming.members_called(request, names[0])] if names else [request.member.record]
    lines = []
    for record in records[:_MOST_NAMESAKES]:
        shown = mentioned(tagged(name, record) if len(records) > 1 else name)
        for scope in _scopes(request):
            if own := storage.standings_of(scope, [record]):
                lines.append(f"{shown}{_where(scope)}: {' | '.join(_describe(request, each) for each in own)}.")
    if lines and len(records) == 1 and records != [request.member.record]:
        lines += _head_to_head(request, name, records[0])
    request.answer(lines or [f'{mentioned(name)} has not finished a game yet. "start" opens a table.'])


@host_command(
    "top [GAME|all]",
    "The best-rated players of a game, or over all games.",
    examples=("top", "top all"),
    sayings=("leaderboard", "ranking", "rankings", "standings", "ladder", "leaders", "high scores", "ratings"),
    cues=("leaderboard", "ranking", "who best"),
    by_link=True,
)
def top(request: Request, arguments: str) -> None:
    word = Words(arguments).peek()
    is_overall = word in ("all", "overall") and request.club.registry.find(word) is None
    rules = None if is_overall else request.club.registry.get(word) if word else game_in_mind(request)
    request.table, lines, where, storage = (
        None,
        [],
        f"at {rules.title}" if rules else "over all games",
        request.club.referee.storage,
    )
    for scope in _scopes(request):
        if leaders := storage.leaders(scope, rules.name, 10) if rules else storage.leaders_overall(scope, 10):
            places = (
                f"{place}. {mentioned(shown_name(each, leaders))} {each.rating} ({each.won}/{each.played} won)"
                for place, each in enumerate(leaders, 1)
            )
            lines.append(f"Best {where}{_where(scope)}: {', '.join(places)}.")
    request.answer(lines or [f"Nobody is rated {where} yet. A game is rated when only people play, and all take part."])


@host_command(
    "results",
    "The latest games in this channel.",
    sayings=("recent games", "last games"),
    cues=("who won",),
    by_link=True,
)
def results(request: Request, _arguments: str) -> None:
    channel = table_choice.room_meant(request)
    rows = []
    for record in request.club.referee.storage.finished(8, channel=channel.name):
        winners = result.winners if (result := record.outcome) else []
        names = [mentioned(seat.name) for seat in record.seats]
        rest = listed(name for number, name in enumerate(names) if number not in winners)
        won = (
            f"{listed(names[number] for number in winners)} {f'beat {rest}' if rest else 'drew'}"
            if winners
            else f"no winner ({rest})"
        )
        rows.append(f"{record.id}. {record.title}: {won}")
    request.answer(packed(rows, " | ") or [f'No game has ended in {channel.name} yet. "start" opens a table.'])


def _head_to_head(request: Request, name: str, rival_record: str) -> list[str]:
    """Over the asker's latest games: the public ones, and this channel's."""
    own, storage = request.member.record, request.club.referee.storage
    channels = ["", *[each.name for each in _channels(request) if each.secret][:1]]
    records = {
        each.id: each for channel in channels for each in storage.finished(_GAMES_COMPARED, player=own, channel=channel)
    }
    leads = []
    for record in records.values():
        seats = {seat.player: number for number, seat in enumerate(record.seats) if seat.spoke}
        rival, result = seats.get(rival_record), record.outcome
        if result and rival is not None and own in seats:
            mine, theirs = merit(result, seats[own]), merit(result, rival)
            leads.append((mine > theirs) - (mine < theirs))
    score = f"{leads.count(1)} ahead, {leads.count(-1)} behind, {leads.count(0)} level"
    return [f"{mentioned(request.speaker.name)} against {mentioned(name)}: {score}."] if leads else []


def _channels(request: Request) -> list[Room]:
    return [request.message.said_in] if request.message.said_in else list(request.speaker.rooms.values())


def _scopes(request: Request) -> list[str]:
    """The public results, and those of each secret channel that may be shown here."""
    return ["", *[channel.key for channel in _channels(request) if channel.secret][:3]]


def _where(scope: str) -> str:
    return f" in {scope}" if scope else ""


def _describe(request: Request, standing: Standing) -> str:
    rules = request.club.registry.find(standing.game)
    rating = f"rating {standing.rating} after {counted(standing.rated, 'rated game')}" if standing.rated else "unrated"
    return f"{rules.title if rules else standing.game} won {standing.won} of {standing.played}, {rating}"
