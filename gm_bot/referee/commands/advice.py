"""`moves`, `hint`, `info` and `tips`, and the answers to questions."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from gm_bot.api import Blank, LegalMove, Move, Refusal, listed, packed, who
from gm_bot.api._arguments import quoted
from gm_bot.api._text import marked_seat
from gm_bot.engine.players import player_named
from gm_bot.engine.understanding.one_order import verbs_of
from gm_bot.engine.understanding.questions import is_about_the_rules, look_up
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DISSENT,
    NEGATIONS,
    THE_RIVAL,
    Token,
    switch_in,
    tokens_of,
)
from gm_bot.referee.commands import manual, reports
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play.awaited import waiting_for, why_stopped
from gm_bot.referee.play.moves import choices_for, interpret, plain_move
from gm_bot.referee.submission import Answer, Submission
from gm_bot.referee.table import Table

_MOST_LINES = 3
_MOST_OF_A_KIND = 8
_MOST_KINDS_OF_A_COMMAND = 3
_AIM_WORDS = frozenset({"win", "aim", "goal", "objective", "point", "end", "ends", "finish", "works", "work"})
_HAVING_WORDS = frozenset({"have", "has", "got", "own", "owns", "left"})


@host_command(
    "moves",
    "What you can do now.",
    sayings=("choices", "actions", "legal moves", "now what", "what now", "what next"),
    cues=("what can i", "where can i", "my options", "my choices", "possible", "available", "what type", "legal"),
    needs_seat=True,
    personal=True,
)
def moves(submission: Submission, _arguments: str) -> Answer:
    return Answer(_legal_moves(submission.table, submission.playing_seat), is_personal=True)


@host_command(
    "hint",
    'A good move, with its reason. In a rated game it needs "hints=yes" at the start.',
    sayings=("tip", "help me", "idk", "dunno"),
    cues=("should", "advice", "advise", "suggest", "suggestion", "recommend", "stuck", "best", "good move", "hints",
          "what do i do", "what to do", "any ideas", "no idea", "don't know", "dont know", "not sure", "would you",
          "hint", "anywhere", "whatever", "whichever", "you choose", "you pick", "don't understand", "confused",
          "worth it", "good deal", "good idea", "good price"),
    needs_seat=True,
    personal=True,
)  # fmt: skip
def hint(submission: Submission, _arguments: str) -> Answer:
    table, seat = submission.table, submission.playing_seat
    record, prompts = table.record, table.prompts_of(seat)
    player = player_named(table.rules, "cpu")
    if not prompts or player is None:
        return Answer(_legal_moves(table, seat), is_personal=True)
    if record.rated and not record.hints and not any(each.computer or each.guest for each in record.seats):
        first, *rest = _legal_moves(table, seat)
        return Answer([f'This game is rated, so I give no advice ("hints=yes" allows it). {first}', *rest], True)
    view = table.match.view(seat)
    position = (view.model_dump_json(), prompts[0])
    if table.advice.get(seat, (None,))[0] != position:  # asking again costs nothing, and gives the same
        command = player(view, prompts[0], Random())
        move = table.parser(seat).parse(command)
        table.advice[seat] = (
            position,
            command,
            table.rules.reason(view, prompts[0], move) if isinstance(move, Move) else "",
        )
    _, command, reason = table.advice[seat]
    return Answer([f'I would send "{command}". {reason}'.strip()], is_personal=True, offers=command)


@host_command("info THING", "What a thing in the game is. You can also just ask.", examples=("info rules",))
def info(submission: Submission, arguments: str) -> Answer:
    table = submission.table
    tokens = tokens_of(arguments, table.parser(None).names, table.fold)
    if not tokens:
        return reports.status.run(submission, "")
    if answer := _about_a_player(submission, tokens) or _about_a_thing(submission, tokens):
        return answer
    names = list(table.rules.glossary(table.match.view(submission.viewer))) or list(table.rules.topics)
    examples = listed((f'"info {name}"' for name in names[:3]), "or") or '"rules"'
    raise Refusal(f"{table.record.title} has nothing called {quoted(arguments.strip())}. Try {examples}.")


@host_command(
    "tips on|off",
    "Be taught the game one idea at a time. It is on in your first game against computers.",
    examples=("tips on", "tips off"),
    aliases=("tutorial",),
    cues=("tips", "tutorial"),
    needs_seat=True,
    personal=True,
)
def tips(submission: Submission, arguments: str) -> Answer:
    word = switch_in(tokens_of(arguments))
    if not word:
        raise Refusal('Send "tips on" or "tips off".')
    with submission.change(taking_part=False) as change:
        seat = change.record.seats[submission.playing_seat]
        seat.tips = word == "on"
        change.tell(submission.playing_seat, "Tips will come with your prompts." if seat.tips else "No more tips.")
    return Answer()


def explain(submission: Submission, tokens: Sequence[Token]) -> Answer | None:
    """The answer to a "why", from the asker's own view."""
    table, sender = submission.table, submission.sender
    viewer = sender.seat if sender.may_hear_secrets else None
    explanations = table.rules.explanations(table.match.view(viewer))
    text = look_up(tokens, explanations)
    is_about_the_past = len(tokens) <= 3 or any(token.word in ("did", "was", "got") for token in tokens)
    if text is None and is_about_the_past and explanations:  # with no subject, it is about what happened last
        text = next(iter(explanations.values()))
    return Answer([text], is_personal=viewer is not None) if text else None


def why_not(submission: Submission, tokens: Sequence[Token]) -> Answer | None:
    """The answer to "why can't I ...": what the rules would say to that move."""
    table, seat = submission.table, submission.sender.seat
    words = [token.word for token in tokens]
    if seat is None or not table.is_playing(seat) or "i" not in words or NEGATIONS.isdisjoint(t.sense for t in tokens):
        return None
    wanted = [each.typed for each in tokens[words.index("i") + 1 :] if each.sense not in NEGATIONS]
    reading = interpret(table, seat, " ".join(wanted))
    move = plain_move(table, seat, reading.command) if reading and reading.is_certain else None
    refusal = move and table.match.refusal_of(seat, move)
    return Answer([str(refusal)], is_personal=True) if refusal else None


def answer_question(submission: Submission, tokens: Sequence[Token]) -> Answer | None:
    words, seat = {token.word for token in tokens}, submission.sender.seat
    if is_about_the_rules(tokens) and (answer := _about_a_thing(submission, tokens)):
        return answer
    if words & (THE_RIVAL | {"he", "she"}) and words & _HAVING_WORDS and seat is not None:
        rivals = [number for number in range(len(submission.table.record.seats)) if number != seat]
        return reports.status.run(submission, who(rivals[0]) if len(rivals) == 1 else "")
    if words & {"i", "we"} and words & _HAVING_WORDS and not words & {"to", "why"}:
        viewer = submission.viewer
        return reports.status.run(submission, who(viewer) if viewer is not None and "own" in words else "")
    return _about_a_player(submission, tokens) or _about_a_thing(submission, tokens)


def _about_a_player(submission: Submission, tokens: Sequence[Token]) -> Answer | None:
    name = next((token.word for token in tokens if marked_seat(token.word) is not None), None)
    return None if name is None else reports.status.run(submission, name)


def _about_a_thing(submission: Submission, tokens: Sequence[Token]) -> Answer | None:
    table, viewer = submission.table, submission.viewer
    rules, words = table.rules, [token.word for token in tokens]
    verbs = verbs_of(tuple(rules.commands))
    named = {word for each in words for word in verbs.get(each, ())[:1] if each not in ASSENT | DISSENT}
    forms = [form for form in rules.commands if form.word in named]
    commands = [manual.form_entry(form, table, submission.sender.seat, viewer) for form in forms]
    if words[0] == "why":
        commands = []  # how to type a command is no reason
    asks_how_to = words[0] == "how" and words[1:2] != ["much"]
    if commands and asks_how_to and any(issubclass(form, Move) for form in forms):
        return Answer(packed(commands, " | ")[:_MOST_LINES])
    if text := look_up(tokens, {**rules.topics, **rules.glossary(table.match.view(viewer))}):
        return Answer([text])
    if _AIM_WORDS.intersection(words) or {"rules", "play"}.intersection(words):
        return Answer(manual.introduction(rules, is_on=True))
    return Answer(packed(commands, " | ")[:_MOST_LINES]) if commands else None


def _legal_moves(table: Table, seat: int) -> list[str]:
    prompts = table.prompts_of(seat)
    if table.record.phase == "open":
        return ['The game has not begun. "start" begins it.']
    if not prompts:
        return [f"Nothing is awaited from you. {why_stopped(table) or waiting_for(table)}"]
    choices = choices_for(table, seat)
    kinds: dict[str, list[LegalMove]] = {}
    for choice in choices:
        stands_alone = choice.blanks or " " not in choice.command
        kind = choice.command if stands_alone else choice.command.rpartition(" ")[0] + " "
        kinds.setdefault(kind + (choice.preview if choice.ends_game else ""), []).append(choice)
    items = _listed(list(kinds.values())) or [
        *dict.fromkeys(f'"{form.usage()}"' for prompt in prompts for form in prompt.moves)
    ]
    lines = packed([f"You can send {items[0]}", *items[1:]], " | ")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1] += ' | and more: "help" lists the commands.'
    return lines[:_MOST_LINES]


def _listed(kinds: list[list[LegalMove]]) -> list[str]:
    """In a long list, no command's many forms may crowd out the others."""
    items, seen = [], Counter[str]()
    for kind in kinds:
        word = kind[0].command.partition(" ")[0]
        seen[word] += 1
        if seen[word] <= _MOST_KINDS_OF_A_COMMAND or len(kinds) <= _MOST_OF_A_KIND:
            items.append(_spelt(kind) + (f" (careful: {kind[0].preview.rstrip('.')})" if kind[0].ends_game else ""))
    cut = [f'"help {word}"' for word, count in seen.items() if count > _MOST_KINDS_OF_A_COMMAND]
    return items + [f"more forms: {listed(cut)}"] * (len(items) < len(kinds))


def _spelt(kind: list[LegalMove]) -> str:
    first, *others = kind
    if len(first.blanks) == 1 and first.blanks[0].low is not None:
        return f'"{first.command}" ({_range_of(first.blanks[0])})'
    if first.blanks:
        return f'"{first.command}" or the like'
    endings = [each.command.rpartition(" ")[2] for each in others[:_MOST_OF_A_KIND]]
    more = ["..."] if len(others) > _MOST_OF_A_KIND else []
    return f'"{first.command}"' + (f" (or {', '.join(endings + more)})" if others else "")


def _range_of(blank: Blank) -> str:
    return f"{blank.low} only" if blank.low == blank.high else f"{blank.low} to {blank.high}"
