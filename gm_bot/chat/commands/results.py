"""`stats` and `top`."""

from gm_bot.api import Refusal, counted
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.help import game_in_mind
from gm_bot.chat.commands.invitation import nicks_in
from gm_bot.chat.request import Request
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.records import Standing
from gm_bot.referee.results.ratings import player_key


@host_command("stats [NICK]", "A player's results and ratings.", examples=("stats", "stats bob"), sayings=("rating",))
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
    request.answer(lines or [f'{mentioned(name)} has not finished a game yet. "start" opens a table.'])


@host_command(
    "top [GAME]",
    "The best-rated players of a game.",
    sayings=("leaderboard", "ranking", "rankings", "standings", "ladder", "leaders", "high scores", "ratings"),
    cues=("leaderboard", "ranking"),
)
def top(request: Request, arguments: str) -> None:
    rules = request.registry.get(arguments.split()[0].strip(".?!")) if arguments.strip() else game_in_mind(request)
    request.table, lines = None, []
    for scope in _scopes(request):
        if leaders := request.storage.leaders(scope, rules.name, 10):
            places = (
                f"{place}. {_distinct_name(each, leaders)} {each.rating} ({each.won}/{each.played} won)"
                for place, each in enumerate(leaders, 1)
            )
            lines.append(f"Best at {rules.title}{_where(scope)}: {', '.join(places)}.")
    request.answer(
        lines or [f"Nobody is rated at {rules.title} yet. A game is rated when only people play, and all take part."]
    )


def _scopes(request: Request) -> list[str]:
    """The public results, and those of each secret channel that may be shown here."""
    channels = [request.said_in] if request.said_in else list(request.sender.channels.values())
    return ["", *[channel.key for channel in channels if channel.secret][:3]]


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
