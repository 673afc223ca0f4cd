import asyncio

import pytest
from support.hosts import do, eventually, heard, hosted, new_table, seat
from support.postgres import cluster, sql

from perilous.errors import NotFound, Unauthorized

pytestmark = pytest.mark.anyio

NEVER = 10**6
LISTENING = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
CUT_OFF = """SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'perilous'"""


@pytest.fixture
def shared():
    return cluster().new_database()


@pytest.fixture
async def two(shared):
    """They never sweep, so whatever they hear unasked came by a notice."""
    async with hosted(shared, sweep=NEVER) as east, hosted(shared, sweep=NEVER) as west:
        await both_listen(shared)
        yield east, west


@pytest.fixture
async def deaf(shared):
    """Two that hear no notices, and never sweep."""
    east, west = hosted(shared, sweep=NEVER), hosted(shared, sweep=NEVER)
    east.database.watch = west.database.watch = lambda changed: None
    async with east, west:
        yield east, west


async def both_listen(url):
    async def listening():
        return len(sql(url, f"{LISTENING} AND state = 'idle'")) == 2

    await eventually(listening)


async def test_two_servers_writing_at_once_lose_nothing_and_agree(two):
    here = await new_table(two[0])
    there = await two[1].open(here.id)
    answers = await asyncio.gather(*(do(live, "add_note", text=f"{n}") for n in range(15) for live in (here, there)))
    for host in two:
        table = (await host.open(here.id)).table
        assert [entry.id for entry in table.log[1:]] == sorted(answer.id for answer in answers)
        assert set(table.state.by_kind["note"]) == {answer.created for answer in answers}


async def test_one_key_sent_to_both_servers_acts_once(deaf):
    here = await new_table(deaf[0])
    there = await deaf[1].open(here.id)
    one, other = await asyncio.gather(*(do(live, "add_note", key="tap", text="Once") for live in (here, there)))
    assert one == other


async def test_a_notice_carries_play_and_revocation_to_the_other_server(two):
    here = await new_table(two[0])
    ana = await seat(here, "Ana")
    there = await two[1].open(here.id)
    with there.listen(ana.token) as listener:
        entry = await do(here, "add_note", text="Hello", shared=True)
        assert [each.id for each in (await heard(listener)).entries] == [entry.id]
        await here.issue_token(ana.seat.id, revoke_others=True)
        with pytest.raises(Unauthorized):
            await heard(listener)


async def test_without_notices_reads_and_refusals_are_still_of_the_newest_state(deaf):
    here = await new_table(deaf[0])
    there = await deaf[1].open(here.id)
    doomed = await do(here, "add_note", text="Made on one server")
    await do(there, "edit_note", note=doomed.created, text="Changed on the other")
    await do(here, "undo", entry=(await do(here, "add_note", text="Made and unmade")).id)
    await do(here, "remove_note", note=doomed.created)
    await deaf[1].open(here.id)
    assert (there.table.state.by_id, there.table.log) == (here.table.state.by_id, here.table.log)
    await deaf[0].delete_table(here.id)
    with pytest.raises(NotFound):
        await deaf[1].open(here.id)


async def test_a_missed_notice_heals_itself(shared):
    west = hosted(shared, sweep=0.05)
    west.database.watch = lambda changed: None
    async with hosted(shared) as east, west:
        here = await new_table(east)
        with (await west.open(here.id)).listen() as listener:
            entry = await do(here, "add_note", text="Hello")
            assert [each.id for each in (await heard(listener)).entries] == [entry.id]


async def test_a_database_put_back_to_an_earlier_moment_is_followed(deaf, shared):
    live = await new_table(deaf[0])
    lost = await do(live, "add_note", text="After the backup")
    sql(shared, f"DELETE FROM entries WHERE id = {lost.id}; DELETE FROM entities WHERE kind = 'note'")
    sql(shared, "UPDATE tables SET version = 1")
    with live.listen() as listener:
        assert lost.created not in (await deaf[0].open(live.id)).table.state.by_id
        assert (await heard(listener)).missed


async def test_dropped_connections_are_made_again_without_a_refusal(two, shared):
    here = await new_table(two[0])
    with (await two[1].open(here.id)).listen() as listener:
        sql(shared, CUT_OFF)
        await both_listen(shared)
        entry = await do(here, "add_note", text="Hello")
        assert [each.id for each in (await heard(listener)).entries] == [entry.id]


async def test_one_server_holds_a_lease_until_it_loses_its_connection(two, shared):
    east, west = two
    assert [await host.hold("bot") for host in (east, west, east, west)] == [True, False, True, False]
    assert await west.hold("another")
    sql(shared, CUT_OFF)
    assert not await east.hold("bot")
    await eventually(lambda: west.hold("bot"))
    assert not await east.hold("bot")
