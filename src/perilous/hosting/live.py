"""A table that is being played at: what every face asks for."""

import json
from contextlib import suppress
from functools import partial

from pydantic import ValidationError
from sqlalchemy import Connection

from perilous.errors import Malformed, NotFound, Refusal, TooFast, TooLarge, Unauthorized, Unavailable
from perilous.hosting import keys
from perilous.hosting.limits import MOST_LISTENERS, MOST_SEATS, MOST_TOKENS, REACH, Limits, Pace
from perilous.hosting.listening import Listener
from perilous.hosting.replica import Replica, no_such_token
from perilous.rules.state import Seat
from perilous.storage import reading, writing
from perilous.storage.database import Database
from perilous.storage.reading import Snapshot
from perilous.storage.writing import Commit, Conflict, Receipt
from perilous.table.command import Command
from perilous.table.commands import explain
from perilous.table.commands.seats import Join
from perilous.table.export import Picture
from perilous.table.log import Entry, EntryView, keep_tail
from perilous.table.table import GM, Decision


class LiveTable(Replica):
    """`table` is the engine's table, to be read and never changed. Get it from `Host.open` for each request."""

    def __init__(self, database: Database, snapshot: Snapshot, limits: Limits) -> None:
        super().__init__(database, snapshot)
        self._pace = Pace(limits.rate, limits.rate, "That is faster than this table allows. Wait a moment.")
        self._exports = Pace(limits.rate and 0.2, 10, "That is a lot of exports. Wait a few seconds.")

    @property
    def invite(self) -> str:
        return self.head.invite

    async def seat_for(self, token: str) -> Seat:
        if (seat := self._tokens.get(keys.digest(token))) is None:
            raise no_such_token()
        return self.table.seat(seat)

    def seat_by_digest(self, digest: str) -> Seat | None:
        """For what was granted on the strength of a token, and lasts only as long as it does."""
        seat = self._tokens.get(digest)
        return self.table.seat(seat) if seat else None

    async def run(self, seat_id: str, command: Command, key: str | None = None) -> EntryView:
        """Answers once the command is on disk. With a `key` that this seat has used, gives the first answer again.

        An anonymous command's key is not tied to its seat, so it must be one that no other seat would choose.
        """
        self._pace.check(seat_id)
        scope = "" if command.anonymous else seat_id
        receipt = Receipt(keys.digest(f"{scope} {key}")[:32], _fingerprint(command)) if key else None

        async def attempt() -> EntryView:
            seat = self.table.seat(seat_id)
            try:
                await self._reach_back(getattr(command, "entry", None))
                decision = self.table.decide(seat_id, command)
                await self._commit(self._spelled(decision, receipt=receipt))
                entry = decision.entry
            except Unavailable:
                raise
            except (Refusal, Conflict):
                # Only now is the key looked up, so a first attempt pays nothing for it.
                if not (first := await self._first_answer(receipt)):
                    raise
                entry = first
            finally:
                keep_tail(self.table.log)
            return entry.answer_to(seat)

        return await self._change(attempt)

    async def log(
        self,
        seat: Seat,
        *,
        after: int | None = None,
        before: int | None = None,
        session: int | None = None,
        limit: int = 100,
    ) -> list[EntryView]:
        """What this seat may read, oldest first: the first `limit` that follow `after`, or else the last `limit`."""
        tail = self.table.log
        found = [
            each
            for each in tail
            if each.wording(seat)
            and (after is None or each.id > after)
            and (before is None or each.id < before)
            and session in (None, each.session)
        ]
        if tail[0].type == "open_table" or (len(found) >= limit if after is None else after >= tail[0].id):
            found = found[max(0, len(found) - limit) :] if after is None else found[:limit]
        else:
            query = partial(reading.log, table=self.id, after=after, before=before, session=session, limit=limit)
            found = await self._database.read(partial(query, secrets=seat.gm))
        return [view for each in found if (view := each.seen_by(seat))]

    def listen(self, token: str | None = None) -> Listener:
        """Hears all that happens from now on. With a token, only for as long as that token is good."""
        digest = None if token is None else keys.digest(token)
        if digest:
            if (seat := self._tokens.get(digest)) is None:
                raise no_such_token()
            if sum(self._tokens.get(each.digest or "") == seat for each in self._listeners) >= MOST_LISTENERS:
                raise TooFast(f"One seat can have {MOST_LISTENERS} pages open. Close one first.")
        listener = Listener(digest, self._leave)
        self._listeners.add(listener)
        return listener

    def _leave(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    async def join(self, invite: str, name: str) -> str:
        """Seats a new player, and gives their token."""
        token = keys.new_token()

        async def attempt() -> None:
            if not keys.same(invite, self.invite):
                raise Unauthorized("That invite is not this table's, or has been renewed. Ask the GM for the new one.")
            if len(self.table.state.by_kind[Seat.kind]) >= MOST_SEATS:
                raise TooLarge(f"A table has at most {MOST_SEATS} seats. Ask the GM to remove one.")
            try:
                decision = self.table.decide(GM, Join(name=name))
            except ValidationError as error:
                raise Malformed(explain(error)) from None
            seat = next(each for each in decision.put if isinstance(each, Seat))
            await self._commit(self._spelled(decision, granted={keys.digest(token): seat.id}))

        await self._change(attempt)
        return token

    async def issue_token(self, seat_id: str, *, revoke_others: bool = False) -> str:
        """Another way into a seat: for a second device, or, revoking the others, in place of a lost one."""
        token = keys.new_token()

        async def attempt() -> None:
            if not isinstance(self.table.state.by_id.get(seat_id), Seat):
                raise NotFound("There is no such seat at this table.")
            others = [digest for digest, seat in self._tokens.items() if seat == seat_id]
            revoked = others if revoke_others else others[: 1 - MOST_TOKENS]
            await self._commit(Commit(granted={keys.digest(token): seat_id}, revoked=revoked))

        await self._change(attempt)
        return token

    async def renew_invite(self) -> str:
        """The old invite stops working. Those who are seated stay."""
        invite = keys.new_invite()
        await self._change(lambda: self._commit(Commit(), invite=invite))
        return invite

    async def set_deleted(self, deleted: bool) -> None:
        await self._change(lambda: self._commit(Commit(), deleted=deleted))

    async def export(self) -> bytes:
        """The whole table, secrets and all, so it is for the GM alone."""
        self._exports.check(GM)
        return await self._database.read(partial(reading.exported, table=self.id), slow=True)

    async def put_picture(self, data: bytes, media_type: str) -> str:
        """Gives the picture's id, which is the same for the same bytes."""
        picture = Picture(media_type, data)

        async def attempt() -> None:
            with suppress(NotFound):
                await self.picture(picture.id)
                return
            await self._commit(Commit(pictures=[picture]))

        await self._change(attempt)
        return picture.id

    async def picture(self, id: str) -> Picture:
        """Who may see it is for the face to say."""
        if id.isalnum() and (found := await self._database.read(partial(reading.picture, table=self.id, id=id))):
            return found
        raise NotFound("There is no such picture at this table.")

    async def memos(self, prefix: str = "") -> dict[str, str]:
        """What faces have noted about this table. Memos are no part of the game, its log or its export."""
        return (await self._database.read(partial(reading.memos_of, table=self.id, prefix=prefix))).get(self.id, {})

    async def set_memo(self, key: str, value: str | None) -> None:
        """With `None`, forgets it."""
        await self._database.write(self.id, partial(writing.set_memo, table=self.id, key=key, value=value))

    def _spelled(
        self, decision: Decision, *, receipt: Receipt | None = None, granted: dict[str, str] | None = None
    ) -> Commit:
        revoked = [digest for digest, seat in self._tokens.items() if seat in decision.removed]
        return Commit([decision.entry], decision.put, decision.removed, granted or {}, revoked, receipt=receipt)

    async def _first_answer(self, receipt: Receipt | None) -> Entry | None:
        if not receipt:
            return None
        if not (found := await self._database.read(partial(reading.receipt, table=self.id, key=receipt.key))):
            return None
        if found[0] != receipt.command:
            raise Malformed("That Idempotency-Key was used for a different command. Give each command its own.")
        return found[1]

    async def _reach_back(self, entry: object) -> None:
        """Lengthens the log in memory to hold an old entry, and a little of what led up to it."""
        first = self.table.log[0]
        if not isinstance(entry, int) or entry >= first.id or first.type == "open_table":
            return

        def earlier(connection: Connection) -> list[Entry]:
            count = reading.count_entries(connection, self.id, max(entry, 0), REACH + 1)
            return [] if count > REACH else reading.log(connection, self.id, before=first.id, limit=count)

        self.table.log[:0] = await self._database.read(earlier)


def _fingerprint(command: Command) -> str:
    """The same for the same fields in any order. A field that is left out differs from one given as its default."""
    return keys.digest(json.dumps(command.model_dump(mode="json", exclude_unset=True), sort_keys=True))[:32]
