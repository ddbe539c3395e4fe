"""The steps of a tournament's life. Each changes a draft, and adds what its channel is to hear."""

import math
import secrets
import time
from random import Random
from zoneinfo import ZoneInfo

from gm_bot.api import listed
from gm_bot.api._text import mentioned
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.language.times import same_time_next_week
from gm_bot.referee.seating import lobby
from gm_bot.referee.tournaments import pairing, wording
from gm_bot.referee.tournaments.records import MOST_GAMES_IN_A_SEASON, Tournament
from gm_bot.referee.tournaments.scoring import standings

SEASON_SECONDS = 28 * 24 * 3600  # unless it is told when to end
BREAK_SECONDS = 15
_MOST_EMPTY_WEEKS = 4
_USUAL_SEATS = 3  # enough for auctions and bargains, and few enough for many tables
_FEWEST_ROUNDS = 3
_PLACES_TOLD = 8


def possible_sizes(rules: AnyRules, typed: dict[str, str]) -> list[int]:
    """Of table. One that the seats would decide is used only if the game has no other."""
    options = options_for(rules, lobby.split_options(rules, typed)[0])
    sizes = list(range(max(2, rules.min_players), rules.max_players + 1))
    return [size for size in sizes if not rules.unfairness(size, options)] or sizes


def usual_size(sizes: list[int]) -> int:
    return min(sizes, key=lambda size: abs(size - _USUAL_SEATS))


def fewest_players(tournament: Tournament, rules: AnyRules) -> int:
    return 0 if tournament.format == "season" else min(possible_sizes(rules, tournament.options))


def begin(draft: Tournament) -> None:
    draft.state, draft.began_at, draft.last_round = "playing", time.time(), draft.rounds
    players = draft.active
    draft.entrants = {each: draft.entrants[each] for each in players}
    if draft.format == "season":
        is_open_ended = not (draft.until or draft.rounds)
        draft.until = _next_start(draft) or (time.time() + SEASON_SECONDS if is_open_ended else draft.until)
        draft.news.append(f"The season has begun. {wording.terms_of(draft)} {wording.timing_of(draft)}")
    elif draft.format == "swiss" and not draft.rounds:
        enough_to_find_a_winner = max(_FEWEST_ROUNDS, math.ceil(math.log2(len(players))))
        draft.last_round = min(enough_to_find_a_winner, pairing.rounds_of_rota(len(players)))
    elif draft.format == "all" and draft.seats == 2:
        draft.rota = Random(draft.page_key).sample(players, len(players))
        draft.last_round = pairing.rounds_of_rota(len(players))


def is_over(tournament: Tournament, rules: AnyRules) -> bool:
    """Call it between rounds."""
    if tournament.format != "season":
        return not pairing.has_another_round(tournament, possible_sizes(rules, tournament.options))
    is_full = tournament.round >= (tournament.last_round or MOST_GAMES_IN_A_SEASON)
    return is_full or time.time() >= (tournament.until or math.inf)


def take_a_break(draft: Tournament) -> None:
    """So that a line which was meant for the last game is not played in the next."""
    draft.break_until = time.time() + BREAK_SECONDS
    draft.news.append(f"After round {draft.round}: {_leaders(draft)}. The next begins in {BREAK_SECONDS} s.")


def is_on_a_break(tournament: Tournament) -> bool:
    """If its end is further off than a whole break, the system clock has been set back."""
    now = time.time()
    return now < (tournament.break_until or 0) <= now + BREAK_SECONDS


def pair(draft: Tournament, rules: AnyRules) -> None:
    bouts = pairing.next_round(draft, possible_sizes(rules, draft.options))
    draft.round, draft.bouts, draft.break_until = draft.round + 1, draft.bouts + bouts, None
    seated = {each for bout in bouts for each in bout.players}
    notes = [f"{draft.name_of(bout.players[0])} has a bye" for bout in bouts if bout.is_bye]
    notes += [f"{draft.name_of(each)} rests" for each in draft.active if each not in seated]
    draft.news += [f"In round {draft.round}, {listed(notes)}."] if notes else []


def finish(draft: Tournament) -> None:
    draft.state, draft.ended_at = "finished", time.time()
    winners = wording.winners_of(draft, standings(draft))
    outcome = f"won by {listed(map(mentioned, winners))}. {_leaders(draft)}" if winners else "with no winner"
    draft.news.append(f"It is over, {outcome}.")


def cancel(draft: Tournament, why: str) -> None:
    draft.state, draft.ended_at = "cancelled", time.time()
    is_playing = any(bout.game and not bout.is_over for bout in draft.bouts)
    draft.news.append(f"It is cancelled, as {why}.{' Games in play go on.' * is_playing}")


def successor(ended: Tournament, number: int) -> Tournament | None:
    """Next week's, if it repeats. Those who were still in it are in that too."""
    empty_weeks = 0 if ended.games else ended.empty_weeks + 1
    if (at := _next_start(ended)) is None or empty_weeks >= _MOST_EMPTY_WEEKS:
        return None
    is_season = ended.format == "season"
    terms = ended.model_dump(
        exclude={"state", "began_at", "ended_at", "round", "last_round", "until", "rota", "entrants", "bouts", "news"}
    )
    fresh = {"id": number, "previous": ended.id, "page_key": secrets.token_hex(12), "opened_at": time.time()}
    times = {"at": at, "reminded_at": time.time(), "empty_weeks": empty_weeks, "break_until": None}
    draft = Tournament.model_validate(terms | fresh | times)
    draft.entrants = {} if is_season else {each: ended.entrants[each] for each in ended.active}
    if is_season and time.time() >= (ended.until or math.inf):
        draft.at = None
        begin(draft)
    else:
        ways = f' "tournament join {draft.name}" enters it, and "tournament leave {draft.name}" drops out.'
        draft.news = [f"The next is open. {wording.timing_of(draft)}{ways * (not is_season)}"]
    return draft


def _next_start(tournament: Tournament) -> float | None:
    if tournament.weekly_from is None:
        return None
    after = max(time.time(), tournament.at or 0)  # it may have been started early
    return same_time_next_week(tournament.weekly_from, ZoneInfo(tournament.zone), after)


def _leaders(tournament: Tournament) -> str:
    return " | ".join(wording.row_of(tournament, row) for row in standings(tournament)[:_PLACES_TOLD])
