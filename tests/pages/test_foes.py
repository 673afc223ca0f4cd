import pytest
from playwright.sync_api import expect
from support.game import SCORES, Game
from support.pages import PHONE, look, render, settled, visit, words

from perilous.rules.state import Lasting


def hero(table, name, playbook="fighter", by=None):
    return table.do("create_character", by=by, name=name, playbook=playbook, scores=SCORES, blank=True)["created"]


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def hp(table, id):
    view = table.view()
    return next(each["hp"] for each in view["characters"] + view["monsters"] if each["id"] == id)


def test_the_gm_runs_a_fight_and_loots_it(stage):
    table = stage.table
    token = table.join("Ana")
    mara, finch = hero(table, "Mara", by=token), hero(table, "Finch", "thief")
    table.do("edit_character", character=finch, hp=9)
    table.do("add_monster", monster="troll", revealed=True)
    gm, ana = stage.gm(), visit(stage.seat(token), "party")
    sheet, facing = gm.get_by_role("dialog"), ana.get_by_role("region", name="Foes")

    gm.get_by_label("Add foes").fill("3 goblins")
    expect(gm.get_by_role("button", name="Add Goblin ×3")).to_be_visible()
    look(gm, "foes-finder")
    gm.keyboard.press("Enter")
    goblins = gm.get_by_role("article", name="Goblin ×3")
    expect(goblins).to_contain_text("3 hidden")
    expect(gm.get_by_label("Add foes")).to_have_value("")
    assert "Goblin" not in ana.content()
    press(goblins, "Reveal Goblin 2")
    expect(facing).to_contain_text("Goblin")
    assert "Goblin 2" not in ana.content()

    press(goblins, "Goblin 3/3")
    look(settled(gm), "foes-foe")
    press(sheet, "Fell it")
    expect(facing).to_contain_text("Goblin, fallen")
    look(ana, "foes-seen")
    expect(gm.get_by_role("article", name="Troll").get_by_role("button", name="Finch 50%")).to_be_visible()
    look(gm, "foes-scene")

    before = hp(table, mara)
    press(goblins, "More ways to attack")
    for name in ("Mara", "Finch"):
        sheet.get_by_role("checkbox", name=name).check()
    sheet.get_by_role("group", name="Who joins in?").get_by_label("Goblin 3").check()
    sheet.get_by_label("Advantage", exact=True).check()
    sheet.get_by_label("Real dice").fill("2 5")
    expect(sheet.get_by_role("button", name="Roll d6+1 with advantage")).to_be_visible()
    look(settled(gm), "foes-blow")
    sheet.get_by_role("button", name="Roll d6+1").click()
    expect(sheet).to_be_hidden()
    assert (hp(table, mara), hp(table, finch)) == (before - 6, 3)

    press(gm, "Hazard")
    sheet.get_by_role("checkbox", name="Mara").check()
    sheet.get_by_role("button", name="Roll d6").click()
    expect(sheet).to_be_hidden()
    goblins.get_by_role("button", name="Finch").click()
    settled(gm)
    assert (hp(table, mara) < before - 6, hp(table, finch) < 3) == (True, True)

    press(goblins, "Loot")
    sheet.get_by_label("It is holy").check()
    look(gm, "foes-treasure")
    press(sheet, "Roll its d6")
    token_found = gm.get_by_role("region", name="Treasure to deal").locator("form").last
    token_found.get_by_label("What it is").fill("Tin idol")
    look(gm, "foes-finds")
    look(stage.gm(PHONE, color_scheme="dark"), "foes-scene-phone", full_page=True)
    press(token_found, "Mara")
    settled(gm)
    assert [item["name"] for item in table.view()["characters"][0]["items"]] == ["Tin idol"]


def test_the_gm_makes_monsters_and_prepares_a_scene(stage):
    gm = visit(stage.gm(), "bestiary")
    sheet = gm.get_by_role("dialog")

    press(gm, "Paste")
    sheet.get_by_label("Stat block").fill("Bog Hulk Solitary\nSlam (d10+3 damage) many HP")
    press(sheet, "Read and save")
    expect(sheet).to_contain_text("Could not read its HP")
    expect(sheet.get_by_label("Stat block")).to_have_value("Bog Hulk Solitary\nSlam (d10+3 damage) many HP")
    sheet.get_by_label("Stat block").fill("Bog Hulk Solitary\nSlam (d10+3 damage) 20 HP")
    press(sheet, "Read and save")
    press(sheet, "Edit")
    sheet.get_by_label("Armor").fill("2")
    look(gm, "foes-write")
    press(sheet, "Save")
    expect(sheet).to_contain_text("2 armor")
    gm.keyboard.press("Escape")

    press(gm, "Build")
    sheet.get_by_label("Name").fill("Eel King")
    sheet.get_by_label("Moves").fill("Coils\nShocks")
    for answer in ("It needs nobody", "A wagon's", "It attacks like a master", "It works magic"):
        sheet.get_by_label(answer).check()
    expect(sheet).to_contain_text("A move for its magic")
    expect(sheet.get_by_role("status").first).to_contain_text("b[2d10]+1")
    look(gm, "foes-build")
    press(sheet, "Save to bestiary")
    expect(sheet.get_by_role("listitem")).to_have_text(["Coils", "Shocks"])
    gm.keyboard.press("Escape")

    press(gm, "New scene")
    sheet.get_by_label("Name").fill("The ford")
    press(sheet, "Choose its foes")
    sheet.get_by_label("Add foes").fill("eel king")
    press(sheet, "Add Eel King ×1")
    press(sheet, "One more Eel King")
    expect(sheet.get_by_role("button", name="One Eel King fewer")).to_be_visible()
    look(settled(gm), "foes-prepare")
    sheet.get_by_label("Notes").fill("They want the mule.")
    press(sheet, "Done")
    expect(sheet).to_be_hidden()
    look(gm, "foes-bestiary")

    phone = visit(stage.gm(PHONE), "bestiary")
    phone.get_by_label("Search monsters").fill("dragon")
    phone.get_by_label("Setting").select_option("Lower Depths")
    expect(phone.locator(".bestiary-grid b")).to_have_text(["Dragon", "Apocalypse Dragon"])
    look(phone, "foes-bestiary-phone")
    phone.get_by_role("button", name="Apocalypse Dragon").click()
    look(settled(phone), "foes-monster-phone")
    press(phone, "Put in play, hidden")
    expect(phone.get_by_role("article", name="Apocalypse Dragon")).to_be_visible()

    press(gm.get_by_role("article", name="The ford"), "Reveal")
    expect(gm.get_by_role("article", name="Eel King ×2")).to_contain_text("16/16")
    expect(gm.get_by_text("They want the mule.")).to_be_visible()


def test_a_device_with_real_dice_is_asked_for_them():
    game = Game()
    game.hero()
    game.foe()
    assert 'data-command="roll_damage"' in render(game.table, "gm", screen="scene")
    assert 'data-command="roll_damage"' not in render(game.table, "gm", screen="scene", prefs=["real-dice"])


def test_the_bestiary_filters_by_tag():
    shown = words(render(Game().table, "gm", screen="bestiary", form={"tag": "tiny"}))
    assert "4 found" in shown
    assert "Rot Grub" in shown


def test_a_foe_with_dice_too_many_to_count_still_has_its_card():
    game = Game()
    game.hero()
    foe = game.foe("900d1000kh500")
    assert "Attack 900d1000kh500 Mara" in words(render(game.table, "gm", screen="scene"))
    assert "Who is hit?" in words(render(game.table, "gm", sheet="blow", foe=foe))


@pytest.mark.parametrize("sheet", ["blow", "build-monster"])
@pytest.mark.parametrize("junk", [7, "x", [{}], {"a": 1}, None])
def test_a_form_that_makes_no_sense_is_shown_afresh(sheet, junk):
    form = dict.fromkeys(["answers", "attack", "targets", "hazard", "dice", "name"], junk)
    assert "<form" in render(Game().table, "gm", sheet=sheet, form=form)


def test_the_gm_can_end_what_lasts_on_a_foe():
    game = Game()
    ash, hulk = game.hero("Ash", "wizard"), game.foe()
    game.table.state.apply([Lasting(id="hex", holder=hulk, source=ash, label="Hexed")], ())
    assert 'aria-label="End Hexed" data-command="dismiss"' in render(game.table, "gm", screen="scene")
    game.do("dismiss", id="hex")
    assert "End Hexed" not in render(game.table, "gm", screen="scene")
