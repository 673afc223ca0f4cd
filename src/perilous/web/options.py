"""How this server is reached, and by whom."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

Reach = Literal["computer", "network", "anyone"]

_LOCAL_NAMES = (".local", ".lan", ".home", ".internal", ".home.arpa")


@dataclass(frozen=True)
class Options:
    base_url: str
    """Where links send people, with no slash at the end."""
    open_tables: bool = False
    most_sockets: int = 5_000
    discord: bool = False
    """Whether this server was given a bot's token."""

    def invite_url(self, table: str, invite: str) -> str:
        return f"{self.base_url}/join/{table}#{invite}"

    @property
    def reach(self) -> Reach:
        """Who can open a link: this computer, this network, or anyone."""
        name = urlsplit(self.base_url).hostname or ""
        try:
            address = ip_address(name)
        except ValueError:
            if f".{name}".endswith(".localhost"):
                return "computer"
            return "network" if "." not in name or name.endswith(_LOCAL_NAMES) else "anyone"
        return "computer" if address.is_loopback else "anyone" if address.is_global else "network"
