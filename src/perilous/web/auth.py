"""Who is asking: by a Bearer token, or by the cookie that a link was traded for."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from perilous.errors import Unauthorized
from perilous.hosting import Host, LiveTable
from perilous.rules.state import Seat
from perilous.web.options import Options

HOST_COOKIE = "perilous-host"
_LONGEST_COOKIE = 400 * 86_400  # Browsers keep none for longer.


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


def options_of(connection: HTTPConnection) -> Options:
    options: Options = connection.app.state.options
    return options


def seat_cookie(table: str) -> str:
    return f"perilous-seat-{table}"


def set_cookie(response: Response, connection: HTTPConnection, name: str, secret: str) -> None:
    """Secure only over HTTPS, since a phone on the home network comes over plain HTTP."""
    secure = connection.url.scheme == "https" or connection.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, secret, max_age=_LONGEST_COOKIE, httponly=True, samesite="lax", secure=secure)


def secret_of(connection: HTTPConnection, cookie: str) -> str:
    """The Bearer token, or else that cookie, or else nothing."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(cookie, "")


def is_host(connection: HTTPConnection) -> bool:
    return host_of(connection).is_host_key(secret_of(connection, HOST_COOKIE))


async def seated(connection: HTTPConnection, table: str) -> tuple[LiveTable, Seat, str]:
    """The table, the asker's seat at it, and their token."""
    if not (token := secret_of(connection, seat_cookie(table))):
        raise Unauthorized("This needs a seat at the table. Open your invite, or send `Authorization: Bearer TOKEN`.")
    live = await host_of(connection).open(table)
    return live, await live.seat_for(token), token


async def upload(request: Request) -> bytes:
    """A large body, which is read only for someone with a seat."""
    await seated(request, request.path_params["id"])
    return await request.body()
