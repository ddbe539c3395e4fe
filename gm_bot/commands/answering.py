"""`yes`, `no` and `vote`: what an answer is for. It is for the open question, and otherwise nothing is guessed."""

import re

from gm_bot.api import Refusal, Words
from gm_bot.api._text import fill_names
from gm_bot.commands import own_words, table_choice
from gm_bot.commands.declaration import host_command, table_command
from gm_bot.commands.open_question import about_the_vote
from gm_bot.commands.reply import Asking, NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.engine.parser import split_head
from gm_bot.language import answer_in
from gm_bot.people.question import Question
from gm_bot.referee.play.awaited import questions_for, waiting_for
from gm_bot.referee.seating import votes
from gm_bot.referee.table import Table

_ONLY_ANSWERS = frozenset({"yes", "y", "no", "n"})  # a game may have these words, but they say no more than that


@host_command("yes", "Agree to the last thing put to you, by me, a vote or a game.", personal=True, by_link=True)
def yes(request: Request, _arguments: str) -> None:
    raise _nothing_asked(request)


@host_command("no", "Say no to the last thing put to you.", personal=True, by_link=True)
def no(request: Request, _arguments: str) -> None:
    raise _nothing_asked(request)


@table_command(
    "vote yes|no [PROPOSAL]",
    "Answer a vote, whatever has been put to you since.",
    examples=("vote no", "vote yes pause"),
    fits=lambda request, table: bool(votes.awaiting(table, table.seat_of(request.member))),
    acts=True,
)
def vote(request: Request, table: Table, arguments: str) -> None:
    seat, words = request.seat_at(table), Words(arguments)
    answer, record = answer_in(words.take()), table.record
    if answer is None:
        raise NotUnderstood("A vote is yes or no.", cures=["vote yes", "vote no"])
    named = _spelt(table, words.rest())
    keys = [key for key in votes.awaiting(table, seat) if _spelt(table, record.votes[key].command).startswith(named)]
    if len(keys) != 1:
        cures = [f"vote {answer} {record.votes[key].command}" for key in keys]
        raise Refusal("Several votes await you." if keys else "No such vote awaits you.", cures=cures)
    if answer == "yes":
        request.number, (word, rest) = record.id, split_head(record.votes[keys[0]].command)
        request.club.commands.by_word[word].run(request, rest)
    else:
        with request.change(table) as change:
            request.take_part(change)
            votes.oppose(change, seat, keys[0])


def command_meant(request: Request, text: str) -> str | None:
    """The command that the text stands for, if it is an answer. It is empty if nothing more is to be done."""
    club, asked = request.club, request.asked
    table = club.referee.tables.numbered(asked.table) if asked and asked.table is not None else None
    if asked and asked.topic != "which" and not _is_about(request, asked, table):
        asked = None
    stands = asked is not None and asked.topic != "prompt" and club.questions.stands(request.member, asked)
    if asked and stands and asked.topic == "which":
        if place := _place_chosen(request, asked, text):
            return table_choice.without_place(request, f"{place} {asked.yes}")
    elif asked and asked.yes and _spelt(table, text) == _spelt(table, asked.yes):
        if stands and asked.topic != "vote":
            return _agreed(request, asked)
        _take_as_a_command(request, asked, table)
    answer = answer_in(text)
    if answer is None or _is_spelt_out(request, text) or (asked is None and own_words.is_for_the_host(request, text)):
        return None
    if asked is None or asked.topic == "which" or not club.questions.stands(request.member, asked):
        return _with_no_question(request, text, answer, is_in_doubt=asked is not None)
    is_own_doing = table in request.turns
    if table and asked.displaces and not (is_own_doing or request.message.could_have_seen(table, asked.key)):
        club.questions.put(request.member, asked, table)
        raise Refusal("That crossed with a newer question, so it was not counted. Read that, and then answer.")
    if table and asked.topic == "prompt":
        if reading := own_words.answer_at(request, table, text):
            request.number = table.record.id
            return own_words.as_read(request, table, reading, text)
        return _with_no_question(request, text, answer, is_in_doubt=len(table_choice.own(request)) > 1)
    if answer == "yes":
        return _agreed(request, asked)
    request.number, request.table = asked.table, table
    if not asked.no:
        request.answer(["Nothing was done."], is_personal=True)
    return asked.no


def about_the_prompt(table: Table, seat: int | None) -> Question | None:
    """For a reply that puts a seat's prompts again."""
    return next((Question(topic="prompt", key=key) for key, each in table.prompts.items() if each.seat == seat), None)


def _is_about(request: Request, asked: Question, table: Table | None) -> bool:
    """A line that names another place, or comes from another table's page, is no answer to it."""
    if link := request.speaker.seat_link:
        return table is link
    if request.number is not None:
        return asked.table == request.number
    channel = table.record.channel if table else asked.channel
    return channel is None or request.channel_name is None or request.same(channel, request.channel_name)


def _agreed(request: Request, asked: Question) -> str:
    request.number, request.channel = asked.table, asked.channel or request.channel
    request.is_confirmed = asked.topic == "confirmation"
    return asked.yes


def _take_as_a_command(request: Request, asked: Question, table: Table | None) -> None:
    """The text spells out what `yes` would have done, but no longer says at which table."""
    if asked.table is not None and not (asked.has_ended or (table and table.record.is_live)):
        raise Refusal(f"Game {asked.table} is over, so nothing was done.")  # or it would go to another of theirs
    if asked.topic == "confirmation" and (table is None or table_choice.own(request) == [table]):
        request.is_confirmed = request.club.questions.is_unchanged(request.member, asked)


def _spelt(table: Table | None, command: str) -> str:
    return " ".join((fill_names(command, table.record.name_of) if table else command).lower().split())


def _is_spelt_out(request: Request, text: str) -> bool:
    word = split_head(text)[0]
    tables = [table for table in table_choice.own(request) if table.knows(word)]
    return word not in _ONLY_ANSWERS and any(table.parser(None).understands(text) for table in tables)


def _place_chosen(request: Request, asked: Question, text: str) -> str | None:
    """By its number, its channel or its game's name."""
    word = re.sub(r"^(?:the |in |for |game |table )*|[.!\]\[]", "", text.strip().lower())
    if request.number is not None:  # "game 2" alone has become "status" at that table
        return f"game {request.number}" if f"game {request.number}" in asked.places and _is_bare(request) else None
    if request.channel:
        return next((each for each in asked.places if request.same(each, request.channel) and _is_bare(request)), None)
    named = request.club.registry.meant_by(word)
    tables = {f"game {table.record.id}": table for table in table_choice.in_sight(request)}
    fitting = [
        place
        for place in asked.places
        if request.same(place.removeprefix("game ").lstrip("#"), word.lstrip("#"))
        or (named and place in tables and tables[place].record.game == named.name)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_bare(request: Request) -> bool:
    return request.line == "status" and "status" not in request.message.text.lower()


def _with_no_question(request: Request, text: str, answer: str, is_in_doubt: bool) -> str:
    """Whatever still awaits an answer is put again, unless it is a game's and the only thing that could be meant."""
    member, tables = request.member, table_choice.own(request)
    voting = [(table, key) for table in tables for key in votes.awaiting(table, table.seat_of(member))]
    readings = {table: reading for table in tables if (reading := own_words.answer_at(request, table, text))}
    cause = "That answers no open question, so nothing was done."
    if len(voting) + len(readings) > 1:
        cures = [f"game {table.record.id} vote {answer} {table.record.votes[key].command}" for table, key in voting]
        cures = [fill_names(cure, table.record.name_of) for cure, (table, _) in zip(cures, voting, strict=True)]
        cures += [fill_names(f"game {t.record.id} {each.command}", t.record.name_of) for t, each in readings.items()]
        request.club.questions.forget_ended(member)
        raise Refusal("That could answer more than one thing, so nothing was done.", cures=cures[:6])
    for table, key in voting:
        request.table, proposal = table, table.record.votes[key]
        raise Asking(f"{cause} There is a vote to {proposal.aim or proposal.command}.", about_the_vote(table, key))
    for table, reading in readings.items():
        request.table, request.number, seat = table, table.record.id, request.seat_at(table)
        is_asked_elsewhere = any(each is not table and each.prompts_of(each.seat_of(member)) for each in tables)
        if (is_in_doubt or is_asked_elsewhere) and (question := about_the_prompt(table, seat)):
            raise Asking(f"{cause} {questions_for(table, seat)}", question)
        return own_words.as_read(request, table, reading, text)
    if not is_in_doubt and len(tables) == 1 and tables[0].knows(split_head(text)[0]):
        return text  # the game has that word, and says best why it will not do
    raise _nothing_asked(request)


def _nothing_asked(request: Request) -> Refusal:
    tables = [table for table in table_choice.own(request) if table.record.has_begun and request.is_at(table)]
    if len(tables) != 1:
        return Refusal("I have no question open for you.", cures=["my games" if tables else "help"])
    table = request.table = tables[0]
    if table.prompts_of(table.seat_of(request.member)):
        return Refusal("I have no question open for you.", cures=["moves"])
    return Refusal(f"I have no question open for you. {waiting_for(table)}".strip())
