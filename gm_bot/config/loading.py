"""Internal: reads the settings from a TOML file and `GM_` variables, and explains what is wrong with them."""

import codecs
import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from gm_bot.config import Backup, ChannelGames, Database, Settings
from gm_bot.problem import Problem

DEFAULT_FILE = Path("config.toml")
_LARGEST_FILE = 1_000_000
# Kubernetes, and Docker's links, make such variables for each service whose name begins with "gm".
_INJECTED = re.compile(
    r"(?!GM_(IRC|DATABASE|GAMES|CHANNELS|WEB|NOTIFY|BACKUP|LOG)__)"  # those are ours, and misspelt
    r"\w+_(SERVICE_HOST|SERVICE_PORT\w*|PORT_\d+_(TCP|UDP|SCTP)\w*|NAME|ENV_\w+)"
)
_OTHER_PROGRAMS_KEYS = {
    "server": "host", "hostname": "host", "address": "host", "network": "host", "use_ssl": "tls", "ssl": "tls",
    "use_tls": "tls", "verify_ssl": "tls_verify", "owner": "admins", "owners": "admins", "nickname": "nick",
}  # fmt: skip


class _Variables(BaseSettings):
    """Plain tables, so that all validation is done once, on the file and the variables together."""

    model_config = SettingsConfigDict(
        env_prefix="GM_", env_nested_delimiter="__", env_ignore_empty=True, enable_decoding=False
    )

    irc: dict[str, str | dict[str, str]] = {}
    database: dict[str, str] = {}
    games: dict[str, str] = {}
    web: dict[str, str] = {}
    notify: dict[str, str] = {}
    backup: dict[str, str] = {}
    log: dict[str, str] = {}


def load_settings(file: Path | None) -> Settings:
    try:
        return Settings.model_validate({"irc": {}} | _gather(file))
    except ValidationError as invalid:
        raise _explained(invalid, ()) from None


def load_database_path(file: Path | None) -> Path:
    """For commands that need no network. In a container, a slip in config.toml must not fail the health check."""
    if file is None and (path := _read_variables().get("database", {}).get("path")):
        return Path(path)
    try:
        return Database.model_validate(_gather(file).get("database", {})).path
    except ValidationError as invalid:
        raise _explained(invalid, ("database",)) from None


def load_backup_folder(file: Path | None) -> Path:
    try:
        folder = Backup.model_validate(_gather(file).get("backup", {})).folder
    except ValidationError as invalid:
        raise _explained(invalid, ("backup",)) from None
    return folder or load_database_path(file).parent / "backups"


def known_keys(model: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        name += ".NAME" * (ChannelGames in kinds)
        if section := next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None):
            yield from known_keys(section, f"{prefix}{name}.")
        else:
            yield prefix + name


def _gather(file: Path | None) -> dict[str, Any]:
    if file is None and DEFAULT_FILE.is_file():
        file = DEFAULT_FILE
    return _merged(_read_file(file) if file else {}, _read_variables())


def _read_file(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            raw = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(
            f"Cannot read the settings file {file}: {error.strerror}. Start from config.example.toml."
        ) from None
    if len(raw) > _LARGEST_FILE:
        raise Problem(f"{file} is over 1 MB, so it is not a settings file. Start from config.example.toml.")
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeError:
        raise Problem(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text).removesuffix("\x1a"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Problem(f"{file} is not valid TOML: {error}. {_toml_cure(text)}") from None


def _toml_cure(text: str) -> str:
    if re.search(r"^\s*```", text, re.MULTILINE):
        return "Remove the ``` lines that were copied along with the settings."
    if odd := re.search("[\u00a0\u200b\u2009\u202f\u3000]", text):
        line = text.count("\n", 0, odd.start()) + 1
        return f"Line {line} has an unusual space (U+{ord(odd[0]):04X}), as text from a web page may: retype it."
    if re.search(r"^\s*\[channels\.#", text, re.MULTILINE):
        return 'A channel needs quotes, as in [channels."#club"].'
    if re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|on|off)\s*(#|$)", text, re.MULTILINE):
        return 'A switch is true or false, in lower case; other words need quotes, as in pace = "off".'
    return 'Text needs straight quotes, as in nick = "gm"; a Windows path needs single ones.'


def _read_variables() -> dict[str, Any]:
    names = [_variable(key) for key in known_keys() if ".NAME." not in key]
    own = {}
    for name, value in ((name.upper(), value) for name, value in os.environ.items() if name.upper().startswith("GM_")):
        is_injected = _INJECTED.fullmatch(name) or re.match("(tcp|udp|sctp)://", value)
        meant = [] if is_injected else difflib.get_close_matches(name, names, n=1, cutoff=0.8)
        if name in names or name.startswith("GM_IRC__CHANNEL_KEYS__"):
            # docker run --env-file keeps quotes. A password may really have them, so a failed login names them.
            is_quoted = (
                re.fullmatch(r"""(["']).*\1""", value) and not name.endswith("PASSWORD") and "KEYS__" not in name
            )
            own[name.lower()] = value[1:-1] if is_quoted else value
        elif meant or ("__" in name and not is_injected):  # other programs use GM_ too
            cure = f"Did you mean {meant[0]}?" if meant else "config.example.toml lists the settings."
            raise Problem(f"The variable {name} is not a setting. {cure}")
    source = EnvSettingsSource(_Variables)
    source.env_vars = {name: value for name, value in own.items() if value}
    try:
        found = source()
    except ValueError:
        raise Problem("Each GM_ variable sets one key, as in GM_IRC__HOST.") from None
    if isinstance(keys := found.get("irc", {}).get("channel_keys"), str):
        found["irc"]["channel_keys"] = dict(pair.strip().partition("=")[::2] for pair in keys.split(","))
    return found


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in over.items()
    }


def _variable(key: str) -> str:
    return "GM_" + key.upper().replace(".", "__")


def _explained(invalid: ValidationError, prefix: tuple[str, ...]) -> Problem:
    # A misspelt key is also a missing one, and the spelling is the cause.
    errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    return Problem(_explain(errors[0], prefix))


def _explain(error: ErrorDetails, prefix: tuple[str, ...]) -> str:
    key = ".".join(part for part in (*prefix, *error["loc"]) if isinstance(part, str) and part != "[key]")
    key = re.sub(r"(?s)(?<=channel_keys)\..*", "", key)  # what follows may be a mistyped key
    if error["type"] == "extra_forbidden":
        keys = list(known_keys())
        keys += sorted({known.rpartition(".")[0] for known in keys})
        elsewhere = [known for known in keys if known.rpartition(".")[2] == key.rpartition(".")[2].lower()]
        section, _, word = key.lower().rpartition(".")
        section = "channels.NAME" if section.startswith("channels.") else section
        siblings = {known.rpartition(".")[2]: known for known in keys if known.rpartition(".")[0] == section}
        near = [_OTHER_PROGRAMS_KEYS.get(word, "")]
        near += difflib.get_close_matches(word, siblings, n=1, cutoff=0.65)
        meant = elsewhere or [siblings[each] for each in near if each in siblings]
        meant = [
            each.replace("channels.NAME", key.rpartition(".")[0]) if section == "channels.NAME" else each
            for each in meant
        ]
        cure = f"Did you mean {meant[0]}?" if meant else "config.example.toml lists the settings."
        return f"There is no setting {key}. {cure}"
    if error["type"] == "missing":
        return f"The setting {key} is missing. Put it in the settings file (--config FILE), or set {_variable(key)}."
    cause = f"it is a section: write [{key}] above its keys" if error["type"] == "model_type" else error["msg"]
    return f"The setting {key} is wrong: {cause.removeprefix('Value error, ').replace('Input', 'it')}."
