from support.pages import look, visit
from support.paper import Pdf
from support.server import bearer


def downloaded(page, control):
    with page.expect_download(timeout=180_000) as download:
        control.click()
    return download.value.suggested_filename, Pdf(download.value.path().read_bytes())


def test_a_player_prints_their_sheet_and_is_warned_of_what_no_font_can_draw(stage):
    token = stage.table.join("Ana")
    hero = stage.table.do("create_character", by=token, name='../Mara "Red"', playbook="fighter")["created"]
    ana = visit(stage.seat(token), "self")
    ana.get_by_role("button", name="Print this sheet").click()
    ana.get_by_text("US Letter").click()

    name, pdf = downloaded(ana, ana.get_by_role("button", name="Download the PDF"))
    assert (name, pdf.size) == ("mara-red.pdf", (612, 792))
    assert '../Mara "Red"' in pdf

    stage.table.do("edit_character", character=hero, notes="A rune: \U0010fffd")
    ana.get_by_role("button", name="Download the PDF").click()
    ana.get_by_text("can draw U+10FFFD").wait_for(timeout=180_000)
    look(ana, "print-warning")
    assert "A rune" in downloaded(ana, ana.get_by_role("link", name="Download it anyway"))[1]
    assert ana.locator("html[data-connection=live]").count() == 1


def test_the_gm_prints_from_the_menu(stage):
    gm = stage.gm()
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Print").click()
    gm.get_by_label("What to print").select_option(label="GM sheet")
    look(gm, "print-gm")

    name, pdf = downloaded(gm, gm.get_by_role("button", name="Download the PDF"))

    assert name == "gm-sheet.pdf"
    assert "Principles" in pdf


def test_a_seat_prints_only_what_is_its_own(server):
    table = server.table()
    ana, ben = table.join("Ana"), table.join("Ben")
    hero = table.do("create_character", by=ana, name="Mara", playbook="fighter")["created"]

    def status(headers, **order):
        return table.http.get(f"/table/{table.id}/print/pdf", params=order, headers=headers).status_code

    assert status({}, what="moves") == 401
    assert status(bearer(ben), what=hero) == 404
    assert status(bearer(ben), what="gm") == 404
    assert status(bearer(ana), what=hero, paper="papyrus") == 422
