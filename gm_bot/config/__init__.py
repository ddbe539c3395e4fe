"""Internal: the settings, by section. `gm_bot.config.loading` reads them."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, model_validator

from gm_bot.api import Refusal
from gm_bot.config.addresses import is_private

Pace = Literal["brisk", "normal", "daily", "off"]
NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}-]{1,50}")
CHANNEL = re.compile(r"[#&+!][^\s,\x00-\x1f]{1,63}")


def _shaped(pattern: re.Pattern[str] | str, cure: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(cure)
        return value

    return AfterValidator(check)


def _as_list(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    inside = value.strip()[1:-1] if re.fullmatch(r'\s*\[\s*(".*")?\s*\]\s*', value) else value
    return [item.strip("\"'") for item in re.split(r"[,\s]+", inside) if item]


def _one_line(secret: SecretStr) -> SecretStr:
    if re.search(r"[\r\n\0]", secret.get_secret_value()):
        raise ValueError("it must be a single line")
    return secret


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


ChannelName = Annotated[str, _shaped(CHANNEL, 'write a channel like "#games", in quotes')]
Secret = Annotated[SecretStr, BeforeValidator(lambda v: str(v) if type(v) is int else v), AfterValidator(_one_line)]
_HOST = r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-fA-F:]*:[\da-fA-F]*:[\da-fA-F:.]*"
Host = Annotated[str, _shaped(_HOST, "give a bare name or address; the port has its own key")]
_URL = r"|https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?(/[^\s?#\x00-\x1f]*)?"
Port = Annotated[int, Field(ge=1, le=65535)]
Lower = BeforeValidator(_lower)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def _secret_or_its_file(key: str) -> Any:
    """A validator that fills `key` from the file that `key_file` names."""

    def read(data: Any) -> Any:
        if not isinstance(data, dict) or not (file := data.get(f"{key}_file")):
            return data
        if data.get(key):
            raise ValueError(f"give {key} or {key}_file, not both")
        try:
            return data | {key: Path(str(file)).read_text("utf-8-sig").rstrip("\r\n")}
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
            raise ValueError(f"{key}_file {file} cannot be read ({cause})") from None

    return model_validator(mode="before")(staticmethod(read))


class WithPassword(Section):
    password: Secret | None = None
    password_file: Path | None = None

    _read_password = _secret_or_its_file("password")


class Sasl(WithPassword):
    mechanism: Annotated[Literal["plain", "external", "nickserv"], Lower] = "plain"
    account: str = ""

    @model_validator(mode="after")
    def _has_a_login(self) -> Self:
        if self.mechanism != "external" and not (self.account and self.password):
            raise ValueError('give account and password, or mechanism = "external"')
        return self


class Irc(WithPassword):
    host: Host
    port: Port = 6697
    tls: bool = True
    tls_verify: bool = True
    ca_file: Path | None = None
    client_cert_file: Path | None = None
    nick: Annotated[str, _shaped(NICK, "a nick is one word that starts with a letter")] = "gm"
    channels: Annotated[list[ChannelName], BeforeValidator(_as_list)] = ["#simcap"]
    channel_keys: dict[ChannelName, Secret] = {}
    contact: Annotated[str, _shaped(r"[^\x00-\x1f]{0,100}", "it is one line of at most 100 characters")] = ""
    admins: Annotated[list[str], BeforeValidator(_as_list)] = []
    burst: int = Field(default=5, ge=1)
    lines_per_second: float = Field(default=1.0, ge=0.05)
    commands_per_minute: int = Field(default=60, ge=1)
    timeout_seconds: float = Field(default=60, ge=1)
    styling: bool = True
    quiet_names: bool = True
    require_account: bool = False
    trust_hostmask: bool = True
    sasl: Sasl | None = None

    def key_of(self, channel: str) -> str | None:
        keys = (key for name, key in self.channel_keys.items() if name.lower() == channel.lower())
        return next((key.get_secret_value() for key in keys), None)

    @model_validator(mode="after")
    def _external_needs_a_certificate(self) -> Self:
        if self.sasl and self.sasl.mechanism == "external" and not (self.tls and self.client_cert_file):
            raise ValueError('sasl.mechanism = "external" needs tls = true and a client_cert_file')
        return self


class Database(Section):
    path: Path = Path("data/gm.sqlite3")


GameNames = Annotated[list[Annotated[str, Lower]], BeforeValidator(_as_list)]


class Games(Section):
    games: GameNames = []  # none named means all
    variant: Annotated[str, Lower] = "standard"
    default: Annotated[str, Lower] = "simcapitalism"
    pace: Annotated[Pace, Lower] = "normal"
    idle_minutes: int = Field(default=30, ge=1)
    tables_per_channel: int = Field(default=4, ge=1, le=50)


class ChannelGames(Section):
    """What one channel has in place of `Games`."""

    games: GameNames | None = None
    default: Annotated[str, Lower] | None = None
    pace: Annotated[Pace, Lower] | None = None
    variant: Annotated[str, Lower] | None = None


class Notify(Section):
    ntfy_url: Annotated[
        str, _shaped(r"|https?://[^\s?#@]+", "write it like https://ntfy.example.org, with no login, as players see it")
    ] = ""
    ntfy_token: Secret | None = None
    ntfy_token_file: Path | None = None

    _read_token = _secret_or_its_file("ntfy_token")


class Backup(Section):
    every_hours: float = Field(default=24, ge=0)  # 0 for never
    keep: int = Field(default=7, ge=1)
    folder: Path | None = None  # by default, "backups" beside the database


class Web(Section):
    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 8080
    public_url: Annotated[str, _shaped(_URL, "write it like https://games.example.org")] = ""
    allow_plain_http: bool = False
    max_viewers: int = Field(default=500, ge=1)
    guests: bool = True

    @property
    def address(self) -> str | None:
        """Where the pages are, for links."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        host = "localhost" if host in ("0.0.0.0", "[::]") else host
        return (self.public_url.rstrip("/") or f"http://{host}:{self.port}") if self.enabled else None

    @property
    def address_for_secrets(self) -> str:
        """What a link that holds a secret begins with. Raises a `Refusal`, worded for players, if none may be given."""
        if self.address is None:
            raise Refusal("This bot has its web pages turned off, so everyone plays here in chat.")
        url = urlsplit(self.address)
        if url.scheme == "http" and not is_private(url.hostname or "") and not self.allow_plain_http:
            raise Refusal(
                "I give no private links, since my pages are not on HTTPS and others could read a link on its way. "
                "You can play here in chat. Whoever runs this bot can mend it in web.public_url."
            )
        return self.address


class Log(Section):
    level: Annotated[Literal["debug", "info", "warning", "error"], Lower] = "info"


class Settings(Section):
    irc: Irc
    database: Database = Database()
    games: Games = Games()
    channels: dict[ChannelName, ChannelGames] = {}
    web: Web = Web()
    notify: Notify = Notify()
    backup: Backup = Backup()
    log: Log = Log()

    @property
    def backup_folder(self) -> Path:
        return self.backup.folder or self.database.path.parent / "backups"

    @property
    def remarks(self) -> list[str]:
        """On what is allowed, but more likely a slip."""
        joined = {name.lower() for name in self.irc.channels}
        return [
            f'[channels."{name}"] is for a channel that is not in irc.channels.'
            for name in self.channels
            if name.lower() not in joined
        ]

    def games_in(self, channel: str) -> Games:
        own = next((each for name, each in self.channels.items() if name.lower() == channel.lower()), ChannelGames())
        games = self.games.model_copy(update=own.model_dump(exclude_none=True))
        is_default_off = games.games and games.default not in games.games and own.default is None
        return games.model_copy(update={"default": games.games[0]}) if is_default_off else games
