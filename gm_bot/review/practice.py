"""Playing on against computers from a position of a finished game."""

import json
import secrets
from random import Random

from gm_bot.api import Refusal, bold, call
from gm_bot.api._rules import follows_from_the_state
from gm_bot.engine.match import Action, AnyRules, Match, seed_hash
from gm_bot.engine.options import read_options
from gm_bot.engine.search import can_imagine
from gm_bot.engine.trail import Trail
from gm_bot.referee import phases
from gm_bot.referee.change import Change, GameFault
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.records import TableRecord
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.storage import Archive


def obstacle(record: TableRecord, rules: AnyRules | None) -> str:
    """Why no position of that game can be played on, if none can."""
    if record.result is None:
        return f"Game {record.id} has not been played to its end."
    if rules is None or rules.revision != record.revision:
        return f"The rules of game {record.id} are no longer those that I play by, so I cannot set its positions up."
    if rules.has_secrets and not (can_imagine(rules) or follows_from_the_state(rules)):
        return f"I cannot deal the secrets of {rules.title} afresh, and anyone may have seen those of game {record.id}."
    return ""


def begin(change: Change, source: TableRecord, step: int, position: Match, seat: int, archive: Archive) -> None:
    """The seats are taken already. What that seat could not see is drawn again, since its player may know it now."""
    table, record, rules, seed = change.table, change.record, change.table.rules, secrets.token_bytes(32)
    match = Match(rules, seed)
    match.trail = Trail()
    try:
        match.begin(len(record.seats), read_options(rules.options_type, record.options))
        state = rules.imagine(position.view(seat), Random(seed)) if rules.has_secrets else position.state
        fields = json.loads(state.model_dump_json(include=set(rules.state_type.model_fields)))
    except Refusal:
        raise
    except Exception as error:
        raise GameFault from error
    phases.advance(record, "begin")
    record.title, record.practice_of, record.rated = f"{rules.title} (practice)", source.id, False
    record.seed, record.revision, record.starter, record.active_at = seed.hex(), rules.revision, seat, table.now()
    afresh = ", and what was hidden is dealt afresh" if rules.has_secrets else ""
    change.announce(
        f"{bold(f'{record.title}, game {record.id}')}: {', '.join(map(call, range(len(record.seats))))}. It goes on "
        f"from step {step} of game {source.id}. The dice are new{afresh}. It counts for no rating or standing."
    )
    change.events.append(Event(Kind.BEGAN, None, f"Dice hash {seed_hash(seed)[: lobby.SHORT_HASH]}."))
    record.seats[seat].prompts = 1  # or the first would come with an offer to begin again under other rules
    seats.greet(change, seat, archive)
    table.loaded_match, match.turn = match, ""  # so that the journal notes the turn in which it opens
    arguments = {"game": source.id, "step": step, "version": rules.state_version, "state": fields}
    change.perform(Action(kind="position", arguments=arguments))
    change.events += [Event(Kind.BOARD_ROW, seat, line) for line in rules.status(match.view(seat))]
