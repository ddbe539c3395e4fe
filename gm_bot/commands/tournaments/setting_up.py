"""`tournament new`: reads its terms, and asks about any that could mean two things."""

import re
import secrets
import time
from datetime import datetime
from typing import cast
from zoneinfo import ZoneInfo

from gm_bot.api import Number, Refusal, Words, listed
from gm_bot.api._arguments import quoted
from gm_bot.commands import table_choice
from gm_bot.commands.club import opening
from gm_bot.commands.reply import suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.commands.tournaments import entering, finding
from gm_bot.commands.venue import page_of
from gm_bot.engine.match import AnyRules
from gm_bot.language.times import exact_form, moments_meant, spell_moment
from gm_bot.referee.seating import lobby
from gm_bot.referee.seating.defaults import with_defaults
from gm_bot.referee.tournaments import stages, wording
from gm_bot.referee.tournaments.records import (
    MOST_GAMES_IN_A_SEASON,
    MOST_LIVE_IN_A_CHANNEL,
    MOST_ROUNDS,
    OF_THE_GAME,
    OWN_OPTIONS,
    Format,
    Tournament,
)

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}")
_OPTION = re.compile(r"(?:^| )([\w.]+)=")
_FORMATS: dict[str, Format] = {"swiss": "swiss", "all": "all", "roundrobin": "all", "season": "season"}
_FURTHEST_SECONDS = 366 * 24 * 3600
_EXAMPLE = 'as in "tournament new cup {} rounds=3 at=friday 20:00"'


def new(request: Request, arguments: str) -> None:
    club, book = request.club, request.club.referee.tournaments
    head, *pairs = _OPTION.split(arguments)
    typed = {name.lower(): value.strip() for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
    name, game = _name_and_game(request, head.split())
    room = table_choice.room_meant(request)
    request.channel, games = room.name, club.settings.games_in(room.name)
    rules = opening.game_played_in(request, room, game)
    entering.require_known(request)
    _require_room(request, room, name)
    if stray := next((each for each in typed if each not in ("at", "until") and len(typed[each].split()) != 1), None):
        raise Refusal(f"{quoted(f'{stray}={typed[stray]}')} will not do: each option is NAME=VALUE, with no spaces.")
    form = _FORMATS.get(typed.get("format", "swiss").lower().replace("-", ""))
    if form is None:
        raise Refusal('The format is swiss, all (everyone meets) or season, as in "format=all".')
    own = {each.removeprefix(OF_THE_GAME): value for each, value in typed.items() if each not in OWN_OPTIONS}
    if form == "season" and (idle := (own.keys() - {"variant", "pace"}) | (typed.keys() & {"seats", "holidays"})):
        cause = f'A season makes no tables, so it has no "{min(idle)}".'
        raise Refusal(f'{cause} It can be kept to the games of one "variant" or "pace".')
    options = own if form == "season" else with_defaults(games, rules, own)
    trial = lobby.new_table(club.referee.tables, room.name, lobby.Terms(rules, games.pace, options)).record
    if lobby.split_options(rules, options)[1].bots:
        raise Refusal('Computers do not play in tournaments, so leave "bots" out.')
    draft = Tournament(
        id=book.next_id,
        name=name,
        channel=room.name,
        game=rules.name,
        title=rules.title,
        organiser=request.member.id,
        format=form,
        rounds=_rounds(typed, form),
        seats=_seats(typed, rules, options),
        pace=trial.pace,
        options=options if form == "season" else trial.chosen_options,
        holidays=_switch(typed, "holidays"),
        secret=room.secret,
        page_key=secrets.token_hex(12),
        zone=games.timezone,
        opened_at=time.time(),
        reminded_at=time.time(),
    )
    _set_times(draft, typed, f"tournament new {name} {rules.name}")
    _open(request, draft, rules, is_rounds_doubtful="rounds" in typed and "rounds" not in own)


def _name_and_game(request: Request, words: list[str]) -> tuple[str, str]:
    club, example = request.club, _EXAMPLE.format(request.games.default)
    for word in [each for each in words if club.rooms.is_channel_name(each) and each[0] in "#&"]:
        request.channel = words.pop(words.index(word))
    if len(words) != 2:
        raise Refusal(f"Give it a name of one word, then the game, then any options, {example}.")
    name, game = words
    if club.registry.meant_by(name) and not club.registry.meant_by(game):
        raise Refusal(f"Its name comes first and the game second, {example}.")
    if not _NAME.fullmatch(name):
        raise Refusal(f"{quoted(name)} will not do as a name. It has up to 24 letters, digits and hyphens, {example}.")
    return name, game


def _require_room(request: Request, room: Room, name: str) -> None:
    """Public ones are found by their name alone. A secret one's name is its channel's own business."""
    book = request.club.referee.tournaments
    here = book.live_in(room.name)
    for other in [*here, *(each for each in book.live if not (each.secret or room.secret))]:
        if other.name.lower() == name.lower():
            raise Refusal(
                f"A tournament called {other.name} is on already, so choose another name.", cures=["tournaments"]
            )
    if len(here) >= MOST_LIVE_IN_A_CHANNEL:
        cause = f"{room.name} has {len(here)} live tournaments, the most that it may. One must end or be cancelled."
        raise Refusal(cause, cures=["tournaments"])


def _number(typed: dict[str, str], name: str) -> int | None:
    return Number(low=1, high=10**6).read(Words(typed[name]))


def _rounds(typed: dict[str, str], form: Format) -> int | None:
    if "rounds" not in typed:
        return None
    if form == "all":
        raise Refusal(
            'With format=all there are as many rounds as it takes for everyone to meet, so leave "rounds" out.'
        )
    rounds, most = _number(typed, "rounds"), MOST_ROUNDS if form == "swiss" else MOST_GAMES_IN_A_SEASON
    if not (rounds and 1 <= rounds <= most):
        raise Refusal(f'"rounds" is a number from 1 to {most}, as in "rounds=3".')
    return rounds


def _seats(typed: dict[str, str], rules: AnyRules, options: dict[str, str]) -> int:
    sizes = stages.possible_sizes(rules, options)
    if not sizes:
        raise Refusal(f"{lobby.capacity(rules)}, so it cannot have a tournament.")
    if "seats" in typed and _number(typed, "seats") not in sizes:
        raise Refusal(f'A fair table of {rules.title} with those options has {listed(map(str, sizes), "or")} "seats".')
    return cast(int, _number(typed, "seats")) if "seats" in typed else stages.usual_size(sizes)


def _switch(typed: dict[str, str], name: str) -> bool:
    if (value := typed.get(name, "yes").lower()) not in lobby.YES_OR_NO:
        raise Refusal(f'"{name}" is yes or no, as in "{name}=no".')
    return lobby.YES_OR_NO[value]


def _set_times(draft: Tournament, typed: dict[str, str], command: str) -> None:
    zone, now = ZoneInfo(draft.zone), time.time()

    def moment(name: str, usual_hour: str = "") -> float | None:
        if name not in typed:
            return None
        moments, doubt = moments_meant(typed[name], zone, now, usual_hour)
        if moments[0] > now + _FURTHEST_SECONDS:
            raise Refusal(f"That is {spell_moment(moments[0], zone)}, and I plan only a year ahead.")
        if doubt:
            moments.sort(key=lambda each: datetime.fromtimestamp(each, zone).hour < 12)  # clubs meet in the evening
            wordings = (typed | {name: exact_form(each, zone)} for each in moments)
            first, *others = (" ".join([command, *map("=".join, each.items())]) for each in wordings)
            readings = listed((spell_moment(each, zone) for each in moments), "or")
            raise suggestion(first, f"{doubt} I read it as {readings}.", others=others)
        return moments[0]

    if typed.get("every", "week").lower() not in ("week", "weekly"):
        raise Refusal('A tournament can repeat only weekly, by "every=week".')
    if "every" in typed and not ("at" in typed or draft.format == "season"):
        raise Refusal('One that repeats needs a time, as in "at=friday 20:00 every=week".')
    if "until" in typed and (draft.format != "season" or "every" in typed):
        raise Refusal('"until" ends a season that does not repeat. The others end by themselves.')
    draft.at, draft.until = moment("at"), moment("until", "23:59")
    if draft.until and draft.until <= (draft.at or now):
        raise Refusal("That season would end before it began. Give a later time for it to end.")
    draft.weekly_from = (draft.at or now) if "every" in typed else None


def _open(request: Request, draft: Tournament, rules: AnyRules, is_rounds_doubtful: bool) -> None:
    club, notes = request.club, list[str]()
    if draft.format == "season" and not draft.at:
        stages.begin(draft)
    else:
        draft.news = [f"{wording.summary_of(draft)} {wording.way_in(draft)}".strip()]
    draft.news += filter(None, [page_of(club, draft)])
    if not draft.at and draft.state == "open":
        notes.append(f'"tournament start {draft.name}" begins it.')
    if draft.format != "season":
        notes.append("You are not in it until you join.")
        if is_rounds_doubtful and "rounds" in rules.options_type.model_fields:
            notes.append(f'The length of each game is another option, "{OF_THE_GAME}rounds".')
        if "house" in rules.variants and "variant" not in draft.options:
            notes.append("It has the standard rules; variant=house plays better.")
    entering.keep(request)
    club.referee.tournaments.save(draft)
    is_heard = finding.is_heard_by_sender(request, draft)
    said = [] if is_heard else [f"Tournament {draft.name} is set up: {wording.summary_of(draft)}"]
    page = [f"{draft.name} is set up: {wording.summary_of(draft)}"]
    request.answer([" ".join([*said, *notes])] if said or notes else [], is_personal=True, for_page=page)
    club.referee.director.attend_to(draft.id)
