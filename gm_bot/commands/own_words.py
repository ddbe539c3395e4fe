"""Turns a line that is no command as it stands into the one that was meant, or asks, or says that it is lost."""

from gm_bot.api import Move, Refusal
from gm_bot.api._arguments import quoted
from gm_bot.commands import naming, playing, table_choice
from gm_bot.commands.reply import NotSeated, NotUnderstood, SeenByOthers, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.tournaments import finding
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.language import Earlier, Reading, answer_in, is_order, read_at_table, read_for_host, read_start
from gm_bot.referee.table import Table

_MOST_IN_OWN_WORDS = 4  # in one line, since each takes far longer to read than a command does
_MOST_TABLES_READ = 6
_MOST_NAMES = 100
_VAGUE = ("help", "rules", "status", "hint", "moves", "history")  # the game may have a closer answer than these


def command_meant(request: Request, text: str, misread: Refusal) -> str:
    """`misread` is why the text was no command. It is raised again if nothing better can be made of the text."""
    request.in_own_words += 1
    if request.in_own_words > _MOST_IN_OWN_WORDS:
        raise Refusal(f"Stopped at {quoted(text.strip())}: that is too much for one line. Send the rest again.")
    finding.offer_if_named(request, text)
    tables = [table for table in table_choice.worth_a_look(request) if table.loaded_match]
    if len(tables) > _MOST_TABLES_READ and table_choice.own(request):
        table_choice.the_one(request, tables)
    readings = {table: each for table in tables[:_MOST_TABLES_READ] if (each := reading_at(request, table, text))}
    hosts = _for_the_host(request, text)
    if hosts and _comes_first(hosts, readings, misread):
        request.table = None
        return _offered_or_taken(hosts)
    if readings:
        table = table_choice.the_one(request, _tables_meant(request, readings))
        request.number = table.record.id
        return as_read(request, table, readings[table], text)
    raise _lost(request, text, misread)


def is_for_the_host(request: Request, text: str) -> bool:
    """A greeting is not, since it may be for anyone."""
    reading = _for_the_host(request, text)
    is_to_sit_down = reading is not None and reading.command.split()[0] in ("start", "join", "sub")
    return is_to_sit_down or (reading is not None and reading.is_certain and reading.command != "help")


def is_a_move(request: Request, text: str) -> bool:
    """Whether words that open like one of the host's commands are an order in a game, as "start on f1" is."""
    readings = ((table, reading_at(request, table, text)) for table in table_choice.own(request))
    return any(each and not each.is_refused and _opens_with_a_move(table, each) for table, each in readings)


def reading_at(request: Request, table: Table, text: str) -> Reading | None:
    if table.loaded_match is None:
        return None
    seat = request.private_seat(table) if table.playing_seat_of(request.member) is not None else None
    choices = [] if seat is None else table.match.choices_of(seat)
    asked, last = request.asked, None if seat is None else table.last_orders.get(seat)
    earlier = last and Earlier(last[0], "made" if last[1] else "refused")
    is_offered = asked and asked.topic in ("suggestion", "advice") and asked.table == table.record.id
    if asked and is_offered and request.club.questions.stands(request.member, asked):
        earlier = Earlier(asked.yes, "offered")
    return read_at_table(text, table.match, table.parser(seat), choices, earlier)


def answer_at(request: Request, table: Table, text: str) -> Reading | None:
    """The move that a `yes` or a `no` would be, if the game is asking something that it answers."""
    seat = request.private_seat(table) if table.is_running else None
    if seat is None:
        return None
    move = table.parser(seat).attempt(text)
    if isinstance(move, Move) and is_order(text) and table.match.accepts(seat, move):
        return Reading(text, True)
    reading = reading_at(request, table, text)
    return reading if reading and _opens_with_a_move(table, reading) and not reading.is_refused else None


def as_read(request: Request, table: Table, reading: Reading, text: str) -> str:
    request.table = table
    parser = table.parser(table.seat_of(request.member))
    command = parser.attempt(reading.command.partition(";")[0])
    if isinstance(command, Move) and command.secret and request.message.said_in:
        raise SeenByOthers
    if isinstance(command, Move) and not reading.is_certain and table.record.paused in ("vote", "away", "idle"):
        raise suggestion("resume", "The game is paused.")
    if isinstance(command, Move) and parser.attempt(text) != command and not reading.is_refused:
        request.read_back = f'(Taken as "{reading.command}".)'
    return _offered_or_taken(reading)


def _comes_first(hosts: Reading, readings: dict[Table, Reading], misread: Refusal) -> bool:
    """A move comes before the host's reading, but "what is my rating?" is not for the game to answer."""
    if not readings:
        return hosts.is_certain or not misread.cause
    is_an_order = any(_opens_with_a_move(table, each) for table, each in readings.items())
    return hosts.command not in _VAGUE and not is_an_order


def _opens_with_a_move(table: Table, reading: Reading) -> bool:
    command = reading.command.removeprefix("undo; ").partition(";")[0]
    return isinstance(table.parser(0).attempt(command), Move)


def _offered_or_taken(reading: Reading) -> str:
    if not reading.is_certain:
        raise suggestion(reading.command, detail=reading.detail, others=reading.others)
    return reading.command


def _for_the_host(request: Request, text: str) -> Reading | None:
    club = request.club
    start = read_start(text, club.registry, lambda nick: naming.is_here(request, nick))
    names = [seat.name for table in table_choice.in_sight(request) for seat in table.record.seats][:_MOST_NAMES]
    return start or read_for_host(
        text, [each for each in club.commands if each.is_timely(request) and not each.text], names
    )


def _tables_meant(request: Request, readings: dict[Table, Reading]) -> list[Table]:
    def could_take(table: Table) -> bool:
        first = readings[table].command.partition(";")[0]
        return playing.could_take(request, table, table.parser(table.seat_of(request.member)).attempt(first))

    return list(filter(could_take, readings)) or list(readings)


def _lost(request: Request, text: str, misread: Refusal) -> Refusal:
    word, own = split_head(text)[0], [table for table in table_choice.own(request) if request.is_at(table)]
    if request.table and request.table.record.phase == "open" and request.table.knows(word):
        return Refusal(f"The game in {request.table.record.channel} has not begun.", cures=["join", "start"])
    if misread.cause and answer_in(word) is None:
        table = request.table
        return (
            playing.explained(table, request.private_seat(table), misread) if table and table.knows(word) else misread
        )
    if len(own) == 1 and own[0].loaded_match:
        table = request.table = own[0]
        lost = NotUnderstood(f"I don't understand {quoted(text.strip())} in {table.record.title}.")
        return NotUnderstood(lost.cause, cures=[*table.match.cured(lost, request.seat_at(table)).cures, "help"])
    request.table = None
    if (
        not own
        and word != "play"
        and any(word in forms_by_word(tuple(each.commands)) for each in request.club.registry)
    ):
        return NotSeated()
    if rules := request.club.registry.meant_by(text.strip(" .!?")):
        return suggestion(f"start {rules.name}")
    return NotUnderstood(f"I don't understand {quoted(text.strip())}.", cures=["my games", "help"] if own else ["help"])
