"""Runs a line that came by HTTP, for any speaker. A request that is sent again gets its first answer."""

import re
import time
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web

from gm_bot.commands.router import MOST_COMMANDS, joins_too_many
from gm_bot.commands.speaker import Message, Speaker
from gm_bot.engine.typing_noise import clean
from gm_bot.people import codes
from gm_bot.people.hashing import hashed
from gm_bot.referee.change import Change
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.storage import Asked, StorageError, StoredAnswer
from gm_bot.referee.table import Table
from gm_bot.web.bodies import error
from gm_bot.web.front_end import Receipt
from gm_bot.web.seat.answers import Answer, answer_of
from gm_bot.web.site import Site

_LONGEST_COMMAND, _LONGEST_REQUEST = 600, 200
_MOST_IN_MEMORY = 200
_TOKEN = re.compile(r"\w{32}")
_CUT_SHORT = "That much stood. The bot stopped before it could tell whether the rest of the line did."
_REUSED = 'That "request" was used for another command, so this one was not counted. Send it with a new one.'
_NOT_KEPT = "That was answered, but with a secret, which is never stored. If it did not reach you, ask afresh."


class Commands:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._limit = RateLimit(site.settings.irc.commands_per_minute, 60)
        self._unstored: dict[Asked, Answer] = {}  # those that hold a secret, or that the database would not take

    def answer(self, speaker: Speaker, body: dict[str, Any], table: Table | None = None) -> web.Response:
        """With a table, the line is for that one."""
        text, prompt, channel, request = text_in(body), body.get("prompt"), body.get("channel"), _request_in(body)
        asked = None if request is None else Asked(speaker.member.id, table.record.id if table else 0, request)
        answer = self._first_answer(asked) if asked else None
        if answer is not None and answer.text_hash != _hash_of(text):
            raise error(web.HTTPUnprocessableEntity, _REUSED)
        if answer is None:
            self.require_room(speaker, table)
            message = Message(text, prompt=None if prompt is None else str(prompt)[:40])
            if table is None:
                message.channel = clean(channel)[:_LONGEST_REQUEST] or None if isinstance(channel, str) else None
            elif not speaker.seat_link:
                message.table = table.record.id
            if not speaker.seat_link and self._site.router.is_banned(speaker, message):
                raise error(web.HTTPForbidden, "An admin has banned you.")
            answer = self._run(speaker, message, table, asked)
        return web.json_response(answer.body(), status=answer.status)

    def require_room(self, speaker: Speaker, table: Table | None) -> None:
        if not self._limit.allow((speaker.member.id, table and table.record.id)):
            limit = self._site.settings.irc.commands_per_minute
            raise error(web.HTTPTooManyRequests, f"I take {limit} commands a minute from you. Wait, then try again.")

    def _first_answer(self, asked: Asked) -> Answer | None:
        if asked in self._unstored:
            return self._unstored[asked]
        try:
            stored = self._site.reception.archive.answer(asked)
        except StorageError:
            raise error(web.HTTPServiceUnavailable, "My database is unavailable just now. Try again.") from None
        return None if stored is None else Answer.model_validate_json(stored)

    def _run(self, speaker: Speaker, message: Message, table: Table | None, asked: Asked | None) -> Answer:
        receipt = message.origin = Receipt()
        saved: list[str] = []
        mark = {"text_hash": _hash_of(message.text)}

        def save_with(change: Change) -> None:
            assert asked is not None
            so_far = answer_of(speaker.member, [*receipt.told, Receipt.of(change)], [], table).model_copy(update=mark)
            text = (so_far.with_note(_CUT_SHORT) if ";" in message.text else so_far).model_dump_json()
            change.answers.append(StoredAnswer(asked, change.record.id, time.time(), text))
            change.on_saved.append(partial(saved.append, text))

        receipt.before_saving = save_with if asked else None
        replies = self._site.router.run(speaker, message)
        answer = answer_of(speaker.member, receipt.told, replies, table).model_copy(update=mark)
        if asked is None or answer.status == web.HTTPServiceUnavailable.status_code:
            return answer
        is_secret = any(
            reply.is_secret or any(map(self._holds_a_key, (*reply.lines, reply.cause))) for reply in replies
        )
        kept = answer
        if is_secret:
            kept = answer_of(speaker.member, receipt.told, [], table).with_note(_NOT_KEPT).model_copy(update=mark)
        is_stored = saved[-1:] == [text := kept.model_dump_json()]
        if not is_stored:  # the line changed no table, or said more after its last change
            with suppress(StorageError):
                self._site.reception.remember(StoredAnswer(asked, answer.game, time.time(), text))
                is_stored = True
        if is_secret or not is_stored:
            self._unstored[asked] = answer
            if len(self._unstored) > _MOST_IN_MEMORY:
                del self._unstored[next(iter(self._unstored))]
        return answer

    def _holds_a_key(self, line: str) -> bool:
        shown = codes.hashes_of_codes_shown(line.lower())
        return bool(_TOKEN.search(line)) or any(map(self._site.reception.members.with_code, shown))


def text_in(body: dict[str, Any]) -> str:
    text = body.get("text")
    if not isinstance(text, str) or not clean(text).strip("; ") or isinstance(body.get("prompt"), list | dict):
        raise error(
            web.HTTPBadRequest, 'Send {"text": COMMAND, "prompt": ID}, with the id of the prompt that it answers.'
        )
    if len(text) > _LONGEST_COMMAND or joins_too_many(text):
        raise error(web.HTTPBadRequest, f"A command may have {_LONGEST_COMMAND} characters, and join {MOST_COMMANDS}.")
    return clean(text).lstrip("!")


def _request_in(body: dict[str, Any]) -> str | None:
    request = body.get("request")
    if request is None or request == "":
        return None
    if isinstance(request, bool | list | dict) or len(str(request)) > _LONGEST_REQUEST:
        raise error(web.HTTPBadRequest, f'"request" is a text of at most {_LONGEST_REQUEST} characters.')
    return _hash_of(request)


def _hash_of(sent: object) -> str:
    """What is stored then has one size, and holds nothing of the sender's."""
    return hashed(ascii(sent))[:32]
