"""A table at play in real Chromium: the GM on a laptop, and the players on phones."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from docs.refresh import DOCS
from tests.gm import GM
from tests.server import serving
from tests.web.hands import (
    PHONE,
    button,
    card,
    confirm,
    count,
    enter,
    entry,
    fill,
    press,
    record,
    roll,
    token,
)

AXE = DOCS.parent / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def gm():
    return GM.of("sohl", dice="").given(
        *("character add Ada climbing=62 survival=71", "character add Bram climbing=45"),
        *("route add Crag --pitch 60", "move Ada Crag --to top", "pitons Ada 76"),
        "climb Bram Crag 33 endurance=2",
    )


def test_an_evening_with_real_dice_a_fall_a_dispute_and_a_restart(visit):
    gm = GM.of("sw", dice="")
    with serving(gm) as table:
        own = visit(table.gm)
        record(own, "Add character", name="Gus", hp="20")
        record(own, "Add character", name="Hal", hp="20", strength="17")
        record(own, "Add route", name="Wall", pitches="30ft ledge=yes\n20ft")
        gus, hal = (visit(table.gm.seat(name), **PHONE) for name in ("Gus", "Hal"))
        for phone in gus, hal:
            phone.get_by_label("Real dice").check()

        hal.get_by_role("button", name="Climb Wall 50% headway").tap()
        button(own, "Accept").click()
        roll(hal, "Climb", 12)
        expect(card(own, "Hal")).to_contain_text("on the ledge at 30 ft")

        fill(own, "Climb", who="Gus", route="Wall")
        confirm(own, "Call for a roll")
        expect(own.locator("#turns")).to_contain_text("Waiting for Gus")
        for each in "#turns .turn", "#newest .entry", ".me":
            expect(gus.locator(each)).to_be_in_viewport(ratio=1)
        for name, value in ("Climb", 88), ("Height", 2), ("Save", 3), ("Damage", 7):
            roll(gus, name, value)
        expect(hal.locator("#newest")).to_contain_text("falls 20 ft")
        expect(gus.locator(".me")).to_contain_text("hp 13 of 20")

        gus.locator("#newest summary").tap()
        button(gus.locator("#newest"), "Contest").tap()
        enter(gus, reason="Hal had a rope")
        confirm(gus, "Contest")
        expect(own.locator("#turns")).to_contain_text('contested by Gus ("Hal had a rope")')

    expect(gus.locator("#trouble")).to_contain_text("Out of touch")
    with serving(gm, f"--port {table.gm.port}"):
        expect(gus.locator("#state")).to_have_text("Live")
        button(own.locator("#turns"), "Uphold").click()
        enter(own, reason="It was in his pack")
        confirm(own, "Uphold")
        expect(hal.locator("#newest")).to_contain_text('Contested by Gus ("Hal had a rope")')
        expect(hal.locator("#newest")).to_contain_text('The ruling stood ("It was in his pack")')
        hal.reload()
        expect(hal.get_by_label("Real dice")).to_be_checked()
        assert hal.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_climb_takes_the_gm_two_taps_and_a_player_one(gm, visit):
    with serving(gm) as table:
        own, ada = visit(table.gm), visit(table.gm.seat("Ada"), **PHONE)
        token(own, "Bram").click()
        own.locator("#step .main").click()
        expect(entry(own, "#8")).to_contain_text("Bram climbs")
        ada.get_by_role("button", name="Climb down").tap()
        button(own, "Accept").click()
        expect(ada.locator("#newest")).to_contain_text("Ada climbs down")


def test_an_undo_is_previewed_and_every_page_follows(gm, visit):
    with serving(gm) as table:
        own, player = visit(table.gm), visit(table.players)
        expect(player.locator(".piton")).to_have_count(6)
        press(own, "sets pitons", "Undo")
        expect(own.locator("#preview")).to_contain_text("= 7 becomes SV 4: short of 6")
        button(own, "Keep later rulings as played").click()
        button(own, "Judge later rulings again").click()
        expect(button(own, "Keep later rulings as played")).to_be_visible()
        gm.when("note meanwhile")
        button(own.locator("#step"), "Undo").click()
        expect(own.locator("#dialog")).to_contain_text("Someone else has written")
        confirm(own, "Undo")
        expect(card(player, "Bram")).to_contain_text("at the foot")
        expect(player.locator("#log")).not_to_contain_text("pitons")


def test_entries_are_marked_and_the_gm_can_see_as_the_players_do(gm, visit):
    gm.given("amend 7 --mod 1", "fatigue Bram --add 20 --before 7 --keep --yes", "note Xyzzy --secret")
    with serving(gm) as table:
        own = visit(table.gm)
        for text, marks in ("#7", ["amended", "kept"]), ("#8", ["inserted"]), ("#9", ["hidden"]):
            expect(entry(own, text).locator(".tag")).to_have_text(marks)
        button(own, "Menu").click()
        own.get_by_text("See what the players see").click()
        expect(own.locator("#log")).to_contain_text("Bram tires")
        expect(own.locator("body")).not_to_contain_text("Xyzzy")


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_a_fall_is_seen_to_fall_unless_motion_is_reduced(gm, visit, motion, moving):
    with serving(gm) as table:
        page = visit(table.players, reduced_motion=motion)
        page.evaluate(
            "() => { window.moves = []; Element.prototype.animate = (path) => moves.push(path.length) }"
        )
        gm.when("fall Bram --damage 0")
        expect(card(page, "Bram")).to_contain_text("at the foot")
        assert page.evaluate("moves") == [4] * moving


def test_a_pitch_is_changed_and_a_file_imported_from_the_page(gm, visit):
    Path("party.csv").write_text("name,climbing\nCat,70\n")
    with serving(gm) as table:
        own = visit(table.gm)
        own.get_by_role("button", name="Pitch 1").press("Enter")
        button(own, "Change pitch…").click()
        enter(own, condition="icy")
        confirm(own)
        assert gm.json("explain 8")["action"]["values"] == {"condition": "icy"}
        fill(own, "Import characters")
        own.get_by_label("File").set_input_files("party.csv")
        button(own, "Import").click()
        expect(card(own, "Cat")).to_be_attached()
        button(own, "Close").click()
        button(own, "Menu").click()
        button(own, "Recap").click()
        with own.expect_download() as download:
            button(own, "Download").click()
        assert download.value.suggested_filename == "session-1.html"


def test_users_text_stays_text(gm, visit):
    gm.given(
        "character add '<b>\"Cat\"</b>'", "note '<img src=x onerror=alert(1)>'", "move '<b>' Crag --to 9"
    )
    with serving(gm) as table:
        own = visit(table.gm)
        expect(own.locator("#log")).to_contain_text("<img src=x onerror=alert(1)>")
        token(own, "</b>").click()
        own.locator("#step .main").click()
        expect(entry(own, "#11")).to_contain_text('<b>"Cat"</b> climbs')


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_axe_finds_nothing(gm, visit, needs, colours):
    needs(AXE.exists(), "axe-core, with `make node_modules`")
    gm.given("contest 7 --by Ada", "note Hush --secret", "condition Ada --add stunned", "note Oops", "undo")

    def check(page):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []

    with serving(gm) as table:
        own = visit(table.gm, color_scheme=colours)
        phone = visit(table.gm.seat("Bram"), color_scheme=colours, **PHONE)
        table.gm.ask("call/log/climb", {"options": {"who": "Bram"}})
        expect(phone.locator(".die")).to_be_visible()
        for view in "Now", "Wall", "Party", "Log":
            phone.locator("nav").get_by_text(view).tap()
            check(phone)
        entry(own, "#7").locator("summary").click()
        check(own)
        check(visit(table.players, color_scheme=colours, viewport={"width": 820, "height": 1100}))
        token(own, "Bram").click()
        own.get_by_label("Odds: Climb", exact=True).click()
        expect(own.locator(".odds")).to_be_visible()
        check(own)
        for action in "Seats and links", "Climb", "House rules":
            button(own, "Close").click()
            fill(own, action)
            check(own)
        button(own, "Close").click()
        button(own, "Look back").click()
        check(own)


def test_the_manuals_foundry_macro_logs_a_climb(gm, browser):
    macro = re.search(r"(?s)```js\n(.*?)```", (DOCS / "serve.md").read_text(encoding="utf-8"))[1]
    fake = """
        window.canvas = {tokens: {controlled: [{actor: {name: "Bram"}}]}};
        window.Roll = class {
            constructor(dice) { this.dice = dice }
            async evaluate() { return {total: {d100: 33, d10: 9}[this.dice]} }
        };
        window.ChatMessage = {create: (message) => window.said = message.content};
        window.game = {user: {id: "gm"}};
    """
    gm.given("character rename Ada <Ada>")
    with serving(GM.of("sw", "other.db")) as foundry, browser.new_context(bypass_csp=True) as context:
        origin = f"http://localhost:{foundry.gm.port}"
        with serving(gm, f"--port 0 --allow-origin {origin}") as table:
            page = context.new_page()
            page.goto(f"{origin}/game")
            macro = re.sub('http://[^"]+', table.gm.url, macro)
            page.evaluate(f"async () => {{ {fake} {macro} }}")
            assert "for &lt;Ada&gt;'s pitons" in page.evaluate("said")
    assert (gm["Bram"].along, gm["Bram"].fatigue, count(gm)) == (60, 5, 9)


@pytest.mark.parametrize("device", [PHONE, {}])
def test_the_html_recap_fits_the_screen_and_opens_its_dice(gm, browser, device):
    gm.types("recap -o recap.html")
    with browser.new_context(**device) as context:
        page = context.new_page()
        page.goto(gm.path.with_name("recap.html").resolve().as_uri())
        page.get_by_text("Ruling by ruling").click()
        page.get_by_text("Bram climbs").click()
        expect(page.get_by_text("rolled 33")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
