"""A page's WebSocket, without a browser."""

import socket

from websockets.sync.client import connect

from perilous.web.auth import seat_cookie


def cookie(table, token):
    return {"Cookie": f"{seat_cookie(table.id)}={token}"}


def page_socket(port, table, token, origin=None, host=None, **options):
    """Connects to that port on loopback, whatever `host` it asks for there."""
    host = host or f"127.0.0.1:{port}"
    return connect(
        f"ws://{host}/table/{table.id}/socket",
        sock=socket.create_connection(("127.0.0.1", port)),
        origin=origin or f"http://{host}",
        additional_headers=cookie(table, token),
        open_timeout=120,
        **options,
    )


def drawn(page):
    """Asks for the first screen, and waits for it."""
    page.send("{}")
    return page.recv(120)


def wait_to_read(page, text):
    while text not in page.recv(120):
        pass
