"""Turns a question about the game into the command that answers it. None of those changes anything."""

import re
from collections.abc import Mapping

from gm_bot.api import Query
from gm_bot.language.english import ASKING, AUXILIARIES, COURTESIES, EVERYDAY, LIGHT_VERBS, words
from gm_bot.language.grammar import HOW_TO, is_question, opening
from gm_bot.language.one_order import Clause
from gm_bot.language.position import OWN, RELATED, Position
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_datum, is_seat, scanned, sense, slip_for

_SHOWING = words("show see view display list check look tell explain describe define remind")
_WANTING_TO_SEE = re.compile(rf"(?:{'|'.join(sorted(_SHOWING - {'tell', 'remind'}))}|tell me|remind me (?:what|how))\b")
_FRAME = ASKING | AUXILIARIES | _SHOWING | COURTESIES | words("? , i we you about mean means much many 's current")
# Each of these is tried in turn on the whole line.
_KINDS = [
    (re.compile(rf"\b(?:{pattern})\b"), command)
    for pattern, command in (
        ("should i|best|advice|advise|recommend|suggest|would you do|worth it|good (?:idea|deal|move|price)", "hint"),
        ("what (?:can|do) (?:i|we) do|what (?:now|next)|now what|(?:my|the) (?:options|choices|moves)", "moves"),
        ("where can i|what can i (?!get)|what do i (?:type|say|send)|(?:which|what) moves", "moves"),
        ("what (?:just )?happened|what did|did (?:that|it|my|i)|i miss|last move", "history"),
        ("whose|who is (?:next|up)|my (?:turn|go|move)$|(?:what|which) round|how long|(?:rounds|time) left", "status"),
        ("waiting (?:for|on)|going on|on offer|where (?:am i|are we)", "status"),
    )
]
_SUPPOSING = re.compile(r"\b(?:if|happens|(?:have|need) to|do (?:i|you|they) (?:get|lose|pay)|mean|cost|costs)\b")
_HOLDING = words(
    "have has got own owns left worth far much many doing winning ahead behind win score money cash gold points "
    "lead leading losing rich close"
)
_WHY_NOT = re.compile(r"(?:why|how come) (?:can not i|can i not|i can not|not|will not it let me) (.+)")


def question(position: Position, line: Line) -> Reading | None:
    is_asking = is_question(line) or _WANTING_TO_SEE.match(" ".join(opening(line)[1])) is not None
    command = _answering(position, tuple(word for word in line if word != "?")) if is_asking else None
    command = command or _named_alone(position, line)
    return Reading(command, True) if command else None


def look_up(line: Line, entries: Mapping[str, str]) -> str | None:
    """The name that the words hold best. Of two, the one whose entry speaks of the other is the subject."""
    said = {sense(word) for word in content(line) if word not in _FRAME} or set(line[-1:])

    def merit(name: str) -> tuple[float, int, int]:
        parts = set(map(sense, content(scanned(name)) or scanned(name)))
        named = sum(1 if part in said else 0.7 * any(_is_akin(part, word) for word in said) for part in parts)
        mentioned = len(said.intersection(map(sense, scanned(entries[name])))) if named else 0
        return named - (len(parts) - named) / 4 if named else 0, mentioned, -len(name)

    best = max(entries, key=merit, default=None)
    return best if best is not None and merit(best)[0] > 0 else None


def _is_akin(name: str, word: str) -> bool:
    """As "moving" is to "move", or to "moivng"."""
    root = re.sub("(?:ing|e)$", "", name)
    is_related = len(root) > 2 and root == re.sub("(?:ing|ed|e)$", "", word)
    return word not in EVERYDAY and (is_related or (len(word) > 4 and slip_for(word, [name]) == name))


def _answering(position: Position, line: Line) -> str | None:
    text, said = " ".join(line), set(line)
    if (found := _WHY_NOT.match(text)) and (order := _order_in(position, tuple(found[1].split()))):
        return f"why {order}"
    if "why" in said or text.startswith("how come"):
        if name := look_up(line, position.match.rules.explanations(position.view)):
            return f"why {name}"
        return _term(position, line) or "why"
    if found := HOW_TO.search(text):
        return _how_to(position, tuple(found[1].split()))
    if command := next((command for pattern, command in _KINDS if pattern.search(text)), None):
        return command
    plain = tuple(word for word in content(line) if word not in _FRAME)
    player = next((word for word in line if is_seat(word)), position.only_rival if "him" in said else "")
    is_defining = re.match(r"what (?:is|are|does) (?!my|the|on|at)", text) is not None and not player
    if not is_defining and (query := _query(position, plain) or _query(position, line[:1])):
        return query
    is_personal = player or said & {"i", "my", "we", "who", "him"}
    if (
        is_personal
        and (said & _HOLDING or ("my" in said and "can" not in said) or not plain[1:])
        and not _SUPPOSING.search(text)
    ):
        return _query(position, plain[-1:]) or f"status {player or ('me' if said & {'i', 'my'} else '')}".strip()
    data = [word for word in plain if is_datum(word) and not word.isdecimal()]
    return (_about(position, data[0]) if data else None) or _term(position, line) or _how_to(position, plain, "")


def _order_in(position: Position, clause: Line) -> str | None:
    reading = Clause(position, clause).exactly() or Clause(position, clause).refused()
    verbs = (word for _, commands, _ in position.verbs_opening(clause) for word in commands)
    return reading.command if reading else next(filter(position.is_refused, verbs), None)


def _how_to(position: Position, rest: Line, otherwise: str = "rules") -> str | None:
    nouns = content(rest[1:]) if rest[:1] and rest[0] in LIGHT_VERBS else ()  # "make a deal"
    for verb, commands, _ in (*position.verbs_opening(nouns), *position.verbs_opening(rest)):
        word = min(commands, key=commands.__getitem__)
        if commands[word] == OWN or (commands[word] < RELATED and verb not in LIGHT_VERBS):
            return f"help {word}"
    return _term(position, rest) or otherwise or None


def _term(position: Position, line: Line) -> str | None:
    name = look_up(line, position.terms)
    return name and f"info {name}"


def _about(position: Position, thing: str) -> str | None:
    commands = [f"{form.word} {thing}" for form in position.parser.commands if issubclass(form, Query)]
    query = next((command for command in commands if isinstance(position.parsed(command), Query)), None)
    return query or (f"info {thing}" if thing in position.terms else None)


def _query(position: Position, plain: Line) -> str | None:
    """One of the game's own queries that takes all these words."""
    for verb, commands, rest in position.verbs_opening(plain):
        named = (word for word, rank in commands.items() if rank < RELATED and verb not in LIGHT_VERBS)
        for command in (" ".join([word, *rest]) for word in named):
            if isinstance(position.parsed(command), Query):
                return command
    return None


def _named_alone(position: Position, line: Line) -> str | None:
    """Only the name of something to look at, as in "the map, please" or "e3 odds"."""
    plain = tuple(word for word in content(opening(line)[1]) if word not in _SHOWING and word not in ("?", ","))
    data = [word for word in plain if is_datum(word)]
    if len(plain) == 2 and len(data) == 1 and position.terms.keys() >= set(plain):
        return _about(position, data[0])
    return _query(position, plain)
