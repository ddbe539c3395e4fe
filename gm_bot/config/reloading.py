"""Internal: which settings can change while the bot runs."""

from pydantic import BaseModel

from gm_bot.config import Settings

_LIVE_SECTIONS = ("games", "channels", "notify", "backup", "log")
_LIVE_KEYS = {
    "irc": (
        "public_url",
        "admins",
        "channels",
        "channel_keys",
        "styling",
        "quiet_names",
        "require_account",
        "trust_hostmask",
    ),
    "web": ("public_url", "public_host", "allow_plain_http", "max_viewers", "guests", "invitations_per_day"),
}


def reloaded(running: Settings, wanted: Settings) -> tuple[Settings, str]:
    """The settings to go on with, and a sentence on what has changed."""
    sections = {name: getattr(wanted, name) for name in _LIVE_SECTIONS}
    for name, keys in _LIVE_KEYS.items():
        sections[name] = getattr(running, name).model_copy(
            update={key: getattr(getattr(wanted, name), key) for key in keys}
        )
    merged = running.model_copy(update=sections)
    applied, waiting = _differences(running, merged), _differences(merged, wanted)
    news = [f"Settings reloaded; changed: {', '.join(applied) or 'nothing'}."]
    news += [f"These need a restart: {', '.join(waiting)}."] if waiting else []
    return merged, " ".join(news + merged.remarks)


def _differences(old: object, new: object, key: str = "") -> list[str]:
    if isinstance(old, BaseModel) and isinstance(new, BaseModel):
        names = type(old).model_fields
        return [
            each for name in names for each in _differences(getattr(old, name), getattr(new, name), f"{key}.{name}")
        ]
    return [] if old == new else [key.lstrip(".")]
