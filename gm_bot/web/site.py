"""What the pages are made from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol
from uuid import uuid4

from gm_bot.commands.router import Router
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.notices.push_keys import PushKeys
from gm_bot.referee.reception import Reception

# The name of a header and of a stored fact, by which `gm-bot check` tells this bot's pages from another's.
MARK = "X-Bot-Run"


class ChatStatus(Protocol):
    """As much of the chat network as a page or a metric tells."""

    @property
    def nick(self) -> str: ...
    @property
    def online(self) -> bool: ...
    @property
    def connections(self) -> int: ...
    @property
    def missing_channels(self) -> int: ...
    @property
    def is_reachable(self) -> bool: ...
    @property
    def public_channels(self) -> list[str]: ...


@dataclass
class Site:
    settings: Settings
    reception: Reception
    router: Router
    registry: Registry
    chat: ChatStatus
    waiting_announcements: Callable[[], int]
    push_keys: PushKeys
    mark: str = field(default_factory=lambda: uuid4().hex)
