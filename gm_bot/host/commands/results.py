"""`stats` and `top`."""

from gm_bot.api import Refusal, counted
from gm_bot.host.commands.help import game_in_mind
from gm_bot.host.commands.invitation import nicks_in
from gm_bot.host.ratings import player_key
from gm_bot.host.records import Standing
from gm_bot.host.request import Request


def stats(request: Request, arguments: str) -> None:
    club, fold = request.club, request.club.network.fold
    names = nicks_in(request, arguments)
    if len(names) > 1:
        raise Refusal('"stats" takes one nick, as in "stats bob".')
    name = names[0] if names else request.sender.nick
    person = club.network.person(name) if names else request.sender
    keys = (
        [player_key(name, person.account, fold)]
        if person
        else [player_key(name, name, fold), player_key(name, None, fold)]
    )
    shown, lines = club.outbox.quiet(name), []
    for circle in _circles(request):
        found = club.storage.standings_of(circle, keys)
        own = next((same for key in keys if (same := [each for each in found if each.player == key])), [])
        if own:
            lines.append(f"{shown}{_where(circle)}: {' | '.join(_describe(request, each) for each in own)}.")
    request.answer(lines or [f'{shown} has not finished a game yet. "start" opens a table.'])


def top(request: Request, arguments: str) -> None:
    club = request.club
    rules = club.registry.get(arguments.split()[0].strip(".?!")) if arguments.strip() else game_in_mind(request)
    lines = []
    for circle in _circles(request):
        if leaders := club.storage.leaders(circle, rules.name, 10):
            places = (
                f"{place}. {club.outbox.quiet(each.name)} {each.rating} ({each.won}/{each.played} won)"
                for place, each in enumerate(leaders, 1)
            )
            lines.append(f"Best at {rules.title}{_where(circle)}: {', '.join(places)}.")
    request.answer(
        lines or [f"Nobody is rated at {rules.title} yet. A game is rated when only people play, and all take part."]
    )


def _circles(request: Request) -> list[str]:
    """The public results, and those of each secret channel that may be shown here."""
    channels = [request.said_in] if request.said_in else list(request.sender.channels.values())
    return ["", *[channel.key for channel in channels if channel.secret][:3]]


def _where(circle: str) -> str:
    return f" in {circle}" if circle else ""


def _describe(request: Request, standing: Standing) -> str:
    rules = request.club.registry.find(standing.game)
    rating = f"rating {standing.rating} after {counted(standing.rated, 'rated game')}" if standing.rated else "unrated"
    return f"{rules.title if rules else standing.game} won {standing.won} of {standing.played}, {rating}"
