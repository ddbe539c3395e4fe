import os
import re
from pathlib import Path

import pytest

from gm_bot.api import Refusal
from gm_bot.config import Irc, Settings, Web
from gm_bot.config.loading import known_keys, load_database_path, load_settings
from gm_bot.problem import Problem
from tests.support.programs import ROOT

MINIMAL = '[irc]\nhost = "irc.test"\n'


@pytest.fixture(autouse=True)
def _no_settings_around(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("GM_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "settings.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(file)

    return load


def test_the_example_names_every_key_and_shows_the_defaults():
    example = ROOT / "config.example.toml"
    assert dict(load_settings(example)) == dict(Settings.model_validate({"irc": {"host": "irc.example.org"}}))
    for key in known_keys():
        assert re.search(rf"^(# )?{key.rpartition('.')[2]} = ", example.read_text(), re.MULTILINE), key


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_on_windows_with_one_channel_as_a_string(load, encoding):
    text = f'{MINIMAL}channels = "#spiele-für-alle"\n'.replace("\n", "\r\n")
    assert load(text.encode(encoding)).irc.channels == ["#spiele-für-alle"]


@pytest.mark.parametrize("channels", ["#a,#b", "#a, #b", "#a #b", '["#a", "#b"]'])
def test_variables_alone_are_enough(monkeypatch, channels):
    variables = {"HOST": "irc.test", "CHANNELS": channels, "TLS": "no", "SASL__ACCOUNT": "gm", "SASL__PASSWORD": "007"}
    for name, value in variables.items():
        monkeypatch.setenv(f"GM_IRC__{name}", value)
    irc = load_settings(None).irc
    assert (irc.channels, irc.tls, irc.sasl.password.get_secret_value()) == (["#a", "#b"], False, "007")


@pytest.mark.parametrize("password", ["null", '{"a": 1}', " spaced ", "true"])
def test_a_password_is_taken_as_it_is(load, monkeypatch, password):
    monkeypatch.setenv("GM_IRC__PASSWORD", password)
    assert load(MINIMAL).irc.password.get_secret_value() == password


def test_a_variable_beats_the_file_and_a_secret_can_come_from_a_file(load, monkeypatch, tmp_path):
    (tmp_path / "secret").write_text("hunter2\r\n")
    monkeypatch.setenv("GM_IRC__NICK", "referee")
    monkeypatch.setenv("GM_IRC__SASL__PASSWORD_FILE", "secret")
    settings = load(f'{MINIMAL}nick = "gm"\n[irc.sasl]\naccount = "gm"\n')
    assert (settings.irc.nick, settings.irc.sasl.password.get_secret_value()) == ("referee", "hunter2")
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", r"irc\.host is missing.*GM_IRC__HOST"),
        ('[irc]\nhots = "x"', r"no setting irc\.hots\. Did you mean irc\.host"),
        (f"{MINIMAL}[wbe]\nport = 1", "Did you mean web"),
        (f'{MINIMAL}pace = "brisk"', r"Did you mean games\.pace"),
        (f"{MINIMAL}port = 70000", r"irc\.port.*65535"),
        (f'{MINIMAL}channels = ["games"]', r'irc\.channels.*"#games"'),
        (f'{MINIMAL}nick = "g m"', r"irc\.nick.*one word"),
        (f'{MINIMAL}password = "hunter2\\nQUIT"', r"irc\.password.*single line"),
        (f'{MINIMAL}password_file = "nowhere"', "password_file cannot be read: nowhere: No such file"),
        (f'{MINIMAL}[irc.sasl]\npassword = "hunter2"', r"irc\.sasl.*account and password"),
        (f'{MINIMAL}[games]\npace = "fast"', r"games\.pace.*'brisk'"),
        ('[irc]\nhost = "irc.test:6697"', "port has its own key"),
        (f'{MINIMAL}[channels.#club]\npace = "daily"', "not valid TOML.*line 3"),
        (f'{MINIMAL}[channels."#club"]\npase = "daily"', r"Did you mean channels\.#club\.pace"),
        (f'{MINIMAL}[notify]\nntfy_url = "https://gm:hunter2@ntfy.test"', "no login"),
        ('irc = "irc.test"', r"write \[irc\]"),
        ("[irc]\nhost = “irc.test”", "Invalid value.*line 2"),
        ('[irc]\npassword = "hunter2', "Unterminated string.*line 2"),
        ('[irc]\rhost = "irc.test"', "not valid TOML.*line 1"),
        (MINIMAL.encode("utf-16"), "line 1 .* is not UTF-8"),
        (f'{MINIMAL}server = "x"', r"no setting irc\.server\. config\.example"),
        (f'_env_prefix = "X_"\n{MINIMAL}', "no setting _env_prefix"),
        (f'{MINIMAL}[backup]\nfolder = "a\\u0000b"', r"backup\.folder.*NUL"),
        (f'{MINIMAL}password_file = "a\\u0000b"', r"password_file.*NUL"),
        (f'{MINIMAL}password_file = "/dev/zero"', "over 1 MB"),
        (f'{MINIMAL}[database]\npath = ""', r"database\.path.*give a path"),
        (f'{MINIMAL}[database]\npath = "$NEVER_SET/gm"', r"database\.path.*\$NEVER_SET"),
        (f'{MINIMAL}[database]\npath = "~no-such-user/gm"', r"database\.path.*~no-such-user"),
        (f'{MINIMAL}[web]\npublic_url = "http://[:::]"', r"web\.public_url"),
        (f'{MINIMAL}[web]\npublic_url = "http://localhost:hunter2@games.test"', r"web\.public_url.*no login"),
        (f'{MINIMAL}public_url = "irc.test"', r"irc\.public_url.*ircs://"),
        (f'{MINIMAL}channel_keys = {{ "#a hunter2" = "" }}', r"irc\.channel_keys is wrong"),
        (f'{MINIMAL}[web]\nhost = "a..b"', r"web\.host"),
        (f"{MINIMAL}tls = False", "line 3"),
        (b'[irc]\nhost = "\xe9"', "line 2 .* is not UTF-8"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="huge"),
    ],
)
def test_a_bad_file_names_the_key_and_the_cure(load, content, message):
    with pytest.raises(Problem, match=message) as problem:
        load(content)
    assert "hunter2" not in str(problem.value)


@pytest.mark.parametrize("name", ["GM_IRC_HOST", "GM_IRC__HOTS", "GM_IRC__HOST_NAME"])
def test_a_misspelt_variable_is_named_with_the_likely_one(monkeypatch, name):
    monkeypatch.setenv(name, "irc.test")
    with pytest.raises(Problem, match=f"{name} is not a setting. Did you mean GM_IRC__HOST"):
        load_settings(None)


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_a_path_means_what_it_would_in_a_shell(monkeypatch, tmp_path, home):
    monkeypatch.setenv("HOME", str(folder := tmp_path / "home"))
    monkeypatch.setenv("GM_DATABASE__PATH", f"{home}/gm.sqlite3")
    folder.mkdir()
    (folder / "secret").write_text("hunter2")
    paths = f'password_file = "{home}/secret"\nca_file = "{home}/ca"\nclient_cert_file = ""'
    (folder / "gm.toml").write_text(f'{MINIMAL}{paths}\n[backup]\nfolder = "{home}"')
    settings = load_settings(Path(f"{home}/gm.toml"))
    assert settings.database.path == load_database_path(None) == folder / "gm.sqlite3"
    assert (settings.irc.ca_file, settings.irc.client_cert_file, settings.backup_folder) == (
        folder / "ca",
        None,
        folder,
    )
    assert settings.irc.password.get_secret_value() == "hunter2"


def test_a_database_in_a_folder_really_called_tilde_is_not_passed_over(load, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "~").mkdir()
    (tmp_path / "~" / "gm.sqlite3").touch()
    with pytest.raises(Problem, match=re.escape(f"{tmp_path}/~/gm.sqlite3")):
        load(f'{MINIMAL}[database]\npath = "~/gm.sqlite3"')
    assert load(f'{MINIMAL}[database]\npath = "./~/gm.sqlite3"').database.path.exists()


def test_a_pipe_that_nobody_writes_to_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "config.toml")
    with pytest.raises(Problem, match=r"irc\.host is missing"):
        load_settings(None)


def test_what_kubernetes_and_docker_put_in_the_environment_is_harmless(monkeypatch):
    injected = {
        "GM_PORT": "tcp://10.0.0.1:80", "GM_WEB_PORT": "tcp://10.0.0.1:80", "GM_WEB_SERVICE_HOST": "10.0.0.1",
        "GM_IRC_PORT_6667_TCP_ADDR": "10.0.0.2", "GM_IRC_SERVICE_PORT_IRC": "6667", "GM_IRC_NAME": "/gm/irc",
        "GM_SERVICE_PORT": "80", "GM_WEB_PORT_80_TCP_PORT": "80", "GM_OLD_ENV_GM_IRC__HOST": "other.test",
        "GM_IRC__HOST": '"irc.test"', "GM_IRC__CHANNEL_KEYS": "'#a=key'", "GM_DATABASE__PATH": '"/data/x"',
    }  # fmt: skip
    for name, value in injected.items():
        monkeypatch.setenv(name, value)
    settings = load_settings(None)
    assert (settings.irc.host, settings.irc.key_of("#a"), str(settings.database.path)) == ("irc.test", "key", "/data/x")


def test_a_slip_in_the_usual_file_does_not_hide_a_database_that_a_variable_names(monkeypatch, tmp_path):
    (tmp_path / "config.toml").write_text("[games")
    monkeypatch.setenv("GM_DATABASE__PATH", "/data/x")
    assert str(load_database_path(None)) == "/data/x"


def test_backups_are_daily_and_the_ntfy_token_is_a_secret_that_may_come_from_a_file(load, tmp_path):
    (tmp_path / "token").write_text("tk_hunter2\n")
    settings = load(f'{MINIMAL}[notify]\nntfy_token_file = "token"')
    assert (settings.backup.every_hours, settings.notify.ntfy_token.get_secret_value()) == (24, "tk_hunter2")
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    "host", ["localhost:8080", "127.0.0.1", "[::1]", "192.168.1.20:8080", "100.100.1.2", "[fd00::2]", "pi", "pi.local"]
)
def test_secret_links_may_be_plain_http_on_a_private_network(host):
    assert Web(enabled=True, public_url=f"http://{host}/").address_for_secrets == f"http://{host}"


@pytest.mark.parametrize(
    "host", ["games.example.org", "203.0.113.5", "[2001:db8::1]", "10.0.0.1.example.org", "localhost.org", "3405803781"]
)
def test_on_a_public_address_secret_links_need_https_or_the_operators_leave(host):
    with pytest.raises(Refusal, match="HTTPS"):
        _ = Web(enabled=True, public_url=f"http://{host}").address_for_secrets
    assert Web(enabled=True, public_url=f"http://{host}", allow_plain_http=True).address_for_secrets == f"http://{host}"
    assert Web(enabled=True, public_url=f"https://{host}").address_for_secrets == f"https://{host}"


@pytest.mark.parametrize(
    ("irc", "told"),
    [
        ({"host": "irc.example.org"}, ("irc.example.org", 6697, True)),
        ({"host": "irc"}, None),
        ({"host": "127.0.0.1"}, None),
        ({"host": "10.0.0.7"}, None),
        ({"host": "znc.example.org", "password": "gm/net:hunter2"}, None),
        ({"host": "soju.example.org", "sasl": {"account": "gm/net", "password": "hunter2"}}, None),
        ({"host": "irc", "public_url": "irc://192.168.1.20"}, ("192.168.1.20", 6667, False)),
        ({"host": "irc", "public_url": "ircs://[2001:db8::1]:7000/"}, ("2001:db8::1", 7000, True)),
    ],
)
def test_players_are_told_only_of_a_server_that_is_meant_for_them(irc, told):
    assert Irc.model_validate(irc).for_players == told
