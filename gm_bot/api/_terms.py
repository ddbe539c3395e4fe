"""A term is defined once, and `rules`, `info`, tips and `why` all come from that."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Term:
    """One idea of a game, for `Rules.terms`."""

    name: str
    """In lower case."""
    text: str
    """What it is, in whole sentences that can stand alone. Take its figures from the rules' own constants."""
    _: KW_ONLY
    also: Sequence[str] = ()
    """Other names for it."""
    topic: str = ""
    """The `rules TOPIC` that it is part of. A topic is the texts of its terms, in their order."""
    how: str = ""
    """The commands that it takes. They follow the text in `rules` and `info`, but not in a tip, which a page shows."""
    now: Callable[[Any], str] | None = None
    """From a view, what `info` adds on how it stands in this game."""
    when: Callable[[Any, Any], object] | None = None
    """From a view and a prompt, whether it is worth telling a newcomer now, as a tip."""
    urgency: int = 0
    """One new tip is told at a prompt: the most urgent, and of those the first."""
    advice: str = ""
    """What the tip adds to the text."""
    why: Callable[[Any], str] | None = None
    """From a view, how its latest figure came about, or "" if there is none."""

    @property
    def definition(self) -> str:
        return f"{self.text} {self.how}".strip()


def topics_of(terms: Sequence[Term]) -> dict[str, str]:
    topics = dict.fromkeys(term.topic for term in terms if term.topic)
    return {topic: " ".join(term.definition for term in terms if term.topic == topic) for topic in topics}


def by_name(terms: Sequence[Term], words_for: Callable[[Term], str]) -> dict[str, str]:
    return {name: text for term in terms if (text := words_for(term).strip()) for name in (term.name, *term.also)}


def tips_due(terms: Sequence[Term], view: Any, prompt: Any) -> dict[str, str]:
    due = sorted((term for term in terms if term.when and term.when(view, prompt)), key=lambda term: -term.urgency)
    return {term.name: f"{term.text} {term.advice}".strip() for term in due}
