"""`stats`, `top` and `results`."""

from gm_bot.api import Refusal, Words, counted, listed, packed
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.help import game_in_mind
from gm_bot.chat.commands.invitation import nicks_in
from gm_bot.chat.commands.lobby import channel_to_start_in
from gm_bot.chat.network import Channel
from gm_bot.chat.request import Request
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.records import Standing
from gm_bot.referee.results.ratings import as_counted, merit, player_key

_GAMES_COMPARED = 100


@host_command(
    "stats [NICK]",
    "A player's results and ratings, and how you have done against them.",
    examples=("stats", "stats bob"),
    sayings=("rating",),
    cues=("my rating", "my stats"),
)
def stats(request: Request, arguments: str) -> None:
    fold, names = request.network.fold, nicks_in(request, arguments)
    if len(names) > 1:
        raise Refusal('"stats" takes one nick, as in "stats bob".')
    name = names[0] if names else request.sender.nick
    person = request.network.person(name) if names else request.sender
    keys = [player_key(name, account, fold) for account in ([person.account] if person else [name, None])]
    lines = []
    for scope in _scopes(request):
        found = request.storage.standings_of(scope, keys)
        own = next((same for key in keys if (same := [each for each in found if each.player == key])), [])
        if own:
            lines.append(f"{mentioned(name)}{_where(scope)}: {' | '.join(_describe(request, each) for each in own)}.")
    if lines and person is not request.sender:
        lines += _head_to_head(request, name, keys)
    request.answer(lines or [f'{mentioned(name)} has not finished a game yet. "start" opens a table.'])


@host_command(
    "top [GAME|all]",
    "The best-rated players of a game, or over all games.",
    examples=("top", "top all"),
    sayings=("leaderboard", "ranking", "rankings", "standings", "ladder", "leaders", "high scores", "ratings"),
    cues=("leaderboard", "ranking", "who best"),
)
def top(request: Request, arguments: str) -> None:
    word = Words(arguments).peek()
    is_overall = word in ("all", "overall") and request.registry.find(word) is None
    rules = None if is_overall else request.registry.get(word) if word else game_in_mind(request)
    request.table, lines, where, storage = None, [], f"at {rules.title}" if rules else "over all games", request.storage
    for scope in _scopes(request):
        if leaders := storage.leaders(scope, rules.name, 10) if rules else storage.leaders_overall(scope, 10):
            places = (
                f"{place}. {_distinct_name(each, leaders)} {each.rating} ({each.won}/{each.played} won)"
                for place, each in enumerate(leaders, 1)
            )
            lines.append(f"Best {where}{_where(scope)}: {', '.join(places)}.")
    request.answer(lines or [f"Nobody is rated {where} yet. A game is rated when only people play, and all take part."])


@host_command("results", "The latest games in this channel.", sayings=("who won", "recent games", "last games"))
def results(request: Request, _arguments: str) -> None:
    channel, request.table = channel_to_start_in(request, prefer_idle=False), None
    rows = []
    for record in request.storage.finished(8, channel=channel.name):
        winners = record.result.winners if record.result else []
        names = [mentioned(seat.name) for seat in record.seats]
        rest = listed(name for number, name in enumerate(names) if number not in winners)
        won = (
            f"{listed(names[number] for number in winners)} {f'beat {rest}' if rest else 'drew'}"
            if winners
            else f"no winner ({rest})"
        )
        rows.append(f"{record.id}. {record.title}: {won}")
    request.answer(packed(rows, " | ") or [f'No game has ended in {channel.name} yet. "start" opens a table.'])


def _head_to_head(request: Request, name: str, keys: list[str]) -> list[str]:
    """Over the asker's latest games: the public ones, and this channel's."""
    sender, storage = request.sender, request.storage
    own = player_key(sender.nick, sender.account, request.network.fold)
    channels = ["", *[each.name for each in _channels(request) if each.secret][:1]]
    records = {
        each.id: each for channel in channels for each in storage.finished(_GAMES_COMPARED, player=own, channel=channel)
    }
    leads = []
    for record in records.values():
        seats = {seat.player: number for number, seat in enumerate(record.seats) if seat.spoke}
        rival = next((seats[key] for key in keys if key in seats and key != own), None)
        if record.result and rival is not None and own in seats:
            result = as_counted(record, record.result)
            mine, theirs = merit(result, seats[own]), merit(result, rival)
            leads.append((mine > theirs) - (mine < theirs))
    score = f"{leads.count(1)} ahead, {leads.count(-1)} behind, {leads.count(0)} level"
    return [f"{mentioned(sender.nick)} against {mentioned(name)}: {score}."] if leads else []


def _channels(request: Request) -> list[Channel]:
    return [request.said_in] if request.said_in else list(request.sender.channels.values())


def _scopes(request: Request) -> list[str]:
    """The public results, and those of each secret channel that may be shown here."""
    return ["", *[channel.key for channel in _channels(request) if channel.secret][:3]]


def _where(scope: str) -> str:
    return f" in {scope}" if scope else ""


def _describe(request: Request, standing: Standing) -> str:
    rules = request.registry.find(standing.game)
    rating = f"rating {standing.rating} after {counted(standing.rated, 'rated game')}" if standing.rated else "unrated"
    return f"{rules.title if rules else standing.game} won {standing.won} of {standing.played}, {rating}"


def _distinct_name(standing: Standing, among: list[Standing]) -> str:
    """Games played under a nick stay apart from an account's of the same name, since anyone may have used the nick."""
    has_twin = any(each.name.lower() == standing.name.lower() and each.player != standing.player for each in among)
    return mentioned(standing.name) + (" (no account)" if has_twin and not standing.is_account else "")
