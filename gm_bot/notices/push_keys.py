"""The keys of Web Push, and the services that may be sent it. The libraries are large, so they are loaded late."""

import asyncio
import importlib
import re
import time
from base64 import urlsafe_b64encode
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from gm_bot.api import Refusal
from gm_bot.config import Notify
from gm_bot.people.browsers import DAY, Subscription
from gm_bot.referee.storage import Storage

_KEY_FACT = "push key"
# Those of Chrome and its kin, Firefox, Safari and Edge. A member chooses the address, so it must never be just any.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/"
)
_PLAIN = re.compile(r"[!-\[\]-~]{1,2000}")  # no space, backslash or other letter that parsers might disagree about


def is_known_service(endpoint: str, settings: Notify) -> bool:
    is_named = any(endpoint.startswith(f"{each.rstrip('/')}/") for each in settings.push_services)
    return settings.web_push and bool(_PLAIN.fullmatch(endpoint)) and (is_named or bool(_KNOWN.match(endpoint)))


class PushKeys:
    """The bot's own pair is made when it is first needed, and kept in the database."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def load(self) -> None:
        """Await it before anything else, so that no game stands still while the libraries are read."""
        await asyncio.to_thread(importlib.import_module, "pywebpush")

    @cached_property
    def public(self) -> str:
        """As a browser wants it."""
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = self._pair.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def authorization(self, endpoint: str, pages: str) -> dict[str, str]:
        service = urlsplit(endpoint)
        contact, expires_at = f"https://{urlsplit(pages).hostname}", int(time.time()) + DAY // 2
        return dict(self._pair.sign({"aud": f"{service.scheme}://{service.netloc}", "sub": contact, "exp": expires_at}))

    def encrypted(self, to: Subscription, notice: bytes) -> bytes:
        from pywebpush import WebPusher, WebPushException

        try:
            keys = {"p256dh": to.p256dh, "auth": to.auth}
            return bytes(WebPusher({"endpoint": to.endpoint, "keys": keys}).encode(notice)["body"])
        except WebPushException:
            raise ValueError("bad keys") from None

    def require_usable(self, to: Subscription, settings: Notify) -> None:
        if not is_known_service(to.endpoint, settings):
            raise Refusal("This bot does not send to your browser's push service. Whoever runs it can allow that.")
        try:
            self.encrypted(to, b"trial")
        except (ValueError, IndexError):
            raise Refusal("The keys of that subscription are not ones that a browser makes.") from None

    @cached_property
    def _pair(self) -> Any:
        from py_vapid import Vapid

        if stored := self._storage.fact(_KEY_FACT):
            pair = Vapid.from_pem(stored.encode())
        else:
            pair = Vapid()
            pair.generate_keys()
            self._storage.set_fact(_KEY_FACT, pair.private_pem().decode())
        pair.conf["no-strict"] = True  # it would refuse a contact whose host has no dot in it
        return pair
