"""The ways in which Perilous says no. A refusal changes nothing, and its message is written for the table."""

from typing import ClassVar


class Refusal(Exception):
    """Anything that was asked for and not done. `status` is its HTTP status, and `code` its name in the API."""

    status: ClassVar[int] = 400
    code: ClassVar[str] = "refused"


class Unauthorized(Refusal):
    """No seat answers to this token."""

    status, code = 401, "unauthorized"


class Forbidden(Refusal):
    """It can be done, but not by this seat."""

    status, code = 403, "forbidden"


class NotFound(Refusal):
    """There is no such thing, or none that this seat may know of."""

    status, code = 404, "not_found"


class Illegal(Refusal):
    """The rules, or the state of the table, forbid it."""

    status, code = 409, "illegal"


class TooLarge(Refusal):
    """It is past one of the stated limits on size."""

    status, code = 413, "too_large"


class Malformed(Refusal):
    """It could not be read: a wrong shape, an unknown field or a value out of range."""

    status, code = 422, "malformed"


class TooFast(Refusal):
    """This seat is past the rate limit."""

    status, code = 429, "too_fast"


class Unavailable(Refusal):
    """Storage did not answer, so the outcome is unknown. Retry with the same key."""

    status, code = 503, "unavailable"
