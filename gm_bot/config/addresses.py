"""Internal: the addresses that players are given, and how far each reaches, judged by its spelling alone."""

import re
from ipaddress import ip_address, ip_network
from typing import NamedTuple, Self
from urllib.parse import urlsplit

_THIS_MACHINE = ("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128")
# 100.64.0.0/10 is where Tailscale and its like put their members.
_PRIVATE = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10", "fc00::/7", "fe80::/10")
_LOCAL_NAME = re.compile(r"[a-z][\w-]*|.+\.(local|lan|internal|home\.arpa)")


class IrcServer(NamedTuple):
    host: str
    port: int
    tls: bool

    @classmethod
    def at(cls, url: str) -> Self:
        parts = urlsplit(url)
        tls = parts.scheme == "ircs"
        return cls(parts.hostname or "", parts.port or (6697 if tls else 6667), tls)

    def __str__(self) -> str:
        return f"{self.host} port {self.port}{' with TLS' if self.tls else ''}"


def is_this_machine(host: str) -> bool:
    return host.lower().rstrip(".").rpartition(".")[2] == "localhost" or _is_within(host, _THIS_MACHINE)


def is_private(host: str) -> bool:
    """Whether it can be reached only from this machine or its own network."""
    return is_this_machine(host) or _is_within(host, _PRIVATE) or bool(_LOCAL_NAME.fullmatch(host.lower().rstrip(".")))


def _is_within(host: str, networks: tuple[str, ...]) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return any(address in ip_network(network) for network in networks)
