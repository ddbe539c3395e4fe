"""The host's commands, declared once for routing, help and the reference."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HostCommand:
    usage: str
    help: str
    examples: tuple[str, ...]
    aliases: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.usage.split()[0]


_VOTE = "It takes a majority of the other people who are not away, each sending the same command, or an admin."

COMMANDS = (
    HostCommand(
        "help [COMMAND]",
        "List the commands, those for this moment first, or explain one.",
        ("help", "help start", "help options"),
        ("commands",),
    ),
    HostCommand("rules [GAME] [TOPIC]", "The aim of a game, then its rules by topic.", ("rules",)),
    HostCommand("games", "List the games.", ("games",)),
    HostCommand(
        "start [#CHANNEL] [GAME] [NICK ...] [OPTION=VALUE ...]",
        "Begin at once with the people named, or with bots=N computers. With neither, open a table for others to "
        'join, and "start" again to begin. "help options" lists the options.',
        ("start bob cy", "start bots=2", "start pace=daily"),
    ),
    HostCommand("join", "Take a seat at the open table.", ("join",)),
    HostCommand(
        "leave",
        "Give up your seat at an open table, or in a game that you were put in and have not played.",
        ("leave",),
    ),
    HostCommand("status", "Your view of the game, who is awaited, and the time left.", ("status",)),
    HostCommand("history [N]", "The last N things that you may know of (5, at most 20).", ("history", "history 10")),
    HostCommand("link", "The game's web page.", ("link",)),
    HostCommand(
        "changenick OLD NEW",
        "Hand your seat to another nick, or mend a name that you mistyped at the start. I follow /nick by myself.",
        ("changenick bbo bob",),
    ),
    HostCommand(
        "rejoin [CODE]",
        "Take your seat back from another connection, with the code that you got at the start. Without one, "
        "get a new code.",
        ("rejoin k7m2p9qx4w",),
    ),
    HostCommand("pause", f"Stop the game and its clocks. {_VOTE}", ("pause",)),
    HostCommand("resume", "Go on with a paused game. Any one player can.", ("resume",)),
    HostCommand("abort", f"End the game with no result. {_VOTE}", ("abort",)),
    HostCommand(
        "sub OLD NEW",
        f"Give an away player's seat to cpu or, in a game without secrets, to someone who accepts it. {_VOTE}",
        ("sub bob cpu",),
    ),
    HostCommand(
        "resign", 'Leave the game for good. I ask for "resign confirm".', ("resign", "resign confirm"), ("quit",)
    ),
    HostCommand("rematch", "Play the last game again, with the same players and options.", ("rematch",)),
    HostCommand("stats [NICK]", "A player's results and ratings.", ("stats", "stats bob")),
    HostCommand("top [GAME]", "The best-rated players of a game.", ("top",)),
    HostCommand(
        "admin tables|abort|join|part",
        'For admins: "admin tables", "admin abort #CHANNEL", "admin join #CHANNEL [KEY]", "admin part #CHANNEL".',
        ("admin tables",),
    ),
)
BY_WORD = {word: command for command in COMMANDS for word in (command.word, *command.aliases)}

# What people say without knowing the commands. A game may use these words for itself, and then it has them.
LOOSE_WORDS = {
    **dict.fromkeys(("", "h", "hi", "hello", "hey", "yo", "how", "what", "menu", "options", "play", "new"), "help"),
    **dict.fromkeys(
        ("cash", "money", "whose", "who", "who's", "whos", "turn", "time", "state", "score", "scores"), "status"
    ),
    **dict.fromkeys(("rule", "instructions"), "rules"),
    **dict.fromkeys(("leaderboard", "ranking"), "top"),
    **dict.fromkeys(("log", "recap"), "history"),
    **dict.fromkeys(("url", "web"), "link"),
    "list": "games",
}

TABLE_OPTIONS = (
    "bots=0: How many computer players to seat.",
    "pace={pace}: Time for each decision: brisk, normal (three times as long), daily (24 hours) or off.",
)
