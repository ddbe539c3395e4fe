"""The pages about more than one game: the front page, rules, standings and players."""

from dataclasses import dataclass

from gm_bot.api import Move
from gm_bot.api._commands import help_of
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import describe_options
from gm_bot.engine.registry import seat_range
from gm_bot.referee.records import Standing, shown_name
from gm_bot.referee.results import spectating
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.web.site import Site
from gm_bot.web.templating import render

_PER_PAGE = 20
_STANDINGS_PER_PAGE = 100
_MOST_LIVE_SHOWN = 100
_CHART = (320, 90)


@dataclass(frozen=True)
class RatingChart:
    points: str
    low: int
    high: int


def index(site: Site, before: int | None, game: str, player: str) -> str:
    keys = _keys_of(site, player) if player else [""]
    found = [
        record
        for key in keys
        for record in site.reception.archive.finished(_PER_PAGE + 1, before, game=game, player=key)
    ]
    finished = sorted(found, key=lambda record: (record.ended_at, record.id), reverse=True)
    return render(
        "index.html",
        root=".",
        server=site.settings.irc.for_players,
        gives_links=site.settings.web.gives_secret_links,
        channels=site.chat.public_channels[:8],
        finished=finished[:_PER_PAGE],
        older=finished[_PER_PAGE - 1].id if len(finished) > _PER_PAGE else None,
        chosen_game=game,
        chosen_player=player,
        boards=[(rules, site.reception.archive.leaders("", rules.name, 5)) for rules in site.registry],
        **_live(site),
    )


def live_part(site: Site) -> str:
    return render("live_games.html", **_live(site))


def live_signature(site: Site) -> object:
    public = (table for table in site.reception.tables if not table.record.secret)
    return _public_tournaments(site), [
        (each.record.id, each.record.turn, each.record.phase, each.is_running, len(each.record.seats))
        for each in public
    ]


def rules_page(rules: AnyRules) -> str:
    commands = [
        (form.usage(), help_of(form), form.examples[:1], issubclass(form, Move) and form.secret)
        for form in rules.commands
    ]
    options = [each.split(": ", 1) for each in describe_options(rules)]
    return render(
        "rules.html", root="..", rules=rules, players=seat_range(rules, " to "), commands=commands, options=options
    )


def standings_page(site: Site, rules: AnyRules, skip: int) -> str:
    leaders = site.reception.archive.leaders("", rules.name, _STANDINGS_PER_PAGE + 1, skip)
    more = skip + _STANDINGS_PER_PAGE if len(leaders) > _STANDINGS_PER_PAGE else None
    return render("standings.html", root="..", rules=rules, leaders=leaders[:_STANDINGS_PER_PAGE], skip=skip, more=more)


def player_page(site: Site, name: str) -> str | None:
    keys, storage = _keys_of(site, name), site.reception.archive
    standings = storage.standings_of("", keys)
    if not standings:
        return None
    history = {key: storage.ratings_over_time(key, 500) for key in keys}
    rows = [
        (
            shown_name(each, standings),
            each,
            _title(site, each),
            _chart([r for game, _, r in history[each.player] if game == each.game]),
        )
        for each in standings
    ]
    games = [record for key in keys for record in storage.finished(_PER_PAGE, player=key)]
    games.sort(key=lambda record: record.ended_at or 0, reverse=True)
    return render("player.html", root="..", name=standings[0].name, rows=rows, finished=games[:_PER_PAGE], size=_CHART)


def _live(site: Site) -> dict[str, object]:
    public = [table for table in site.reception.tables if table.record.is_live and not table.record.secret]
    playing = [table for table in public if table.record.phase == "playing"][-_MOST_LIVE_SHOWN:]
    return {
        "nick": site.chat.nick,
        "tournaments": _public_tournaments(site),
        "live": [spectating.public_game(table) for table in playing],
        "open_tables": [table.record for table in public if table.record.phase == "open"][-_MOST_LIVE_SHOWN:],
    }


def _public_tournaments(site: Site) -> list[Tournament]:
    return [each for each in site.reception.tournaments.live if not each.secret]


def _keys_of(site: Site, name: str) -> list[str]:
    """The record of each member who has gone by that name."""
    return list({member.record: None for member in site.reception.members.called(name)})


def _title(site: Site, standing: Standing) -> str:
    rules = site.registry.find(standing.game)
    return rules.title if rules else standing.game


def _chart(ratings: list[int]) -> RatingChart | None:
    if len(ratings) < 2:
        return None
    (width, height), low, high = _CHART, min(ratings), max(ratings)
    points = (
        f"{4 + (width - 8) * at / (len(ratings) - 1):.1f},{4 + (height - 8) * (high - rating) / max(1, high - low):.1f}"
        for at, rating in enumerate(ratings)
    )
    return RatingChart(" ".join(points), low, high)
