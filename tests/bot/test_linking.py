"""Codes, links, and the ends of them."""

import discord
import pytest
from support.channel import Channel, code_for, controls, private
from support.hosts import anyio_backend, hosted, new_table, seat  # noqa: F401
from support.server import bearer

from perilous.errors import Illegal, NotFound, TooFast
from perilous.hosting import links


def unlink(play, by, **fields):
    path = f"/table/{play.table.id}/discord/unlink"
    return play.table.http.post(path, json=fields, headers=bearer(play.tokens[by])).status_code


def test_a_code_works_once_however_it_is_typed_and_a_new_one_replaces_it(play, channel):
    old, code = (code_for(play.table, play.tokens["ana"]) for _ in range(2))
    other = channel.user("ana-again")
    assert "wrong, used" in other.told("link", code=old)
    assert "You are Ana" in other.told("link", code=code.lower().replace("-", " "))
    assert "wrong, used" in channel.user("thief").told("link", code=code)
    assert "no seat" in play.ana.told("sheet")


def test_guessing_is_cut_short(play, channel):
    guesser = channel.user("guesser")
    for _ in range(5):
        guesser.told("link", code="AAAAA-AAAAA")
    assert "too many tries" in guesser.told("link", code=code_for(play.table, play.table.gm))


@pytest.mark.anyio
async def test_codes_expire_and_are_not_given_out_without_end(tmp_path, monkeypatch):
    async with hosted(f"sqlite:///{tmp_path}/tables", rate=30) as host:
        live, linking = await new_table(host), links.Links(host)
        ana = await seat(live, "Ana")
        monkeypatch.setattr(links, "CODE_MINUTES", 0)
        with pytest.raises(NotFound):
            await linking.redeem(await linking.new_code(live, ana.token), links.Member(id=1, name="a"), Illegal())
        with pytest.raises(TooFast):
            [await linking.new_code(live, ana.token) for _ in range(50)]


def test_a_removed_or_lost_seat_is_unlinked_and_an_undo_does_not_link_it_again(play, channel):
    seats = {name: play.table.view(token)["seat"] for name, token in play.tokens.items()}
    unused = code_for(play.table, play.tokens["ana"])
    play.table.do("undo", entry=play.table.do("remove_seat", seat=seats["ana"])["id"])
    assert "no seat" in play.ana.told("sheet")
    assert "wrong, used" in play.ana.told("link", code=unused)
    lost = {"seat": seats["ben"], "lost": True}
    play.table.http.post(f"/table/{play.table.id}/seats/link", json=lost, headers=bearer(play.table.gm))
    assert "no seat" in play.ben.told("sheet")


def test_a_player_unlinks_only_their_own_seat(play):
    assert unlink(play, "ana") == unlink(play, "ana", seat="gm") == 403
    assert "Only the GM" in play.ana.told("unlink", what="channel")
    assert "no longer linked" in play.ana.told("unlink")
    assert unlink(play, "gm", seat=play.table.view(play.tokens["ben"])["seat"]) == 200
    assert all("no seat" in each.told("sheet") for each in (play.ana, play.ben))


def test_an_unlinked_channel_hears_no_more_and_a_new_one_nothing_old(play, channel, stand_in):
    assert unlink(play, "gm") == 200
    play.table.do("roll_dice", notation="d6 between")
    elsewhere = Channel(stand_in)
    elsewhere.linked(play.table, "gm", play.table.gm)
    assert elsewhere.caught_up(play.table) == channel.messages == []


def test_a_channel_is_one_tables_and_its_old_buttons_never_act_on_the_next(play, channel, server):
    play.ana.does("roll", move="volley", dice="6 6")
    button = controls(channel.wait_for("## 13"))["Roll damage on Bog Hulk"]
    other, gm = server.table("Another"), channel.user("other-gm")
    code = code_for(other, other.gm)
    assert "another table" in gm.told("link", code=code)
    assert "no longer follows" in channel.user("admin", discord.Permissions.all()).told("unlink", what="channel")
    assert "now follows Another" in gm.told("link", code=code)
    assert "has left this channel" in private(gm.press(button))


def test_a_channel_where_the_bot_cannot_write_is_not_linked(server, channel):
    table, channel.bot_may = server.table(), discord.Permissions(view_channel=True)
    assert "Send Messages" in channel.user("gm").told("link", code=code_for(table, table.gm))
