"""Starts a server from its settings, and tells the host where it is."""

import io
import logging
import os
import re
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any
from urllib.parse import quote, urlsplit

import segno

from perilous.cli.output import Styled, say, warn
from perilous.cli.serve import Settings, data_folder
from perilous.content.loader import core
from perilous.errors import Illegal, Malformed
from perilous.hosting import Host, Limits
from perilous.hosting.keys import host_key
from perilous.storage.locate import open_database
from perilous.storage.reading import Head
from perilous.table.commands import known
from perilous.web import garbage, server
from perilous.web.app import create_app
from perilous.web.options import Options

SHORTEST_KEY = 16

_EVERYWHERE = ("0.0.0.0", "::")
_REACH = {
    "computer": "Only this computer can reach it. For phones on this network, start it with --lan.",
    "network": "Anyone on this network can reach it, at {}",
    "anyone": "Anyone with an invite can reach it, at {}",
}


def run(settings: Settings, prepare: Callable[[Host], Awaitable[str]] | None = None) -> None:
    """`prepare` runs before anyone is served, and gives the path to open in place of the host's page."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    public = _public_url(settings.public_url) if settings.public_url else None
    data = data_folder(settings.data)
    key = _given_key() or host_key(data)
    bot = _bot()
    address = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    listener = server.listen(address, settings.port)
    port = listener.getsockname()[1]
    here = _url("127.0.0.1" if address in _EVERYWHERE else address, port)
    nearby = server.lan_address() if address in _EVERYWHERE else None
    base_url = public or (_url(nearby, port) if nearby else here)
    options = Options(base_url, settings.open_tables, settings.max_sockets, discord=bot is not None)
    limits = Limits(rate=settings.rate_limit, tables=settings.max_tables)
    host = Host(open_database(data, settings.database), key, limits)

    async def started() -> None:
        host.start(garbage.collect_in_lulls())
        page = f"{public or here}/host#"
        link = page + quote(key)
        opened = options.base_url + await prepare(host) if prepare else link
        # A service's output is kept in a log, which is no place for a key that its host already has.
        shown = f"{page}<your PERILOUS_HOST_KEY>" if _given_key() and not sys.stdout.isatty() else link
        say("Perilous is running. The host's link, for you alone:\n\n  ", Styled(shown, bold=True), "\n")
        if prepare:
            say("Take a seat in the demo:\n\n  ", Styled(opened, bold=True), "\n")
        if settings.lan and options.reach == "computer":
            warn("This computer has no address on a network, so phones cannot reach it. Join one, and start again.")
        else:
            say(_REACH[options.reach].format(options.base_url))
        if not settings.database:
            say(f"Tables are kept in {data}. Ctrl+C stops the server.")
        if bot:
            say("The Discord bot is starting. Link a channel under Discord, in a table's menu.")
            host.start(bot(host))
        if settings.lan:
            await _show_invites(host, options)
        if not settings.no_browser:
            threading.Thread(target=webbrowser.open, args=(opened,), daemon=True).start()

    # Loaded now, so that the first roll does not wait for them.
    core()
    known()
    server.run(create_app(host, options, started), listener)


def _bot() -> Callable[[Host], Coroutine[Any, Any, None]] | None:
    if not (token := os.environ.get("PERILOUS_DISCORD_TOKEN", "").strip()):
        return None
    if not re.fullmatch(r"[!-~]+", token):
        raise Malformed("PERILOUS_DISCORD_TOKEN is the bot's token alone, with no spaces.")
    try:
        from perilous.bot.running import run_bot
    except ModuleNotFoundError as error:
        if error.name not in ("discord", "aiohttp"):
            raise
        raise Illegal('PERILOUS_DISCORD_TOKEN is set, but the bot needs: pip install "perilous[discord]"') from None
    return lambda host: run_bot(host, token)


async def _show_invites(host: Host, options: Options) -> None:
    def show(table: Head) -> None:
        link = options.invite_url(table.id, table.invite)
        say(f"\nPlayers scan this to join {table.name}:\n")
        _draw(link)
        say(f"  {link}")

    if latest := next((each for each in await host.tables() if not each.deleted), None):
        show(latest)
    else:
        say("\nSet a table on the host's page, and its QR code appears here.")
    host.on_new_table.append(show)


def _draw(link: str) -> None:
    drawn = io.StringIO()
    # Half blocks make it square and small. A console without them gets coloured spaces.
    segno.make(link, error="l").terminal(drawn, border=2, compact="utf" in (sys.stdout.encoding or "").lower())
    print(drawn.getvalue(), flush=True)


def _given_key() -> str | None:
    key = os.environ.get("PERILOUS_HOST_KEY", "").strip()
    if key and not re.fullmatch(rf"[!-~]{{{SHORTEST_KEY},}}", key):
        raise Malformed(f"PERILOUS_HOST_KEY needs at least {SHORTEST_KEY} ASCII characters, and no spaces.")
    return key or None


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _public_url(given: str) -> str:
    """Spelled as a browser spells an origin."""
    try:
        parts = urlsplit(given.strip())
        usual = {"http": 80, "https": 443}[parts.scheme]
        port, name = parts.port or usual, (parts.hostname or "").encode("idna").decode()
        if not name or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
            raise ValueError
    except (KeyError, ValueError):
        raise Malformed("--public-url is an address with no path, such as https://table.example.org.") from None
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{'' if port == usual else f':{port}'}"
