"""Requests and rolls in real Chromium, where they come and go under people's fingers."""

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.server import serving
from tests.web.hands import PHONE, button, card, confirm, enter, field, fill, press

LAPTOP = {"viewport": {"width": 1366, "height": 650}}  # what a browser leaves of the screen
PARTY = "Gus", "Hal", "Ivy", "Jon", "Kit", "'Brother Osric of the Long Vale'"
FITS = """(box) => {
    const pen = document.createElement("canvas").getContext("2d");
    const style = getComputedStyle(box);
    pen.font = `italic ${style.fontSize} ${style.fontFamily}`;
    return pen.measureText(box.placeholder).width <= box.clientWidth - 2 * parseFloat(style.paddingLeft);
}"""


@pytest.fixture
def gm():
    return GM.of("sw", dice="").given(
        *[f"character add {name} hp=30" for name in PARTY],
        *("route add Wall --pitch 30", "move party Wall --to foot"),
    )


def call(table, who):
    table.gm.ask("call/log/climb", {"options": {"who": who}})


def test_a_typed_roll_cannot_be_rolled_over(gm, table, visit):
    gus = visit(table.gm.seat("Gus"), **PHONE)
    call(table, "Gus")
    expect(gus.locator(".die button:visible")).to_have_text(["Roll for me"])
    gus.get_by_label("Climb · ").fill("12")
    expect(gus.locator(".die button:visible")).to_have_text(["Send"])
    button(gus, "Send").tap()
    expect(gus.locator("#newest")).to_contain_text("rolled 12")


@pytest.mark.parametrize("device", [LAPTOP, PHONE])
def test_the_modifiers_box_shows_its_example_and_keeps_what_is_typed(gm, table, visit, device):
    own = visit(table.gm, **device)
    table.gm.seat("Gus").ask("turn/ask", {"move": "Climb"})
    box = own.get_by_label("Modifier")
    assert box.evaluate(FITS)
    box.fill("-5:wind")
    gm.when("weather wet")
    expect(own.locator("#turns")).to_contain_text("30% headway")
    expect(box).to_have_value("-5:wind")
    expect(box).to_be_focused()


def test_a_party_of_six_is_awaited_at_a_glance_and_hides_no_request_or_dispute(gm, table, visit):
    own = visit(table.gm, **LAPTOP)
    call(table, "party")
    gm.when("contest 8 --by Hal")
    table.gm.seat("Kit").ask("turn/ask", {"move": "Rest an hour"})
    for name in "Accept", "Uphold", "Cancel all":
        expect(button(own.locator("#turns"), name)).to_be_in_viewport(ratio=1)
    expect(own.locator("#turns")).to_contain_text("Still to roll: Gus, Hal, Ivy, Jon, Kit, Brother Osric")
    button(own, "Roll for them all").click()
    expect(own.locator("#log .entry", has_text="climbs Wall")).to_have_count(6)


def test_a_tap_does_not_land_on_what_has_just_slid_under_it(table, visit):
    own = visit(table.gm, **LAPTOP)
    gus, hal = map(table.gm.seat, ("Gus", "Hal"))
    for seat in gus, hal:
        seat.ask("turn/ask", {"move": "Climb"})
    expect(button(own, "Accept")).to_have_count(2)
    expect(own.locator(".held")).to_have_count(0)
    own.evaluate("""() => {
        const turns = document.getElementById("turns");
        const {x, y} = turns.querySelector(".main").getBoundingClientRect();
        window.under = () => document.elementFromPoint(x + 9, y + 9).tagName;
        window.atOnce = new Promise((tell) => {
            new MutationObserver(() => tell(under())).observe(turns, {childList: true});
        });
    }""")
    gus.ask("turn/withdraw", gus.turn())
    assert own.evaluate("atOnce") != "BUTTON"
    expect(own.locator(".held")).to_have_count(0)
    assert own.evaluate("under()") == "BUTTON"


def test_a_restart_says_so_to_those_whose_turn_it_dropped(gm, visit):
    with serving(gm) as table:
        own, gus, hal = visit(table.gm), *(visit(table.gm.seat(name), **PHONE) for name in ("Gus", "Hal"))
        call(table, "Gus")
        for page in own, gus:
            expect(page.locator(".die")).to_be_visible()
    gm.when("note Meanwhile")
    with serving(gm, f"--port {table.gm.port}"):
        for page in own, gus:
            expect(page.locator("#dropped")).to_be_visible()
        expect(hal.locator("#newest")).to_contain_text("Meanwhile")
        expect(hal.locator("#dropped")).to_be_hidden()
        button(gus, "OK").tap()
        expect(gus.locator("#dropped")).to_be_hidden()


def test_a_preview_leads_back_to_the_form_as_it_was_filled_in(gm, table, visit):
    gm.given("climb Gus 11")
    own = visit(table.gm)
    press(own, "#15", "Amend")
    enter(own, climb="12", mods="5:chalk")
    button(own, "Preview").click()
    button(own, "Back to the form").click()
    expect(field(own, ".climb")).to_have_value("12")
    enter(own, climb="21")
    button(own, "Preview").click()
    confirm(own, "Amend")
    assert "+ 5 chalk = 45, rolled 21" in gm.types("explain 15")
    fill(own, "Note")
    expect(button(own, "Back to the form")).to_be_hidden()


def test_a_long_form_keeps_its_button_in_sight(table, visit):
    own = visit(table.gm, **LAPTOP)
    fill(own, "Add character")
    own.click("#step summary")
    own.locator("#question").scroll_into_view_if_needed()
    expect(button(own, "Record")).to_be_in_viewport(ratio=1)
    for label in "HP", "NPC":
        expect(own.locator("#step label > span").get_by_text(label, exact=True)).to_be_attached()


def test_a_move_onto_a_secret_route_is_marked(gm, table, visit):
    gm.given("route add Stair --pitch 20 --secret")
    own = visit(table.gm)
    card(own, "Gus").click()
    expect(own.locator(".move", has=own.locator(".tag"))).to_contain_text(["Climb Stair hidden"])
