import pytest
from playwright.sync_api import expect
from support.game import SCORES, Game
from support.gear import add, fund
from support.pages import LAPTOP, look, render, settled, visit, words

from perilous.content.loader import core
from perilous.rules.gear import tag_term


def seat_mara(stage, **options):
    token = stage.table.join("Ana")
    mara = stage.table.do("create_character", by=token, name="Mara", playbook="fighter", scores=SCORES, blank=True)
    return stage.seat(token, **options), mara["created"]


def tap(page, name, exact=True):
    scope = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page.locator("#frame")
    scope.get_by_role("button", name=name, exact=exact).click()
    settled(page)


def sheet_of(stage):
    return stage.table.view()["characters"][0]


def test_a_player_keeps_their_pack(stage):
    ana, mara = seat_mara(stage)
    for item in ("long-sword", "scale-mail", "shield", "healing-potion", "bundle-of-arrows", "adventuring-gear"):
        stage.table.do("add_item", character=mara, item=item)
    stage.table.do("add_treasure", character=mara, value="precious", name="Jade idol", weight=1)
    visit(ana, "gear")
    tap(ana, "Add an item")
    ana.get_by_role("searchbox").fill("ratoins")
    expect(ana.get_by_role("button", name="Add Bandages")).to_have_count(0)
    look(ana, "gear-add")
    tap(ana, "Add Dungeon Rations")
    visit(ana, "gear")
    tap(ana, "Mark off 1 of Dungeon Rations")
    tap(ana, "Take off Shield")
    expect(ana.get_by_text("Not worn")).to_be_visible()
    assert (sheet_of(stage)["rations"], sheet_of(stage)["armor"]) == (4, 2)

    tap(ana, "Jade idol")
    tap(ana, "Sell for 1 precious")
    tap(ana, "Change treasure")
    tap(ana, "1 precious for 5 valuable")
    expect(ana.get_by_role("button", name="5 valuable for 1 precious")).to_be_visible()
    visit(ana, "gear")
    expect(ana.get_by_text("Your moves have disadvantage")).to_be_visible()
    look(ana, "gear-phone", full_page=True)

    tap(ana, "Long Sword")
    look(ana, "gear-item")
    ana.get_by_text("Pencil").click()
    ana.get_by_label("Tags").fill("close, 1 piercing")
    look(ana, "gear-pencil")
    tap(ana, "Save")
    tap(ana, "Scale Mail")
    tap(ana, "The party stash")
    tap(ana, "The party stash", exact=False)
    look(ana, "gear-stash")
    tap(ana, "Take all")
    expect(ana.get_by_role("button", name="Take off Scale Mail")).to_be_visible()
    assert sheet_of(stage)["items"][0]["tags"] == ["close", "1 piercing"]


def test_a_player_fills_a_basket_and_the_gm_waives_a_price(stage):
    ana, mara = seat_mara(stage)
    stage.table.do("add_treasure", character=mara, value="valuable")
    stage.table.do("move_party", place=stage.table.do("add_steading", name="Harrow", size="village")["created"])
    visit(ana, "shop")
    expect(ana.get_by_role("button", name="Roll Supply for Healing Potion")).to_be_visible()
    for _ in range(2):
        tap(ana, "Put Dungeon Rations in the basket")
    tap(ana, "Weapons")
    tap(ana, "Put Dagger in the basket")
    expect(ana.get_by_text("takes 4 shiny in change")).to_be_visible()
    look(ana, "shop-phone")
    tap(ana, "Buy")
    expect(ana.get_by_text("Mara has 4 shiny")).to_be_visible()
    expect(ana.get_by_role("region", name="Basket")).to_have_count(0)
    assert sheet_of(stage)["rations"] == 10

    gm = visit(stage.gm(), "shop")
    tap(gm, "Armor")
    tap(gm, "Put Plate in the basket")
    expect(gm.get_by_role("button", name="Buy", exact=True)).to_be_disabled()
    gm.get_by_label("The GM’s terms").select_option("Free")
    expect(gm.get_by_text("The GM waives the price")).to_be_visible()
    gm.get_by_role("region", name="Basket").locator("summary").click()
    look(gm, "shop-gm")
    tap(gm, "Buy")
    expect(gm.get_by_role("region", name="Basket")).to_have_count(0)
    assert (sheet_of(stage)["armor"], sheet_of(stage)["wealth"]["shiny"]) == (3, 4)
    visit(gm, "scene").get_by_text("Treasure, stashes and followers").click()
    look(gm, "gear-scene")


def test_a_player_hires_a_priest_and_loads_a_mule(stage):
    ana, mara = seat_mara(stage, kind=LAPTOP, color_scheme="dark")
    stage.table.do("add_item", character=mara, item="shield")
    stage.table.do("edit_character", character=mara, hp=5)
    visit(ana, "gear")
    tap(ana, "A hireling or a mount")
    ana.get_by_label("Name", exact=True).fill("Odo")
    ana.get_by_text("Share out the points").click()
    ana.get_by_role("spinbutton", name="Priest").fill("3")
    look(ana, "gear-hire")
    tap(ana, "Hire")
    tap(ana, "On Mara")
    tap(ana, "It is overdue")
    ana.get_by_role("radio", name="Well").check()
    look(ana, "gear-hireling")
    visit(ana, "gear", "hire", character=mara).get_by_text("A mount, a cart or a boat").click()
    ana.get_by_label("What it is called").fill("Mule")
    tap(ana, "Add the mount")
    tap(ana, "Shield")
    tap(ana, "Mule")
    expect(ana.get_by_text("Load 2/10")).to_be_visible()
    expect(ana.get_by_text("Treated well")).to_be_visible()
    look(ana, "gear-laptop")
    assert (sheet_of(stage)["hp"], sheet_of(stage)["load"]) == (11, 0)


def roll_real_dice(page, *faces):
    page.get_by_role("button", name="I rolled real dice").click()
    for index, face in enumerate(faces):
        page.locator(f"dialog[open] [name='dice.{index}'][value='{face}']").check()
    settled(page).locator("dialog[open] button.primary").click()
    page.locator("dialog[open] .die").first.wait_for()


def test_supply_recruit_and_a_potion_are_played_through(stage):
    ana, mara = seat_mara(stage)
    stage.table.do("add_treasure", character=mara, value="valuable", quantity=2)
    stage.table.do("edit_character", character=mara, hp=5)
    stage.table.do("move_party", place=stage.table.do("add_steading", name="Harrow", size="village")["created"])
    tap(visit(ana, "shop"), "Roll Supply for Healing Potion")
    look(ana, "shop-supply")
    roll_real_dice(ana, 4, 4)
    tap(ana, "Pay one more piece of its tag")
    expect(ana.get_by_text("Mara buys Healing Potion").first).to_be_visible()
    look(ana, "shop-supplied")
    tap(visit(ana, "gear"), "Use Healing Potion")
    ana.get_by_text("Drink it: heal 10 HP").click()
    expect(ana.get_by_text("Mara heals 10").first).to_be_visible()

    tap(visit(ana, "gear"), "A hireling or a mount")
    tap(ana, "Roll Recruit first")
    roll_real_dice(ana, 6, 6)
    tap(ana, "Choose whom to hire…")
    tap(ana, "Hire")
    look(ana, "gear-hireling-phone")
    tap(ana, "Order Hirelings")
    roll_real_dice(ana, 6, 6)
    expect(ana.get_by_text("They set their jaw").first).to_be_visible()
    assert (sheet_of(stage)["hp"], sheet_of(stage)["wealth"]["valuable"]) == (15, 0)


def test_a_servant_fights_from_its_sheet(stage):
    ana, mara = seat_mara(stage)
    hound = stage.table.do("add_mount", character=mara, name="Hound")["created"]
    stats = {"modifiers": dict.fromkeys(SCORES, 1), "damage": "3", "hp": 4, "max_hp": 4}
    stage.table.do("edit_follower", follower=hound, **stats)
    stage.table.do("reveal", monster=stage.table.do("add_monster", name="Rat", hp=5, armor=0, damage="d4")["created"])
    tap(visit(ana, "gear"), "Hound", exact=False)
    look(ana, "gear-servant")
    tap(ana, "Hack and Slash +1")
    expect(ana.get_by_role("heading", name="Hound · Hack and Slash").last).to_be_visible()
    tap(visit(ana, "gear", "follower", follower=hound), "To Rat")
    expect(ana.get_by_role("heading", name="Hound · Damage").last).to_be_visible()
    assert stage.table.view()["monsters"][0]["hp"] == 2


def test_every_tag_of_the_base_gear_explains_itself():
    tags = {tag for goods in core().items if goods.kind != "magic" and goods.price for tag in goods.tags}
    assert [tag for tag in tags if tag_term(tag) not in core().terms] == []


def test_a_friends_item_can_be_read_but_not_handled():
    game = Game()
    sword = add(game, game.hero(), "long-sword")
    page = render(game.table, game.join("Ana"), sheet="item", item=sword)
    assert "With Mara" in words(page)
    assert [name for name in ("give_item", "drop_item", "edit_item") if name in page] == []


@pytest.mark.parametrize(
    "form", [{"_cart": {"iplate": 10**9, "inothing": 1, "": "x"}, "_pick": [1], "_q": 7}, {"_cart": 3, "_shelf": {}}]
)
def test_the_shop_shrugs_off_a_garbled_basket(form):
    game = Game()
    fund(game, game.hero(), shiny=1)
    assert "Mara has 1 shiny" in words(render(game.table, "gm", screen="shop", form=form))
