import re

from playwright.sync_api import expect
from support.pages import LAPTOP, look, settled


def test_a_visitor_rolls_three_taps_after_the_page_opens(demo):
    stage, link = demo
    page = stage.device()
    page.goto(link)
    look(page, "demo-door")
    page.get_by_role("button", name="Finch the Thief").click()
    look(settled(page), "demo-moves")
    page.get_by_role("button", name=re.compile("^Volley")).click()
    look(settled(page), "demo-roll")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_text("Finch · Volley").first).to_be_visible()
    look(settled(page), "demo-result")


def test_a_visitor_can_be_the_gm_of_a_fight_with_a_front_behind_it(demo):
    stage, link = demo
    page = stage.device(LAPTOP)
    page.goto(link)
    page.get_by_role("button", name="The GM").click()
    look(settled(page), "demo-gm")
    for words in ("The Bell-Bearer", "The causeway sinks", "Ysolde"):
        expect(page.get_by_text(words).first).to_be_visible()


def test_the_door_opens_only_the_demo_and_only_with_its_link(demo):
    stage, link = demo
    assert stage.server.http.get(f"/demo/{stage.table.id}").status_code == 404
    asked = stage.server.http.post(link.partition("#")[0], json={"seat": "gm"}, headers={"Origin": stage.url})
    assert asked.status_code == 401
