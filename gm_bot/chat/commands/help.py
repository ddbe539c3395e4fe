"""`help`, `rules` and `games`."""

from collections.abc import Iterable

from gm_bot.api import Query, Refusal, Words, bold, listed, packed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.chat.commands.invitation import table_options
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import find_table
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import describe_options
from gm_bot.engine.parser import Form, forms_by_word
from gm_bot.engine.registry import seat_range
from gm_bot.engine.understanding.questions import look_up
from gm_bot.engine.understanding.vocabulary import tokens_of
from gm_bot.referee.commands import manual
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play.awaited import questions_for
from gm_bot.referee.seating import lobby

_MOST_LINES = 4


@host_command(
    "help [COMMAND]",
    "List the commands, those for this moment first, or explain one.",
    examples=("help", "help start", "help options"),
    aliases=("commands",),
    sayings=("", "h", "options", "play", "new", "what", "how"),
    cues=("hi", "hello", "hey", "yo", "menu", "help"),
)
def help(request: Request, arguments: str) -> None:
    chosen, topic = _game_and_topic(request, arguments)
    if chosen and not topic:
        request.answer(_introduction(request, chosen))
    else:
        request.answer((_explain(request, chosen, topic) if topic else _overview(request))[:_MOST_LINES])


@host_command(
    "rules [GAME] [TOPIC]",
    "The aim of a game, then its rules by topic.",
    cues=("rule", "rules", "instructions", "how play"),
)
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
    elif topic in forms_by_word(tuple(game.commands)) or topic in ("options", "variants", "variant"):
        request.answer(_explain(request, game, topic))
    elif meaning := _in_glossary(request, game, arguments):
        request.answer([meaning])
    else:
        meant = nearest(topic, game.topics) or request.registry.nearest(topic)
        cure = f'Did you mean "rules {meant}"?' if meant else f"The topics are {listed(game.topics) or 'none'}."
        raise Refusal(f"{game.title} has no topic {quoted(topic)}. {cure}")


@host_command(
    "games",
    "List the games.",
    sayings=("list",),
    cues=("what games", "which games", "list games", "all games", "what can play"),
)
def games(request: Request, _arguments: str) -> None:
    played = [request.registry.get(name) for name in request.games.games] or list(request.registry)
    rows = [f"{bold(game.name)} ({seat_range(game)}): {game.summary.rstrip('.')}" for game in played]
    default = request.games.default
    request.answer(
        packed([*rows, f'"rules GAME" explains one, and "start GAME" opens a table; the default is {default}.'], " | ")
    )


def game_in_mind(request: Request) -> AnyRules:
    """The game of the sender's table, or else the default."""
    here = _table_in_mind(request)
    return here.table.rules if here else request.registry.get(request.games.default)


def _table_in_mind(request: Request) -> ChatTable | None:
    try:
        return find_table(
            request, lambda here: here.table.installed_rules is not None and here.record.phase != "lapsed"
        )
    except Refusal:
        # Help is never refused for being ambiguous: at several tables of one game, any will do.
        own = request.tables.played_by(request.sender)
        request.table = own[0] if len({here.record.game for here in own}) == 1 else None
        return request.table


def _game_and_topic(request: Request, arguments: str) -> tuple[AnyRules | None, str]:
    words = Words(arguments)
    while words.accept("me", "on", "with", "for", "about", "the", "of", "please"):
        pass
    word, here = words.peek(), _table_in_mind(request)
    game = request.registry.find(word) if word in request.commands.by_word else request.registry.meant_by(word)
    if game and here and not words.peek(1) and (here.table.knows(word) or word in here.table.rules.topics):
        game = None
    if game:
        words.take()
    return game, words.peek().lstrip("!")


def _introduction(request: Request, game: AnyRules) -> list[str]:
    here = request.table
    return manual.introduction(game, here is not None and here.record.is_live and here.record.game == game.name)


def _in_glossary(request: Request, game: AnyRules, text: str) -> str | None:
    here = request.table
    if here is None or here.record.game != game.name or here.table.loaded_match is None:
        return None
    return look_up(tokens_of(text), game.glossary(here.table.match.view(None)))


def _overview(request: Request) -> list[str]:
    here, nick = _table_in_mind(request), request.network.nick
    seat = here.playing_seat_of(request.sender) if here else None
    words = ", ".join(command.title for command in request.commands if command.word not in ("admin", "yes", "no"))
    general = f"{bold('Any table:')} {words}."
    tip = (
        f'"help COMMAND" explains one, and ";" joins several. Send them with "/msg {nick}", '
        'or in the channel with "!" first.'
    )
    contact = request.settings.irc.contact
    closing = packed([general, tip, f"Run by {contact}." if contact else ""])
    if here is None or not here.record.is_live:
        title = request.registry.get(request.games.default).title
        again = '"rematch" plays the last game again. ' if here and here.seat_of(request.sender) is not None else ""
        first = (
            f'I referee board games. {again}"start bots=2" plays {title} against computers, "start bob cy" against '
            'people, and "start" opens a table for anyone. "games" lists the others; "rules" gives the aim.'
        )
        return [first, *closing]
    if here.record.phase == "open":
        return [lobby.describe(here.table), *closing]
    commands = here.table.rules.commands
    own = f"{bold(f'{here.record.title}:')} {', '.join(_words(commands))}."
    if seat is None:
        queries = [
            "status",
            "history",
            *_words(form for form in commands if issubclass(form, Query) and not form.personal),
        ]
        now = f"{bold('Now:')} game {here.record.id} is on. Follow it with {', '.join(queries)}."
    else:
        now = f"{bold('Now:')} {_choices(request, here, seat)}"
    return [*packed([now, own], " | "), *closing]


def _choices(request: Request, here: ChatTable, seat: int) -> str:
    if here.record.paused:
        return 'the game is paused; "resume" goes on.'
    in_public = request.answers_in_channel()
    prompts = [prompt for prompt in here.table.prompts_of(seat) if not (prompt.hidden and in_public)]
    if not prompts:
        return 'nothing is awaited from you. "status" shows who is to move, and "rules" the aim.'
    if in_public:  # which moves a prompt offers may depend on a secret
        return f'you are to {prompts[0].decision}. "moves" shows your choices, and "hint" advises.'
    words = ", ".join(_words(form for prompt in prompts for form in prompt.moves))
    choices = f"{words}. {questions_for(here.table, seat)}"
    # Help must stay short, and a long prompt is one command away.
    return choices if len(choices.encode()) < 380 else f'{words}. "moves" shows your choices.'


def _words(forms: Iterable[Form]) -> list[str]:
    return list(dict.fromkeys(form.word for form in forms))


def _explain(request: Request, chosen: AnyRules | None, topic: str) -> list[str]:
    game, here = chosen or game_in_mind(request), request.table
    command = request.commands.by_word.get(topic)
    if command and not (command.yields and topic in forms_by_word(tuple(game.commands))):
        return [manual.entry(command.usage, command.help, command.examples, command.aliases)]
    own = describe_options(game)
    options = [*table_options(request.games.pace, game), *own]
    if topic in ("option", "options"):
        lines = packed([f'Options of {game.title}, with their defaults, to add to "start":', *options])
        names = [text.partition(":")[0] for text in options]
        brief = f'Options of {game.title}, with their defaults, to add to "start": {", ".join(names)}.'
        return lines if len(lines) <= _MOST_LINES else packed([brief, '"help OPTION" explains one.'])
    if topic in ("variant", "variants") and game.variants:
        return packed((f"{bold(f'variant={name}')}: {each.summary}" for name, each in game.variants.items()), " | ")
    seat = here.seat_of(request.sender) if here else None
    for each in [game] if chosen or (here and here.record.is_live) else [game, *request.registry]:
        if forms := forms_by_word(tuple(each.commands)).get(topic):
            table = here.table if here and here.record.game == each.name else None
            viewer, whose = None if request.answers_in_channel() else seat, "" if each is game else f"In {each.title}: "
            return packed([whose + manual.form_entry(form, table, seat, viewer) for form in forms], " | ")
    if about := [text for text in options if text.startswith(f"{topic}=")]:
        return [f'An option of "start". {about[0]}']
    if meaning := game.topics.get(topic) or _in_glossary(request, game, topic):
        return [meaning]
    meant = nearest(topic, [*request.commands.by_word, *forms_by_word(tuple(game.commands)), *game.topics, "options"])
    cure = f'Did you mean "help {meant}"?' if meant else '"help" lists the commands.'
    raise Refusal(f"I have no help on {quoted(topic)}. {cure}")
