"""`help`, `rules` and `games`."""

from collections.abc import Iterable

from gm_bot.api import Query, Refusal, Words, bold, listed, packed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import host_command
from gm_bot.commands.request import Request
from gm_bot.commands.table import manual, questions
from gm_bot.config import Games
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import STANDARD, describe_options
from gm_bot.engine.parser import Form, forms_by_word
from gm_bot.engine.registry import seat_range
from gm_bot.referee.play.awaited import questions_for
from gm_bot.referee.seating import lobby
from gm_bot.referee.seating.defaults import with_defaults
from gm_bot.referee.table import Table

_MOST_LINES = 4


@host_command(
    "help [COMMAND]",
    "List the commands, those for this moment first, or explain one.",
    examples=("help", "help start", "help options"),
    aliases=("commands",),
    sayings=("", "h", "options", "play", "new", "what", "how"),
    cues=("hi", "hello", "hey", "yo", "menu", "help"),
    by_link=True,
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
    by_link=True,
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
        meant = nearest(topic, game.topics) or request.club.registry.nearest(topic)
        cure = f'Did you mean "rules {meant}"?' if meant else f"The topics are {listed(game.topics) or 'none'}."
        raise Refusal(f"{game.title} has no topic {quoted(topic)}. {cure}")


@host_command(
    "games",
    "List the games.",
    sayings=("list",),
    cues=("what games", "which games", "list games", "all games", "what can play", "what should play"),
    by_link=True,
)
def games(request: Request, _arguments: str) -> None:
    played = [request.club.registry.get(name) for name in request.games.games] or list(request.club.registry)
    rows = [f"{bold(game.name)} ({seat_range(game)}): {game.summary.rstrip('.')}" for game in played]
    default = request.games.default
    request.answer(
        packed([*rows, f'"rules GAME" explains one, and "start GAME" opens a table; the default is {default}.'], " | ")
    )


def table_options(games: Games, rules: AnyRules | None = None) -> list[str]:
    """The options of `start` that are not a game's own, as help describes them."""
    variants = listed(dict.fromkeys([STANDARD, *(rules.variants if rules else ["original", "house"])]), "or")
    return [
        "bots=0: Computer players to seat.",
        f"level={games.level or 'normal'}: How well they play: easy, normal or hard.",
        f"pace={games.pace}: Time for each decision: brisk, normal (three times as long), daily (24 hours) or off.",
        *([f"variant={STANDARD}: The set of rules: {variants}."] if variants != STANDARD else []),
        'hints=no: Whether "hint" advises in a rated game.',
    ]


def game_in_mind(request: Request) -> AnyRules:
    """The game of the sender's table, or else the default."""
    table = _table_in_mind(request)
    return table.rules if table else request.club.registry.get(request.games.default)


def _table_in_mind(request: Request) -> Table | None:
    """Help is never refused for being ambiguous: at several tables of one game, any will do."""
    tables = [table for table in table_choice.worth_a_look(request) if table.installed_rules]
    request.table = tables[0] if len({table.record.game for table in tables}) == 1 else None
    return request.table


def _game_and_topic(request: Request, arguments: str) -> tuple[AnyRules | None, str]:
    words = Words(arguments)
    while words.accept("me", "on", "with", "for", "about", "the", "of", "please"):
        pass
    word, table = words.peek(), _table_in_mind(request)
    game = (
        request.club.registry.find(word)
        if word in request.club.commands.by_word
        else request.club.registry.meant_by(word)
    )
    if game and table and not words.peek(1) and (table.knows(word) or word in table.rules.topics):
        game = None
    if game:
        words.take()
    both = f"{words.peek()} {words.peek(1)}"
    return game, both if both in request.club.commands.by_word else words.peek().lstrip("!")


def _introduction(request: Request, game: AnyRules) -> list[str]:
    table = request.table
    return manual.introduction(game, table is not None and table.record.is_live and table.record.game == game.name)


def _in_glossary(request: Request, game: AnyRules, text: str) -> str | None:
    table = request.table
    is_at_hand = table is not None and table.record.game == game.name and table.loaded_match is not None
    return questions.meaning(table, None, text) if table and is_at_hand else None


def _overview(request: Request) -> list[str]:
    table, nick = _table_in_mind(request), request.club.rooms.nick
    seat = table.playing_seat_of(request.member) if table and request.is_at(table) else None
    words = ", ".join(command.word for command in request.club.commands if command.word not in ("admin", "yes", "no"))
    general = f"{bold('Any table:')} {words}."
    tip = (
        f'"help COMMAND" explains one, and ";" joins several. Send them with "/msg {nick}", '
        'or in the channel with "!" first.'
    )
    contact = request.club.settings.irc.contact
    closing = packed([general, tip, f"Run by {contact}." if contact else ""])
    if table is None or not table.record.is_live:
        title = request.club.registry.get(request.games.default).title
        again = '"rematch" plays the last game again. ' if table and table.seat_of(request.member) is not None else ""
        first = (
            f'I referee board games. {again}"start bots=2" plays {title} against computers, "start bob cy" against '
            'people, and "start" opens a table for anyone. "games" lists the others; "rules" gives the aim.'
        )
        return [first, *closing]
    if table.record.phase == "open":
        return [lobby.describe(table), *closing]
    commands = table.rules.commands
    own = f"{bold(f'{table.record.title}:')} {', '.join(_words(commands))}."
    if seat is None:
        queries = [
            "status",
            "history",
            *_words(form for form in commands if issubclass(form, Query) and not form.personal),
        ]
        now = f"{bold('Now:')} game {table.record.id} is on. Follow it with {', '.join(queries)}."
    else:
        now = f"{bold('Now:')} {_choices(request, table, seat)}"
    return [*packed([now, own], " | "), *closing]


def _choices(request: Request, table: Table, seat: int) -> str:
    if table.record.paused:
        return 'the game is paused; "resume" goes on.'
    in_public = request.is_answered_in_public
    prompts = [prompt for prompt in table.prompts_of(seat) if not (prompt.hidden and in_public)]
    if not prompts:
        return 'nothing is awaited from you. "status" shows who is to move, and "rules" the aim.'
    if in_public:  # which moves a prompt offers may depend on a secret
        return f'you are to {prompts[0].decision}. "moves" shows your choices, and "hint" advises.'
    words = ", ".join(_words(form for prompt in prompts for form in prompt.moves))
    choices = f"{words}. {questions_for(table, seat)}"
    # Help must stay short, and a long prompt is one command away.
    return choices if len(choices.encode()) < 380 else f'{words}. "moves" shows your choices.'


def _words(forms: Iterable[Form]) -> list[str]:
    return list(dict.fromkeys(form.word for form in forms))


def _explain(request: Request, chosen: AnyRules | None, topic: str) -> list[str]:
    game, table = chosen or game_in_mind(request), request.table
    command = request.club.commands.by_word.get(topic)
    if command and topic not in forms_by_word(tuple(game.commands)):
        return [manual.entry(command.usage, command.help, command.examples, command.aliases)]
    own = describe_options(game)
    options = [*table_options(request.games, game), *own]
    for name, value in with_defaults(request.games, game, {}).items():
        options = [
            f"{name}={value}:{each.partition(':')[2]}" if each.startswith(f"{name}=") else each for each in options
        ]
    if topic in ("option", "options"):
        lines = packed([f'Options of {game.title}, with their defaults, to add to "start":', *options])
        names = [text.partition(":")[0] for text in options]
        brief = f'Options of {game.title}, with their defaults, to add to "start": {", ".join(names)}.'
        return lines if len(lines) <= _MOST_LINES else packed([brief, '"help OPTION" explains one.'])
    if topic in ("variant", "variants") and game.variants:
        return packed((f"{bold(f'variant={name}')}: {each.summary}" for name, each in game.variants.items()), " | ")
    seat = request.private_seat(table) if table else None
    for each in [game] if chosen or (table and table.record.is_live) else [game, *request.club.registry]:
        if forms := forms_by_word(tuple(each.commands)).get(topic):
            at = table if table and table.record.game == each.name else None
            viewer, whose = (
                None if request.is_answered_in_public else seat,
                "" if each is game else f"In {each.title}: ",
            )
            return packed([whose + manual.form_entry(form, at, seat, viewer) for form in forms], " | ")
    if about := [text for text in options if text.startswith(f"{topic}=")]:
        return [f'An option of "start". {about[0]}']
    if meaning := game.topics.get(topic) or _in_glossary(request, game, topic):
        return [meaning]
    meant = nearest(
        topic, [*request.club.commands.by_word, *forms_by_word(tuple(game.commands)), *game.topics, "options"]
    )
    cure = f'Did you mean "help {meant}"?' if meant else '"help" lists the commands.'
    raise Refusal(f"I have no help on {quoted(topic)}. {cure}")
