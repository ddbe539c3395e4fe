"""A member's signed-in browsers, and the links that sign one in. Only the hashes of keys and links are kept.

These models are a file format: a new field needs a default.
"""

import re
import secrets
import time

from pydantic import BaseModel, ConfigDict

from gm_bot.people.hashing import hashed

DAY = 24 * 3600
KEY_SECONDS = 400 * DAY  # since it was last used; no browser keeps a cookie for longer
_SECRET_LENGTH = 32  # hex digits
_HEX_RUN = re.compile(f"[0-9a-f]{{{_SECRET_LENGTH},}}")


class Subscription(BaseModel):
    """Where a browser takes Web Push, and the keys that a notice is encrypted to."""

    model_config = ConfigDict(frozen=True)

    endpoint: str
    p256dh: str
    auth: str


class Browser(BaseModel):
    model_config = ConfigDict(frozen=True)

    key_hash: str
    label: str  # such as "Safari on iPhone"
    signed_in_at: float
    seen_at: float
    push: Subscription | None = None

    @property
    def id(self) -> str:
        """By which its member may end it."""
        return self.key_hash[:12]

    @property
    def is_current(self) -> bool:
        return time.time() < self.seen_at + KEY_SECONDS


class SignInLink(BaseModel):
    model_config = ConfigDict(frozen=True)

    token_hash: str
    expires_at: float

    @property
    def is_current(self) -> bool:
        return time.time() < self.expires_at


def new_secret() -> str:
    """A key, or a link's token."""
    return secrets.token_hex(_SECRET_LENGTH // 2)


def new_link() -> tuple[str, SignInLink]:
    """Its token, and what is kept of it."""
    token = new_secret()
    return token, SignInLink(token_hash=hashed(token), expires_at=time.time() + DAY)


def secrets_in(squeezed_text: str) -> set[str]:
    """Each stretch that could be a key or a token, whatever it has been glued to."""
    runs = _HEX_RUN.findall(squeezed_text)
    return {run[at : at + _SECRET_LENGTH] for run in runs for at in range(len(run) - _SECRET_LENGTH + 1)}
