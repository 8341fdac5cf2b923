"""Where a shared server listens, what its links begin with, and the names that it answers to."""

import ipaddress
import socket
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import ifaddr

from hotwash.domain.errors import Refused, quoted

EVERYWHERE = "0.0.0.0"


class Address(NamedTuple):
    """`url` is the server's front page, as its visitors reach it."""

    url: str
    port: int

    @classmethod
    def of(cls, host: str, port: int, url: str | None = None) -> Self:
        if url is not None:
            return cls(public_url(url), port)
        name = _on_the_network() if host in (EVERYWHERE, "::") else host
        return cls(f"http://{f'[{name}]' if ':' in name else name}:{port}/", port)

    @property
    def origin(self) -> str:
        return self.url.removesuffix("/")

    def answers_to(self, host: str) -> bool:
        """Whether a Host header is a number or a name of this server's. Any other may be another site's."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        machine = socket.gethostname().lower()
        return _is_number(name) or name in (urlsplit(self.url).hostname, "localhost", machine, f"{machine}.local")


def public_url(url: str) -> str:
    refusal = Refused(f"{quoted(url)} is not the address of a site. Give one with no path, as https://club.example")
    try:
        parts = urlsplit(url.lower())
    except ValueError:
        raise refusal from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise refusal
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}/"


def _on_the_network() -> str:
    """This machine's address. A home network's is preferred to those that containers and tunnels add."""
    found = (ipaddress.ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str))
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")), default="127.0.0.1")


def _is_number(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
