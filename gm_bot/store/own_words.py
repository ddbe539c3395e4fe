"""Erases a name from what players wrote in their moves, such as a trade's note or the name of an invention.

Each letter becomes an x, so that the text keeps its length and the rules still take it.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, func, select, update

from gm_bot.engine.match import Action, Match
from gm_bot.engine.options import read_options
from gm_bot.engine.registry import Registry
from gm_bot.engine.trail import Trail
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.referee.results.audit import digest_of_steps
from gm_bot.store import access
from gm_bot.store.schema import games, journal, outbox

Edit = Callable[[str, str], str]  # of an argument's text, given the argument's name too


def _is_own_words(argument: str, text: str) -> bool:
    return argument in ("note", "name", "measure") or " " in text


def everywhere(db: Connection) -> Iterator[tuple[int, str]]:
    """Each text of a player's own, with its game."""
    arguments = func.json_extract(journal.c.entry, "$.action.arguments")
    query = select(journal.c.game_id, arguments).where(func.json_valid(journal.c.entry), arguments.is_not(None))
    for game_id, found in db.execute(query):
        yield from ((game_id, text) for argument, text in _texts(json.loads(found)) if _is_own_words(argument, text))


def erase(db: Connection, record: TableRecord, name: re.Pattern[str]) -> bool:
    """Returns whether the name has gone from all that players wrote."""
    of_game, this_game = journal.c.game_id == record.id, games.c.id == record.id
    rows = db.execute(select(journal.c.number, journal.c.entry).where(of_game).order_by(journal.c.number)).all()
    entries = [Entry.model_validate_json(text) for _, text in rows]
    typed = [entry.action for entry in entries if entry.action]
    as_it_was = _replayed(record, typed)
    edit, as_it_is = _widest_edit(record, typed, name, as_it_was)
    texts = {text for each in typed for argument, text in _texts(each.arguments) if edit(argument, text) != text}
    if quotations := sorted(filter(name.search, texts), key=len, reverse=True):
        quoted = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, quotations))})(?=(?:e?s)?\b|\W|$)")

        def unquoted(_argument: str, text: str) -> str:
            return quoted.sub(lambda found: _blotted(name, found[0]), text)

        for (number, _), entry in zip(rows, entries, strict=True):
            entry.action = entry.action and _edited(entry.action, edit)
            entry.lines = [(seat, unquoted("", line)) for seat, line in entry.lines]
            entry.view = _changed(entry.view, unquoted)
            entry.changes = [(path, _changed(value, unquoted)) for path, value in entry.changes]
            stored = entry.model_dump_json(exclude_defaults=True)
            db.execute(update(journal).where(of_game, journal.c.number == number).values(entry=stored))
        for line_id, text in db.execute(select(outbox.c.id, outbox.c.text).where(outbox.c.game_id == record.id)).all():
            db.execute(update(outbox).where(outbox.c.id == line_id).values(text=unquoted("", text)))
        state = db.scalar(select(games.c.state).where(this_game))
        if as_it_was and as_it_is and as_it_was.snapshot.state == state:
            state = as_it_is.snapshot.state
        elif state:
            state = json.dumps(_changed(json.loads(state), unquoted))
        db.execute(update(games).where(this_game).values(state=state))
        record.digest, record.erased = digest_of_steps(entries), record.erased or record.is_over
        access.save(db, record)
    left = (each for entry in entries if entry.action for each in _texts(entry.action.arguments))
    return not any(_is_own_words(argument, text) and name.search(text) for argument, text in left)


def _widest_edit(
    record: TableRecord, typed: list[Action], name: re.Pattern[str], as_it_was: Match | None
) -> tuple[Edit, Match | None]:
    """Later moves may call an invention by its name, but a nick may also be one of the game's own words."""
    texts = {each for action in typed for each in _texts(action.arguments)}
    coined = sorted(text.lower() for argument, text in texts if argument == "name" and name.search(text))

    def in_notes(argument: str, text: str) -> str:
        return _blotted(name, text) if argument == "note" else text

    def in_own_words(argument: str, text: str) -> str:
        return _blotted(name, text) if _is_own_words(argument, text) else text

    def anywhere(_argument: str, text: str) -> str:
        return _blotted(name, text)

    def in_short_forms_and_plurals_too(argument: str, text: str) -> str:
        whole = next(
            (each for each in coined if f"{each}es".startswith(text.lower()) or f"{each}s" == text.lower()), ""
        )
        if _is_own_words(argument, text) or not whole:
            return _blotted(name, text)
        return _blotted(name, whole)[: len(text)] + text[len(whole) :]

    if as_it_was is None:
        return in_own_words if record.is_over else in_notes, None
    for edit in (in_short_forms_and_plurals_too, anywhere, in_own_words, in_notes):
        match = _replayed(record, [_edited(action, edit) for action in typed])
        if match and match.result == as_it_was.result:
            return edit, match
    return in_notes, None


def _replayed(record: TableRecord, actions: list[Action]) -> Match | None:
    if (rules := Registry.installed().find(record.game)) is None:
        return None
    match = Match(rules, bytes.fromhex(record.seed))
    match.trail = Trail()
    try:
        match.begin(len(record.seats), read_options(rules.options_type, record.options))
        for action in actions:
            match.perform(action)
    except Exception:  # the rules have changed since, or cannot do without the name
        return None
    return match


def _edited(action: Action, edit: Edit) -> Action:
    return action.model_copy(update={"arguments": _changed(action.arguments, edit)})


def _blotted(name: re.Pattern[str], text: str) -> str:
    return name.sub(lambda found: "".join("X" if letter.isupper() else "x" for letter in found[0]), text)


def _texts(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, dict):
        yield from (each for inner, value in data.items() for each in _texts(value, inner))
    elif isinstance(data, list):
        yield from (each for value in data for each in _texts(value, key))


def _changed(data: Any, change: Edit, key: str = "") -> Any:
    if isinstance(data, dict):
        return {inner: _changed(value, change, inner) for inner, value in data.items()}
    if isinstance(data, list):
        return [_changed(value, change, key) for value in data]
    return change(key, data) if isinstance(data, str) else data
