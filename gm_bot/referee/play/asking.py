"""Puts decisions to the seats that must make them."""

from gm_bot.engine.options import options_for, read_options
from gm_bot.referee.change import Change, GameFault
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import clocks
from gm_bot.referee.table import Table


def ask_anew(change: Change) -> None:
    """Ask for each decision that has newly come up."""
    if change.table.loaded_match:
        for key in clocks.renew(change.table):
            ask(change, key)


def ask_again(change: Change) -> None:
    """Repeat every open prompt, with the time that it has left."""
    for key in change.record.clocks:
        ask(change, key)


def ask(change: Change, key: str) -> None:
    table = change.table
    prompt = table.prompts.get(key)
    if prompt is None or change.record.seats[prompt.seat].is_computer_playing or change.record.seats[prompt.seat].away:
        return
    try:
        if routine := routine_move(table, key):
            change.record.clocks[key].routine_move = routine
            return
        question = table.match.ask(prompt)
        _teach(change, key)
    except Exception as error:
        raise GameFault from error
    seconds = clocks.time_to_decide(table, key)
    limit = "" if seconds is None else f" ({clocks.spell_duration(seconds)})"
    change.events.append(Event(Kind.PROMPT, question.seat, question.text + limit, key))
    if not change.record.seats[prompt.seat].moves and change.record.seats[prompt.seat].prompts == 1:
        offer_house_rules(change, prompt.seat)


def offer_house_rules(change: Change, seat: int) -> None:
    """Where the seats decide the game as it is set up, and would not under those."""
    record, rules = change.record, change.table.rules
    if record.rated or record.tournament or record.variant == "house" or "house" not in rules.variants:
        return
    usual, house = read_options(rules.options_type, record.options), options_for(rules, {"variant": "house"})
    if rules.unfairness(len(record.seats), usual) and not rules.unfairness(len(record.seats), house):
        news = 'The house rules give each seat a chance. Begin again with those? "yes" or "house" does.'
        change.events.append(Event(Kind.QUESTION, seat, news, "house", "house"))


def routine_move(table: Table, key: str) -> str:
    """The command to make for a player who has "auto" on, if the prompt leaves no real choice."""
    prompt = table.prompts[key]
    if not table.record.seats[prompt.seat].auto:
        return ""
    choices = table.rules.choices(table.match.view(prompt.seat), prompt)
    is_sole = len(table.match.choices_of(prompt.seat)) == len(choices) == 1 and not choices[0].blanks
    sole = choices[0].command if is_sole else ""
    return next((each.command for each in choices if each.routine), sole)


def prompt_id(table: Table, key: str) -> str:
    """What a front end may quote to say which prompt a move answers. It changes with each of the seat's own moves."""
    seat = table.prompts[key].seat
    return f"{table.record.clocks[key].serial}-{table.record.seats[seat].moves}"


def _teach(change: Change, key: str) -> None:
    table = change.table
    prompt = table.prompts[key]
    seat = change.record.seats[prompt.seat]
    if not seat.tips:
        return
    lessons = table.rules.lessons(table.match.view(prompt.seat), prompt)
    if name := next((name for name in lessons if name not in seat.lessons), None):
        how_to_stop = "" if seat.lessons else ' ("tips off" stops these.)'
        seat.lessons.append(name)
        # Among computers there is nobody to keep it from, so it goes where the prompt does.
        in_public = prompt.public and not table.rules.has_secrets and change.record.people == 1
        change.events.append(
            Event(Kind.TIP, None if in_public else prompt.seat, f"Tip: {lessons[name]}{how_to_stop}", key)
        )
