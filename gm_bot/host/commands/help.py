"""`help`, `rules` and `games`."""

from collections.abc import Iterable

from gm_bot.api import Move, Query, Refusal, Words, bold, listed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.api._commands import help_of
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import describe_option
from gm_bot.engine.parser import Form, forms_by_word
from gm_bot.engine.registry import seat_range
from gm_bot.host.awaited import questions_for
from gm_bot.host.commands.catalogue import BY_WORD, COMMANDS, TABLE_OPTIONS
from gm_bot.host.commands.lobby import describe_open_table
from gm_bot.host.commands.looking import packed
from gm_bot.host.request import Request
from gm_bot.host.table import Table

_MOST_LINES = 4


def help(request: Request, arguments: str) -> None:
    chosen, topic = _game_and_topic(request, arguments)
    if chosen and not topic:
        request.answer(_introduction(request, chosen))
    else:
        request.answer((_explain(request, chosen, topic) if topic else _overview(request))[:_MOST_LINES])


def rules(request: Request, arguments: str) -> None:
    chosen, topic = _game_and_topic(request, arguments)
    game = chosen or game_in_mind(request)
    if not topic:
        request.answer(_introduction(request, game))
        return
    fitting = [name for name in game.topics if name == topic] or [
        name for name in game.topics if name.startswith(topic)
    ]
    if len(fitting) == 1:
        request.answer([game.topics[fitting[0]]])
    elif topic in forms_by_word(tuple(game.commands)) or topic == "options":
        request.answer(_explain(request, game, topic))
    else:
        meant = nearest(topic, game.topics) or request.club.registry.nearest(topic)
        cure = f'Did you mean "rules {meant}"?' if meant else f"The topics are {listed(game.topics) or 'none'}."
        raise Refusal(f"{game.title} has no topic {quoted(topic)}. {cure}")


def games(request: Request, _arguments: str) -> None:
    rows = [f"{bold(game.name)} ({seat_range(game)}): {game.summary.rstrip('.')}" for game in request.club.registry]
    default = request.club.settings.games.default
    request.answer(
        packed([*rows, f'"rules GAME" explains one, and "start GAME" opens a table; the default is {default}.'], " | ")
    )


def game_in_mind(request: Request) -> AnyRules:
    """The game of the sender's table, or else the default."""
    table = _table_in_mind(request)
    return table.rules if table else request.club.registry.get(request.club.settings.games.default)


def _table_in_mind(request: Request) -> Table | None:
    try:
        return request.find_table(lambda table: table.installed_rules is not None and table.record.phase != "lapsed")
    except Refusal:
        # Help is never refused for being ambiguous: at several tables of one game, any will do.
        own = [
            table
            for table in request.club.tables.around(request.sender)
            if table.playing_seat_of(request.sender) is not None
        ]
        request.table = own[0] if len({table.record.game for table in own}) == 1 else None
        return request.table


def _game_and_topic(request: Request, arguments: str) -> tuple[AnyRules | None, str]:
    words = Words(arguments)
    while words.accept("me", "on", "with", "for", "about", "the", "of", "please"):
        pass
    game, table = request.club.registry.find(words.peek()), _table_in_mind(request)
    if game and table and not words.peek(1) and (table.knows(words.peek()) or words.peek() in table.rules.topics):
        game = None
    if game:
        words.take()
    return game, words.peek().lstrip("!")


def _introduction(request: Request, game: AnyRules) -> list[str]:
    is_on = request.table is not None and request.table.record.is_live and request.table.record.game == game.name
    command = "rules" if is_on else f"rules {game.name}"
    more = f'More: "{command} TOPIC", for {listed(game.topics, "or")}.'
    closing = [more if game.topics else "", "" if is_on else f'To play: "start {game.name}".', game.credit]
    return [f"{bold(game.title)}: {game.aim[0]}", *game.aim[1:], *packed(closing, " ")]


def _overview(request: Request) -> list[str]:
    table, nick = _table_in_mind(request), request.club.network.nick
    seat = table.playing_seat_of(request.sender) if table else None
    words = ", ".join(command.word for command in COMMANDS if command.word != "admin")
    general = f"{bold('Any table:')} {words}."
    ways = f'Send them with "/msg {nick}", or in the channel with "!" first.'
    tip = f'"help COMMAND" explains one, and ";" joins several. {ways}'
    if table is None or not table.record.is_live:
        title = request.club.registry.get(request.club.settings.games.default).title
        again = '"rematch" plays the last game again. ' if table and table.seat_of(request.sender) is not None else ""
        first = (
            f'I referee board games. {again}"start bots=2" plays {title} against computers, "start bob cy" against '
            'people, and "start" opens a table for anyone. "games" lists the others; "rules" gives the aim.'
        )
        return [first, *packed([general, tip], " ")]
    if table.record.phase == "open":
        return [describe_open_table(request, table), *packed([general, tip], " ")]
    commands = table.rules.commands
    own = f"{bold(f'{table.rules.title}:')} {', '.join(_words(commands))}."
    if seat is None:
        queries = [
            "status",
            "history",
            *_words(form for form in commands if issubclass(form, Query) and not form.personal),
        ]
        now = f"{bold('Now:')} game {table.record.id} is on. Follow it with {', '.join(queries)}."
    else:
        now = f"{bold('Now:')} {_choices(request, table, seat)}"
    return [*packed([now, own], " | "), *packed([general, tip], " ")]


def _choices(request: Request, table: Table, seat: int) -> str:
    if table.record.paused:
        return 'the game is paused; "resume" goes on.'
    in_public = request.answers_in_channel()
    prompts = [p for p in table.prompts.values() if p.seat == seat and not (p.hidden and in_public)]
    if not prompts:
        return 'nothing is awaited from you. "status" shows who is to move, and "rules" the aim.'
    if in_public:  # which moves a prompt offers may depend on a secret
        return f'you are to {prompts[0].decision}. "/msg {request.club.network.nick} status" shows your choices.'
    words = ", ".join(_words(form for prompt in prompts for form in prompt.moves))
    choices = f"{words}. {questions_for(table, seat)}"
    # Help must stay short, and a long prompt is one command away.
    return choices if len(choices.encode()) < 380 else f'{words}. "status" shows your choices.'


def _words(forms: Iterable[Form]) -> list[str]:
    return list(dict.fromkeys(form.word for form in forms))


def _explain(request: Request, chosen: AnyRules | None, topic: str) -> list[str]:
    club = request.club
    if command := BY_WORD.get(topic):
        return [_entry(command.usage, command.help, command.examples, command.aliases)]
    game = chosen or game_in_mind(request)
    options = [text.format(pace=club.settings.games.pace) for text in TABLE_OPTIONS]
    options += [describe_option(game.options_type, name) for name in game.options_type.model_fields]
    if topic in ("option", "options"):
        return packed([f'Options of {game.title}, with their defaults, to add to "start":', *options], " ")
    for each in [game] if chosen or (request.table and request.table.record.is_live) else [game, *club.registry]:
        if forms := forms_by_word(tuple(each.commands)).get(topic):
            whose = "" if each is game else f"In {each.title}: "
            return packed([whose + _form_entry(request, form) for form in forms], " | ")
    if about := [text for text in options if text.startswith(f"{topic}=")]:
        return [f'An option of "start". {about[0]}']
    if topic in game.topics:
        return [game.topics[topic]]
    meant = nearest(topic, [*BY_WORD, *forms_by_word(tuple(game.commands)), *game.topics, "options"])
    raise Refusal(
        f"I have no help on {quoted(topic)}. "
        + (f'Did you mean "help {meant}"?' if meant else '"help" lists the commands.')
    )


def _form_entry(request: Request, form: Form) -> str:
    secrecy = " Send it in private." if issubclass(form, Move) and form.secret else ""
    return _entry(form.usage(), help_of(form) + secrecy, _examples(request, form), form.aliases)


def _examples(request: Request, form: Form) -> Iterable[str]:
    table = request.table
    if table and table.record.phase == "playing" and table.knows(form.word):
        return table.parser(table.seat_of(request.sender), request.club.network.fold).examples(form)
    return form.examples


def _entry(usage: str, text: str, examples: Iterable[str], aliases: Iterable[str]) -> str:
    shown = [f'"{example}"' for example in examples if example != usage][:3]
    also = f" Also: {', '.join(aliases)}." if aliases else ""
    return f"{bold(usage)}: {text}{also}" + (f" For example: {', '.join(shown)}." if shown else "")
