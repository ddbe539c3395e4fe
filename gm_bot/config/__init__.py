"""Internal: the settings, by section. `gm_bot.config.loading` reads them."""

from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, model_validator

from gm_bot.api import Refusal
from gm_bot.config.addresses import IrcServer, is_private
from gm_bot.config.values import CHANNEL as CHANNEL
from gm_bot.config.values import NICK as NICK
from gm_bot.config.values import (
    ChannelName,
    DefaultOptions,
    FilePath,
    Host,
    Listed,
    Lower,
    OptionalPath,
    Paired,
    Port,
    Secret,
    Zone,
    secret_or_its_file,
    shaped,
    url_like,
)

Pace = Literal["brisk", "normal", "daily", "off"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class WithPassword(Section):
    password: Secret | None = None
    password_file: OptionalPath = None

    _read_password = secret_or_its_file("password")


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
    public_url: Annotated[str, url_like("ircs://irc.example.org:6697", "irc", "ircs")] = ""
    ca_file: OptionalPath = None
    client_cert_file: OptionalPath = None
    nick: Annotated[str, shaped(NICK, "a nick is one word that starts with a letter")] = "gm"
    channels: Annotated[list[ChannelName], Listed] = ["#simcap"]
    channel_keys: Annotated[dict[ChannelName, Secret], Paired] = {}
    contact: Annotated[str, shaped(r"[^\x00-\x1f]{0,100}", "it is one line of at most 100 characters")] = ""
    admins: Annotated[list[str], Listed] = []
    burst: int = Field(default=5, ge=1)
    lines_per_second: float = Field(default=1.0, ge=0.05)
    commands_per_minute: int = Field(default=60, ge=1)
    timeout_seconds: float = Field(default=60, ge=1)
    styling: bool = True
    quiet_names: bool = True
    require_account: bool = False
    trust_hostmask: bool = False
    sasl: Sasl | None = None

    @property
    def for_players(self) -> IrcServer | None:
        """Where players are told to connect. The bot's own way in may be a container's name or a bouncer."""
        if self.public_url:
            return IrcServer.at(self.public_url)
        may_be_a_bouncer = bool(self.password and self.password.get_secret_value()) or (
            self.sasl is not None and "/" in self.sasl.account  # as in USER/NETWORK
        )
        return None if is_private(self.host) or may_be_a_bouncer else IrcServer(self.host, self.port, self.tls)

    def key_of(self, channel: str) -> str | None:
        keys = (key for name, key in self.channel_keys.items() if name.lower() == channel.lower())
        return next((key.get_secret_value() for key in keys), None)

    @model_validator(mode="after")
    def _external_needs_a_certificate(self) -> Self:
        if self.sasl and self.sasl.mechanism == "external" and not (self.tls and self.client_cert_file):
            raise ValueError('sasl.mechanism = "external" needs tls = true and a client_cert_file')
        return self


class Database(Section):
    path: FilePath = Path("data/gm.sqlite3")


Level = Annotated[Literal["easy", "normal", "hard"], Lower]
GameNames = Annotated[list[Annotated[str, Lower]], Listed]


class Games(Section):
    games: GameNames = []  # none named means all
    variant: Annotated[str, Lower] = "standard"
    default: Annotated[str, Lower] = "simcapitalism"
    pace: Annotated[Pace, Lower] = "normal"
    level: Level | None = None  # of computers; with none, it is easy in a newcomer's first game, and then normal
    options: DefaultOptions = {}
    timezone: Zone = "UTC"
    idle_minutes: int = Field(default=30, ge=1)
    tables_per_channel: int = Field(default=4, ge=1, le=50)
    talk: bool = True


class ChannelGames(Section):
    """What one channel has in place of `Games`."""

    games: GameNames | None = None
    default: Annotated[str, Lower] | None = None
    pace: Annotated[Pace, Lower] | None = None
    variant: Annotated[str, Lower] | None = None
    level: Level | None = None
    options: DefaultOptions | None = None
    timezone: Zone | None = None
    talk: bool | None = None


class Notify(Section):
    ntfy_url: Annotated[str, url_like("https://ntfy.example.org", "http", "https")] = ""
    ntfy_token: Secret | None = None
    ntfy_token_file: OptionalPath = None
    web_push: bool = True
    push_services: Annotated[list[Annotated[str, url_like("https://push.example.org", "http", "https")]], Listed] = []

    _read_token = secret_or_its_file("ntfy_token")


class Backup(Section):
    every_hours: float = Field(default=24, ge=0)  # 0 for never
    keep: int = Field(default=7, ge=1)
    folder: OptionalPath = None  # by default, "backups" beside the database


class Web(Section):
    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 8080
    public_url: Annotated[str, url_like("https://games.example.org", "http", "https")] = ""
    public_host: Host | None = None
    allow_plain_http: bool = False
    max_viewers: int = Field(default=500, ge=1)
    guests: bool = True
    invitations_per_day: int = Field(default=10, ge=1)  # for each member

    @property
    def address(self) -> str | None:
        """Where the pages are, for links."""
        host = self.public_host or self.host
        host = f"[{host}]" if ":" in host else host
        host = "localhost" if host in ("0.0.0.0", "[::]") else host
        return (self.public_url.rstrip("/") or f"http://{host}:{self.port}") if self.enabled else None

    @property
    def gives_secret_links(self) -> bool:
        url = urlsplit(self.address or "")
        return self.enabled and (url.scheme == "https" or is_private(url.hostname or "") or self.allow_plain_http)

    @property
    def address_for_secrets(self) -> str:
        """What a link that holds a secret begins with. Raises a `Refusal`, worded for players, if none may be given."""
        if self.address is None:
            raise Refusal("This bot has its web pages turned off, so everyone plays here in chat.")
        if not self.gives_secret_links:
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
    def takes_invitations(self) -> bool:
        return self.web.guests and self.web.gives_secret_links and not self.irc.require_account

    @property
    def remarks(self) -> list[str]:
        """On what is allowed, but more likely a slip."""
        joined = {name.lower() for name in self.irc.channels}
        remarks = [
            f'[channels."{name}"] is for a channel that is not in irc.channels.'
            for name in self.channels
            if name.lower() not in joined
        ]
        if self.web.enabled and not self.web.gives_secret_links:
            remarks.append(
                "Players get no seat links, since others could read one that is plain HTTP on a public address. "
                "Put HTTPS in front, as docs/serving-pages.md shows, or set web.allow_plain_http."
            )
        return remarks

    def games_in(self, channel: str) -> Games:
        own = next((each for name, each in self.channels.items() if name.lower() == channel.lower()), None)
        games = self.games.model_copy(update=own.model_dump(exclude_none=True)) if own else self.games
        is_default_off = games.games and games.default not in games.games and not (own and own.default)
        return games.model_copy(update={"default": games.games[0]}) if is_default_off else games
