"""Internal: reads the settings from a TOML file and `GM_` variables, and explains what is wrong with them."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from gm_bot.config import Backup, ChannelGames, Database, Settings
from gm_bot.config.files import as_in_a_shell, read_text
from gm_bot.problem import Problem

DEFAULT_FILE = Path("config.toml")
# Kubernetes, and Docker's links, make such variables for each service whose name begins with "gm".
_INJECTED = re.compile(
    r"(?!GM_(IRC|DATABASE|GAMES|CHANNELS|WEB|NOTIFY|BACKUP|LOG)__)"  # those are ours, and misspelt
    r"\w+_(SERVICE_HOST|SERVICE_PORT\w*|PORT_\d+_(TCP|UDP|SCTP)\w*|NAME|ENV_\w+)"
)


class _Sources(BaseSettings):
    """The variables, and beneath them the file's tables, which are given as arguments."""

    model_config = SettingsConfigDict(env_prefix="GM_", env_nested_delimiter="__", enable_decoding=False)

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_rest: Any, **_named: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        variables = EnvSettingsSource(settings_cls)
        variables.env_vars = _own_variables()
        return variables, init_settings


class _Everything(_Sources, Settings):
    model_config = SettingsConfigDict(extra="forbid")


class _OnlyDatabase(_Sources, extra="ignore"):
    database: Database = Database()


class _OnlyBackup(_Sources, extra="ignore"):
    backup: Backup = Backup()


_Loaded = TypeVar("_Loaded", bound=_Sources)


def load_settings(file: Path | None) -> Settings:
    return _load(_Everything, {"irc": {}} | _read_file(file))


def load_database_path(file: Path | None) -> Path:
    """For commands that need no network. In a container, a slip in config.toml must not fail the health check."""
    needs_the_file = file is not None or "gm_database__path" not in _own_variables()
    return _load(_OnlyDatabase, _read_file(file) if needs_the_file else {}).database.path


def load_backup_folder(file: Path | None) -> Path:
    return _load(_OnlyBackup, _read_file(file)).backup.folder or load_database_path(file).parent / "backups"


def known_keys(model: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        name += ".NAME" * (ChannelGames in kinds)
        if section := next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None):
            yield from known_keys(section, f"{prefix}{name}.")
        else:
            yield prefix + name


def _load(model: type[_Loaded], tables: dict[str, Any]) -> _Loaded:
    if option := next((key for key in tables if key.startswith("_")), None):  # pydantic-settings would obey it
        raise Problem(_no_such_setting(option))
    try:
        return model(**tables)
    except ValidationError as invalid:
        # A misspelt key is also a missing one, and the spelling is the cause.
        raise Problem(_explain(min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden"))) from None


def _read_file(file: Path | None) -> dict[str, Any]:
    if file is None and not os.path.lexists(DEFAULT_FILE):
        return {}
    file = file or DEFAULT_FILE
    try:
        text = read_text(as_in_a_shell(str(file)))
    except ValueError as error:
        raise Problem(f"Cannot read the settings file: {error}. config.example.toml is one to start from.") from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("end of document", f"the end of line {len(text.splitlines())}")
        raise Problem(
            f"{file} is not valid TOML: {cause}. config.example.toml shows how each key is written."
        ) from None


def _own_variables() -> dict[str, str]:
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
            raise Problem(f"The variable {name} is not a setting. {_cure(meant)}")
    return {name: value for name, value in own.items() if value}


def _variable(key: str) -> str:
    return "GM_" + key.upper().replace(".", "__")


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str) and part != "[key]")
    key = re.sub(r"(?s)(?<=channel_keys)\..*", "", key)  # what follows may be a mistyped key
    if error["type"] == "extra_forbidden":
        return _no_such_setting(key)
    if error["type"] == "missing":
        return f"The setting {key} is missing. Put it in the settings file (--config FILE), or set {_variable(key)}."
    causes = {"model_type": f"it is a section: write [{key}] above its keys", "path_type": "give a path, in quotes"}
    cause = causes.get(error["type"], error["msg"])
    return f"The setting {key} is wrong: {cause.removeprefix('Value error, ').replace('Input', 'it')}."


def _no_such_setting(key: str) -> str:
    """Offers the same word in another section, or else a like word in the same one."""
    section, _, word = key.rpartition(".")
    own_channel = section if section.startswith("channels.") else "channels.NAME"
    keys = [known.replace("channels.NAME", own_channel) for known in known_keys()]
    keys += sorted({known.rpartition(".")[0] for known in keys})
    elsewhere = [known for known in keys if known.rpartition(".")[2] == word.lower()]
    siblings = {known.rpartition(".")[2]: known for known in keys if known.rpartition(".")[0] == section}
    alike = [siblings[each] for each in difflib.get_close_matches(word.lower(), siblings, n=1, cutoff=0.65)]
    return f"There is no setting {key}. {_cure(elsewhere or alike)}"


def _cure(meant: list[str]) -> str:
    return f"Did you mean {meant[0]}?" if meant else "config.example.toml lists the settings."
