"""What commands work on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gm_bot.commands.open_question import OpenQuestions
from gm_bot.commands.reply import Reply
from gm_bot.commands.speaker import Rooms
from gm_bot.commands.visitors import Visitors
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.people.member import Member
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.referee import Referee
from gm_bot.referee.results.replays import Replays
from gm_bot.referee.table import Table
from gm_bot.referee.talk import LINES_A_MINUTE
from gm_bot.review.desk import Reviews

if TYPE_CHECKING:
    from gm_bot.commands.declaration import Catalogue


class Limits:
    """On commands that could be used to guess or to pester."""

    def __init__(self) -> None:
        self.code_guesses = RateLimit(5, 600)
        self.invitations = RateLimit(2, 3600)  # from one person to another
        self.invitations_to_table = RateLimit(8, 24 * 3600)
        self.new_members = RateLimit(0, 24 * 3600)  # the settings give the count
        self.calls_from = RateLimit(2, 3600)
        self.calls_to = RateLimit(1, 3600)
        self.talk = RateLimit(LINES_A_MINUTE, 60)


@dataclass
class Club:
    settings: Settings
    registry: Registry
    referee: Referee
    rooms: Rooms
    commands: "Catalogue"
    questions: OpenQuestions
    visitors: Visitors
    limits: Limits = field(default_factory=Limits)
    invite_from_afar: Callable[[Member, Table, str], None] = lambda _member, _table, _inviter: None
    reload_settings: Callable[[], str] = lambda: "This bot has no settings file to reload."
    reply_later: Callable[[object, Reply], None] = lambda _origin, _reply: None  # by a `Message.origin`
    replays: Replays = field(default_factory=Replays)
    reviews: Reviews = field(init=False)

    def __post_init__(self) -> None:
        self.reviews = Reviews(self.referee.storage)

    @property
    def way_in(self) -> str:
        """What someone who shares no channel with the bot is to do."""
        rooms = map(self.rooms.room, self.settings.irc.channels)
        return next((f'"/join {room.name}"' for room in rooms if room and not room.secret), "Join one that I am in")
