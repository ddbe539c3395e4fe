"""A finished game's review, as anyone who may see the game sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gm_bot.api import Move
from gm_bot.referee.records import Entry
from gm_bot.referee.results.spectating import LogLine, public_game
from gm_bot.referee.table import Table
from gm_bot.review import practice, wording
from gm_bot.review.desk import Reviews
from gm_bot.review.findings import Review
from gm_bot.web.review_chart import chart
from gm_bot.web.templating import render

_MOST_SECRETS = 1200
_MOST_ROWS = 40


@dataclass
class Turn:
    label: str
    step: int
    lines: list[LogLine] = field(default_factory=list)


class Secrets:
    """What each seat alone was told, turn by turn. It comes from the journal, so what is erased there is gone here."""

    def __init__(self, table: Table) -> None:
        self._record = table.record
        self._sealed = {form.__name__ for form in table.rules.commands if issubclass(form, Move) and form.secret}
        self._entries = self._lines = self._step = 0
        self.turns: list[Turn] = []
        self.is_cut_short = False

    def read(self, entries: Sequence[Entry]) -> bool:
        """Returns whether it wants more."""
        for entry in entries:
            self._step += entry.is_public and bool(self._step or entry.view)
            names = self._record.names_at(self._entries)
            lines = [LogLine(entry.at, text, names, True, seat) for seat, text in entry.lines if seat is not None]
            mover = entry.action.seat if entry.action and entry.action.name in self._sealed else None
            if mover is not None and mover not in dict(entry.lines):  # the last sealed order is read out with the rest
                lines.insert(0, LogLine(entry.at, entry.heard_by(None), names, True, mover))
            if entry.turn or (lines and not self.turns):
                self.turns.append(Turn(entry.turn or "The game", max(1, self._step)))
            # The move that opens a turn belongs to the one before, and so does the first that its player is told.
            is_closing = bool(entry.turn and entry.action and self.turns[1:])
            if is_closing and lines and entry.action and lines[0].heard_by == entry.action.seat:
                self.turns[-2].lines.append(lines.pop(0))
            if lines:
                self.turns[-1].lines += lines
            self._entries, self._lines = self._entries + 1, self._lines + len(lines)
        self.is_cut_short = self._lines > _MOST_SECRETS and self._entries < self._record.entries
        return bool(entries) and not self.is_cut_short


def with_review(table: Table, review: Review, secrets: Secrets) -> str:
    record = table.record
    firsts = list({each.turn: each for each in reversed(review.points[:-1])}.values())[::-1]
    return render(
        "review.html",
        root="..",
        game=public_game(table),
        record=record,
        names=record.names_at(record.entries),
        review=review,
        words=wording,
        chart=chart(review),
        rows=[*firsts[:: 1 + len(firsts) // _MOST_ROWS], *review.points[-1:]],
        secrets=secrets if table.rules.has_secrets else None,
        may_play_on=not practice.obstacle(record, table.rules),
    )


def without_review(table: Table, reviews: Reviews) -> str:
    """It orders one, if the game can have one and there is room."""
    record, rules = table.record, table.installed_rules
    order = reviews.order_for_a_page(record, rules) if record.result and rules else None
    return render(
        "review_awaited.html",
        root="..",
        game=public_game(table),
        is_installed=rules is not None,
        order=order,
        ahead=reviews.ahead_of(record) if order else 0,
        has_failed=reviews.has_just_failed(record),
    )
