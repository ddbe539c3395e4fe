"""Real IRC servers on loopback."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import trustme

from tests.support.client import Client
from tests.support.programs import ROOT, free_port, is_listening, missing, program, wait_until


class Daemon:
    process = None

    def spawn(self, command, log, as_nobody=False):
        user = "nobody" if as_nobody and os.geteuid() == 0 else None
        with log.open("ab") as output:
            return subprocess.Popen(
                command, stdout=output, stderr=output, stdin=subprocess.DEVNULL, cwd=log.parent, user=user
            )

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()


class Ngircd(Daemon):
    """With its flood limits lifted, unless `stock`."""

    def __init__(self, folder, stock=False, password=None):
        self.binary, self.folder, self.port = program("ngircd"), folder, free_port()
        lifted = "" if stock else "MaxPenaltyTime = 0\nMaxNickLength = 30\nMaxJoins = 0"
        self.settings = (
            "[Global]\nName = ngircd.test\nInfo = tests\nAdminInfo1 = -\nAdminInfo2 = -\nAdminEMail = -\n"
            f"Listen = 127.0.0.1\nPorts = {self.port}\nMotdPhrase = "
            f"tests\n{f'Password = {password}' if password else ''}\n"
            f"[Limits]\nMaxConnectionsIP = 0\nPingTimeout = 600\n{lifted}\n"
            "[Options]\nDNS = no\nIdent = no\nPAM = no\n"
        )

    def start(self):
        (self.folder / "ngircd.conf").write_text(self.settings)
        self.process = self.spawn([self.binary, "-n", "-f", self.folder / "ngircd.conf"], self.folder / "ngircd.log")
        wait_until(lambda: is_listening(self.port), "ngIRCd")


_FLOOD_RULES = {
    "stock": 'threshold="10" recvq="8192" softsendq="8192" hardsendq="262144"',  # as Debian ships it
    "kill": 'threshold="10" recvq="8192" fakelag="no"',
    "slow": 'threshold="10" recvq="8192" commandrate="500"',
}
_NO_FLOOD_RULES = (
    'threshold="1000000" commandrate="1000000000" fakelag="no" recvq="16M" softsendq="16M" hardsendq="64M"'
)
_INSPIRCD_MODULES = (
    "auditorium blockcolor botmode callerid cap chanhistory ircv3 ircv3_accounttag ircv3_batch ircv3_capnotify "
    "ircv3_chghost ircv3_echomessage ircv3_servertime monitor namesx sasl services_account spanningtree ssl_gnutls "
    "sslinfo uhnames"
)
_ATHEME_MODULES = (
    "protocol/inspircd backend/opensex crypto/pbkdf2v2 nickserv/main nickserv/register nickserv/identify "
    "nickserv/logout nickserv/cert memoserv/main memoserv/send memoserv/read saslserv/main saslserv/plain "
    "saslserv/external nickserv/group nickserv/set_core nickserv/set_accountname"
)


class Inspircd(Daemon):
    """`port` and `tls_port` have no flood limits; `limited` holds a port for each set of them."""

    def __init__(self, folder, services=False):
        self.binary, self.folder, self.services = program("inspircd"), folder, None
        self.atheme = program("atheme-services") if services else None
        self.port, self.tls_port, self.link_port = free_port(), free_port(), free_port()
        self.limited = {name: free_port() for name in _FLOOD_RULES}
        self.authority, self.ca_file = trustme.CA(), folder / "ca.pem"
        self.authority.cert_pem.write_to_path(self.ca_file)
        certificate = self.authority.issue_cert("127.0.0.1")
        certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
        certificate.private_key_pem.write_to_path(folder / "key.pem")

    def start(self):
        (self.folder / "inspircd.conf").write_text(self._inspircd_settings())
        command = [self.binary, "--config", self.folder / "inspircd.conf", "--nofork", "--nopid"]
        self.process = self.spawn(command + ["--runasroot"] * (os.geteuid() == 0), self.folder / "inspircd.log")
        wait_until(lambda: is_listening(self.port), lambda: (self.folder / "inspircd.log").read_text())
        log = self.folder / "atheme.log"
        if self.atheme and self.services is None:
            (self.folder / "atheme.conf").write_text(self._atheme_settings())
            log.touch()
            options = [
                "-c",
                self.folder / "atheme.conf",
                "-D",
                self.folder,
                "-l",
                log,
                "-p",
                self.folder / "atheme.pid",
            ]
            self.services, self._links = self.spawn([self.atheme, "-n", *options], self.folder / "atheme.out"), 0
        if self.atheme:
            self._links += 1
            wait_until(lambda: log.read_text().count("finished synching") >= self._links, log.read_text)

    def __exit__(self, *_error):
        if self.services:
            self.services.kill()
            self.services.wait()
        self.stop()

    def register(self, *accounts):
        """Each gets the password "pw-ACCOUNT"."""
        for client in [Client(self.port, account, wait=False) for account in accounts]:
            with client.signed_on():
                client.say("NickServ", f"REGISTER pw-{client.nick} {client.nick}@example.invalid")
                client.expect_raw(r" 900 ")

    def _inspircd_settings(self):
        anyone = (
            'allow="127.0.0.1" resolvehostnames="no" useident="no" localmax="1000" globalmax="1000" maxchans="1000"'
        )
        lines = [
            '<server name="inspircd.test" description="tests" network="Test" id="1AA">',
            '<admin name="-" nick="-" email="-">',
            '<path configdir="{0}" datadir="{0}" logdir="{0}" runtimedir="{0}">'.format(self.folder),  # noqa: UP032
            '<dns enabled="no" server="127.0.0.1" sourceip="127.0.0.1">',
            '<performance netbuffersize="65534" clonesonconnect="no">',
            *(f'<module name="{name}">' for name in _INSPIRCD_MODULES.split()),
            '<sslprofile name="tls" provider="gnutls" certfile="cert.pem" keyfile="key.pem" hash="sha256">',
            *(
                f'<bind address="127.0.0.1" port="{port}" type="clients">'
                for port in [self.port, *self.limited.values()]
            ),
            f'<bind address="127.0.0.1" port="{self.tls_port}" type="clients" sslprofile="tls">',
            f'<bind address="127.0.0.1" port="{self.link_port}" type="servers">',
            *(
                f'<connect name="{name}" port="{self.limited[name]}" {anyone} {rules}>'
                for name, rules in _FLOOD_RULES.items()
            ),
            f'<connect name="lifted" {anyone} {_NO_FLOOD_RULES}>',
            '<chanhistory bots="yes" prefixmsg="no">',
            '<sasl target="services.test" requiressl="no">',
            '<link name="services.test" ipaddr="127.0.0.1" port="1" allowmask="127.0.0.1/32" sendpass="x" '
            'recvpass="x">',
            '<uline server="services.test" silent="yes">',
        ]
        return "\n".join(lines) + "\n"

    def _atheme_settings(self):
        lines = [
            *(f'loadmodule "modules/{name}";' for name in _ATHEME_MODULES.split()),
            'serverinfo { name = "services.test"; desc = "tests"; numeric = "00A"; recontime = 1; netname = "Test";',
            '  hidehostsuffix = "test"; adminname = "-"; adminemail = "a@example.invalid"; auth = none;',
            '  registeremail = "a@example.invalid"; loglevel = { error; info; network; }; maxlogins = 9; '
            "maxusers = 99; };",
            f'uplink "inspircd.test" {{ host = "127.0.0.1"; port = {self.link_port}; password = "x"; }};',
            *(
                f'{name.lower()} {{ nick = "{name}"; user = "{name}"; host = "services.test"; real = "-"; }};'
                for name in ("NickServ", "MemoServ", "SaslServ")
            ),
            "general { flood_msgs = 0; };",
        ]
        return "\n".join(lines) + "\n"


class Nginx(Daemon):
    """The manual's own recipe, in front of the bot's pages."""

    def __init__(self, folder, bot_port):
        self.binary, self.folder, self.port = program("nginx", "nginx-light"), folder, free_port()
        self.locations = (ROOT / "deploy" / "nginx.conf").read_text().replace(":8080", f":{bot_port}")

    def start(self):
        paths = " ".join(
            f"{kind}_temp_path {self.folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        server = f"server {{ listen 127.0.0.1:{self.port};\n{self.locations}}}"
        settings = (
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {paths} {server} }}"
        )
        (self.folder / "nginx.conf").write_text(settings)
        command = [self.binary, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process = self.spawn(command, self.folder / "nginx.log")
        wait_until(lambda: is_listening(self.port), (self.folder / "nginx.log").read_text)


class Hybrid(Daemon):
    """With the flood limits that Debian ships."""

    def __init__(self):
        self.binary, self.port = program("ircd-hybrid"), free_port()

    def start(self):
        self.folder = folder_for_nobody()
        (self.folder / "ircd.conf").write_text(
            'serverinfo { name = "hybrid.test"; sid = "1AA"; description = "tests"; max_nick_length = 15; };\n'
            "class "
            '{ name = "users"; ping_time = 90 seconds; max_number = 100; sendq = 100 kbytes; recvq = 2560 bytes; };\n'
            f'listen {{ host = "127.0.0.1"; port = {self.port}; }};\n'
            'auth { user = "*@*"; class = "users"; flags = exceed_limit; };\n'
            "general "
            "{ disable_auth = yes; throttle_time = 0; default_floodcount = 10; default_floodtime = 1 second; };\n"
        )
        files = [
            word
            for kind in ("log", "pid", "kline", "dline", "xline", "resv")
            for word in (f"-{kind}file", self.folder / kind)
        ]
        command = [self.binary, "-foreground", "-configfile", self.folder / "ircd.conf", *files]
        self.process = self.spawn(command, self.folder / "hybrid.log", as_nobody=True)
        wait_until(lambda: is_listening(self.port), (self.folder / "hybrid.log").read_text)


class Znc(Daemon):
    """A bouncer for the nick gm, whose password is "gm/net:secret"."""

    def __init__(self, server_port):
        self.binary, self.port, self.server_port = program("znc"), free_port(), server_port

    def start(self):
        self.folder = folder_for_nobody()
        (self.folder / "configs").mkdir()
        (self.folder / "configs").chmod(0o777)
        settings = self.folder / "configs" / "znc.conf"
        settings.write_text(
            f"Version = 1.8.2\n<Listener l>\nHost = 127.0.0.1\nPort = {self.port}\nIPv6 = false\n</Listener>\n"
            "<User gm>\nPass = secret\nNick = gm\nIdent = gm\n"
            f"<Network net>\nFloodRate = -1\nServer = 127.0.0.1 {self.server_port}\n</Network>\n</User>\n"
        )
        settings.chmod(0o666)
        self.process = self.spawn([self.binary, "-f", "-d", self.folder], self.folder / "znc.log", as_nobody=True)
        wait_until(lambda: is_listening(self.port), (self.folder / "znc.log").read_text, 10)


class Ntfy(Daemon):
    """`settings` are further lines of its file."""

    def __init__(self, folder, settings=""):
        self.settings = settings
        self.binary = shutil.which("ntfy") or missing("ntfy is not installed: it is on conda-forge")
        self.folder, self.port = folder, free_port()
        self.address = f"http://127.0.0.1:{self.port}"

    def start(self):
        (self.folder / "ntfy.yml").write_text(f'listen-http: "127.0.0.1:{self.port}"\n{self.settings}\n')
        self.process = self.spawn(
            [self.binary, "serve", "--config", self.folder / "ntfy.yml"], self.folder / "ntfy.log"
        )
        wait_until(lambda: is_listening(self.port), (self.folder / "ntfy.log").read_text)

    def messages(self, topic):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.address}/{topic}/json?poll=1", timeout=10) as response:
            return [json.loads(line)["message"] for line in response]


def folder_for_nobody():
    """For a program that will not run as root. Only its own user may enter pytest's folders."""
    folder = tempfile.mkdtemp(prefix="gm-bot-test-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if os.geteuid() == 0:
        shutil.chown(folder, "nobody")
    return Path(folder)
