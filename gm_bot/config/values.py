"""Internal: the kinds of value that settings have, and how each is checked."""

import os
import re
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from gm_bot.config.files import as_in_a_shell, read_text

NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}-]{1,50}")
CHANNEL = re.compile(r"[#&+!][^\s,\x00-\x1f]{1,63}")
_HOST = r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-fA-F:]*:[\da-fA-F]*:[\da-fA-F:.]*"


def shaped(pattern: re.Pattern[str] | str, cure: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(cure)
        return value

    return AfterValidator(check)


def url_like(example: str, *schemes: str) -> AfterValidator:
    """For an address that players are shown, or nothing."""

    def check(value: str) -> str:
        try:
            url = urlsplit(value)
            is_sound = value.startswith(tuple(f"{scheme}://" for scheme in schemes)) and url.port != 0
            is_sound = is_sound and bool(re.fullmatch(_HOST, url.hostname or "")) and "@" not in url.netloc
        except ValueError:
            is_sound = False
        if value and (not is_sound or re.search(r"[\s?#\\\x00-\x1f]", value)):
            raise ValueError(f"write it like {example}, with no login, as players see it")
        return value

    return AfterValidator(check)


def secret_or_its_file(key: str) -> Any:
    """A section's validator, which fills `key` from the file that `key_file` names."""

    def read(data: Any) -> Any:
        if not isinstance(data, dict) or not (file := data.get(f"{key}_file")):
            return data
        if data.get(key):
            raise ValueError(f"give {key} or {key}_file, not both")
        try:
            return data | {key: read_text(as_in_a_shell(str(file))).rstrip("\r\n")}
        except ValueError as error:
            raise ValueError(f"{key}_file cannot be read: {error}") from None

    return model_validator(mode="before")(staticmethod(read))


def _as_list(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    inside = value.strip()[1:-1] if re.fullmatch(r'\s*\[\s*(".*")?\s*\]\s*', value) else value
    return [item.strip("\"'") for item in re.split(r"[,\s]+", inside) if item]


def _as_pairs(value: Any) -> Any:
    return dict(pair.strip().partition("=")[::2] for pair in value.split(",")) if isinstance(value, str) else value


def _as_path(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        return as_in_a_shell(os.fspath(value)) if value else None
    return value


def _one_line(secret: SecretStr) -> SecretStr:
    if re.search(r"[\r\n\0]", secret.get_secret_value()):
        raise ValueError("it must be a single line")
    return secret


def _known_zone(name: str) -> str:
    zones = {each.lower(): each for each in available_timezones()}
    if (key := name.strip().replace(" ", "_").lower()) not in zones:
        meant = next((zone for each, zone in sorted(zones.items()) if each.endswith(f"/{key}")), "Europe/London")
        raise ValueError(f'give a name from the time zone database, such as "{meant}"')
    return zones[key]


def _as_typed(value: Any) -> Any:
    """An option's value, as a player would give it to `start`."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value) if isinstance(value, int) else value


Listed = BeforeValidator(_as_list)
Paired = BeforeValidator(_as_pairs)
Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

ChannelName = Annotated[str, shaped(CHANNEL, 'write a channel like "#games", in quotes')]
Secret = Annotated[SecretStr, BeforeValidator(lambda v: str(v) if type(v) is int else v), AfterValidator(_one_line)]
Host = Annotated[str, shaped(_HOST, "give a bare name or address; the port has its own key")]
Zone = Annotated[str, AfterValidator(_known_zone)]
DefaultOptions = Annotated[dict[Annotated[str, Lower], Annotated[str, BeforeValidator(_as_typed)]], Paired]
Port = Annotated[int, Field(ge=1, le=65535)]
FilePath = Annotated[Path, BeforeValidator(_as_path)]
OptionalPath = Annotated[Path | None, BeforeValidator(_as_path)]
