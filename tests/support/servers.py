"""Real IRC servers on loopback."""

import os
import subprocess

import trustme

from tests.support.client import Client
from tests.support.programs import free_port, is_listening, program, wait_until


class Daemon:
    process = None

    def spawn(self, command, log):
        with log.open("ab") as output:
            return subprocess.Popen(command, stdout=output, stderr=output, stdin=subprocess.DEVNULL, cwd=log.parent)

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
    "blockcolor botmode callerid cap chanhistory ircv3 ircv3_accounttag ircv3_batch ircv3_capnotify ircv3_chghost "
    "ircv3_echomessage ircv3_servertime namesx sasl services_account spanningtree ssl_gnutls sslinfo uhnames"
)
_ATHEME_MODULES = (
    "protocol/inspircd backend/opensex crypto/pbkdf2v2 nickserv/main nickserv/register nickserv/identify "
    "nickserv/logout nickserv/cert saslserv/main saslserv/plain saslserv/external"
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
                for name in ("NickServ", "SaslServ")
            ),
            "general { flood_msgs = 0; };",
        ]
        return "\n".join(lines) + "\n"
