"""What a line that came by HTTP gets back: the router's replies, worded for a program and for a page."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from gm_bot.commands.reply import Reply
from gm_bot.people.member import Member
from gm_bot.referee.events import Event, Kind, without_stale_advice
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.seat import previews

_STATUSES = {"stale": 409, "unsaved": 503}


class ForPage(BaseModel):
    """It tells nobody what to type, and leaves out what the log shows."""

    lines: list[str] = []
    label: str = ""  # for a button that sends `offers`
    preview: str = ""


class Answer(BaseModel):
    """It is stored, so a new field needs a default."""

    status: int = 200
    lines: list[str] = []
    moved: bool = False
    offers: str | None = None
    cures: list[str] = []
    asks: str | None = None  # the topic of the question that it leaves open
    game: int | None = None  # which the line changed, or was about
    link: str | None = None  # a private one that it gives
    error: str | None = None
    page: ForPage = ForPage()
    text_hash: str = ""  # of the line that it answers, which a request sent again must repeat

    def body(self) -> dict[str, Any]:
        return self.model_dump(exclude={"status", "text_hash", *(["error"] if self.error is None else [])})

    def with_note(self, note: str) -> "Answer":
        page = self.page.model_copy(update={"lines": [*self.page.lines, note]})
        return self.model_copy(update={"lines": [*self.lines, note], "page": page})


def answer_of(
    member: Member, told: Sequence[tuple[Table, list[Event], str]], replies: Sequence[Reply], table: Table | None
) -> Answer:
    """`told` has each change that the line made, with its events and its afterword."""
    about = [*(each.table for each in replies), *(each[0] for each in told)][::-1]
    answer, said = Answer(game=next((each.record.id for each in [*about, table] if each), None)), list[str]()
    for changed, events, afterword in told:
        for event in without_stale_advice(events):
            if event.seat in (None, changed.seat_of(member)) and event.kind in (Kind.NEWS, Kind.QUESTION):
                answer.lines.append(_plain(event.text, changed))
                answer.page.lines += [_plain(event.aside, changed)] if event.aside else []
        said += [_plain(afterword, changed)] if afterword else []
    answer.page.lines += said
    for reply in replies:
        at = reply.table or table
        offer = reply.question.yes if reply.question and reply.question.topic == "suggestion" else ""
        trouble = " ".join(filter(None, [reply.cause, offer and f'Did you mean "{offer}"?', reply.detail]))
        said += [_plain(line, at) for line in (*reply.lines, trouble) if line]
        for_page = (*(reply.lines if reply.for_page is None else reply.for_page), reply.cause)
        answer.page.lines += [_plain(line, at) for line in for_page if line]
        answer.cures = [_plain(cure, at) for cure in reply.cures]
        answer.link = reply.link or answer.link
        answer.asks = reply.question.topic if reply.question else None
        answer.offers, answer.page.label, answer.page.preview = None, "", ""
        if reply.question and reply.question.topic != "which" and reply.question.yes:
            label, preview = previews.described(at, at.seat_of(member) if at else None, reply.question.yes)
            answer.offers = _plain(reply.question.yes, at)
            answer.page.label, answer.page.preview = _plain(label, at), _plain(preview or reply.detail, at)
        if reply.trouble and not told:  # otherwise a part stood, and the last line says which did not
            answer.status, answer.error = _STATUSES.get(reply.trouble, 422), _plain(trouble, at)
    answer.lines += said
    answer.moved = bool(told) and not said
    return answer


def _plain(text: str, table: Table | None) -> str:
    return markup.plain(text, [seat.name for seat in table.record.seats] if table else [])
