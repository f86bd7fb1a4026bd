"""The GM's page and a player's, side by side in real Chromium."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gm import GM
from tests.server import serving

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome"])), None
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PHONE = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}

pytestmark = pytest.mark.skipif(
    not (BROWSER or os.environ.get("REQUIRE_BROWSER")),
    reason="THE BROWSER TESTS DID NOT RUN: install Chromium",
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Opens a link, and afterwards checks that no script failed and that the policy blocked nothing."""
    faults = []
    with ExitStack() as pages:

        def opened(link, **device):
            page = pages.enter_context(browser.new_context(**device)).new_page()
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.goto(link.url)
            expect(page.locator("#title")).to_contain_text("Session")
            return page

        yield opened
    assert faults == []


@pytest.fixture
def gm():
    return GM.of("sohl", dice="").given(
        *(
            "character add Ada climbing=62 survival=71",
            "character add Bram climbing=45",
            "route add Crag --pitch 60",
        ),
        *("move Ada Crag --to top", "pitons Ada 76", "climb Bram Crag 33 endurance=2"),
    )


def fill(page, action, **fields):
    page.locator("#verbs").get_by_role("button", name=action, exact=True).click()
    expect(page.locator("#form h2")).to_have_text(action)
    enter(page, **fields)


def enter(page, **fields):
    for name, value in fields.items():
        field = page.locator(f'#form [name$=".{name}"]')
        if not field.is_visible():
            page.click("#form .more summary")
        field.select_option(value) if field.evaluate("each => each.tagName") == "SELECT" else field.fill(
            value
        )


def record(page, action, **fields):
    fill(page, action, **fields)
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#form output")).to_contain_text("#")


def press(page, text, button):
    entry = page.locator(".entry", has_text=text).last
    entry.locator("summary").click()
    entry.get_by_role("button", name=button).click()


def card(page, name):
    return page.locator(".card", has_text=name)


def test_the_gm_plays_a_session_and_undoes_a_ruling_while_a_player_watches(visit):
    with serving(GM.of("sohl", dice="")) as table:
        own, player = visit(table.gm), visit(table.players, **PHONE)
        record(own, "Add character", name="Ada", climbing="62", survival="71")
        record(own, "Add character", name="Bram", climbing="45")
        record(own, "Add route", name="Crag", pitches="60ft ledge=yes\n20ft")
        record(own, "Move", who="Ada", route="Crag", to="60")
        record(own, "Pitons", who="Ada", survival="76")
        fill(own, "Climb", who="Bram", route="Crag")
        own.get_by_role("button", name="Odds").click()
        expect(own.locator("#form output")).to_contain_text("with a rope")
        record(own, "Climb", who="Bram", route="Crag", climb="33")

        expect(card(player, "Bram")).to_contain_text("climbing at 50 ft")
        expect(player.locator(".piton")).to_have_count(6)
        player.locator(".entry summary").last.click()
        expect(player.get_by_text("SV 4 + 3 for Ada's pitons = 7")).to_be_visible()
        assert player.evaluate("document.documentElement.scrollWidth <= innerWidth")

        press(own, "sets pitons", "Undo")
        expect(own.locator("#preview")).to_contain_text(
            "SV 4 + 3 for Ada's pitons (#6) = 7 becomes SV 4: short of 6"
        )
        own.click("#confirm")
        expect(card(player, "Bram")).to_contain_text("at the foot")
        expect(player.locator(".piton")).to_have_count(0)
        expect(player.locator("#log")).not_to_contain_text("pitons")
        with own.expect_download() as download:
            own.get_by_text("Download a recap").click()
            own.get_by_role("button", name="html").click()
        assert "no headway" in download.value.path().read_text(encoding="utf-8")


def test_a_player_contests_by_keyboard_and_the_gm_amends(gm, visit):
    with serving(gm) as table:
        own, player = visit(table.gm), visit(table.players)
        player.locator(".entry summary").last.focus()
        for key in "Enter", "Tab", "Enter", "Tab", "B", "Tab", *"Chalk", "Enter":
            player.keyboard.press(key)
        expect(own.locator(".open")).to_contain_text('#7 is contested by Bram ("Chalk")')
        own.locator(".open").get_by_role("button", name="Amend").click()
        enter(own, climb="30")
        own.get_by_role("button", name="Preview").click()
        expect(own.locator("#preview")).to_contain_text("critical success")
        gm.when("note meanwhile")
        own.click("#confirm")
        expect(own.locator("#dialog")).to_contain_text("Someone else has written")
        own.click("#confirm")
        expect(card(player, "Bram")).to_contain_text("at the top")
        expect(player.locator(".dispute")).to_have_count(0)


def test_bad_input_is_shown_beside_its_field_and_stores_nothing(gm, visit):
    with serving(gm) as table:
        own, before = visit(table.gm), gm.path.read_bytes()
        fill(own, "Climb", who="Bram", fumble="200")
        own.get_by_role("button", name="Record").click()
        expect(own.locator('label:has([name="rolls.fumble"]) + .error')).to_contain_text(
            "shows 1 to 100, not 200"
        )
        assert gm.path.read_bytes() == before


def test_the_command_line_shows_as_text_and_the_slider_goes_back(gm, visit):
    with serving(gm) as table:
        own, player = visit(table.gm), visit(table.players)
        fill(own, "Climb", who="Bram", climb="12")
        gm.when("character add '<b>Cat</b>'", "note '<img src=x onerror=alert(1)>'")
        expect(player.locator(".entry").last).to_contain_text("<img src=x onerror=alert(1)>")
        expect(own.locator('[name="options.who"] option').nth(3)).to_have_text("<b>Cat</b>")
        expect(own.locator('[name="options.who"]')).to_have_value("Bram")
        player.locator("#slider").fill("5")
        expect(player.locator(".piton")).to_have_count(0)
        player.get_by_role("button", name="Back to now").click()
        expect(player.locator(".piton")).to_have_count(6)


def test_a_dropped_connection_catches_up(gm, visit):
    token = {"TRACKER_PLAYERS_TOKEN": "p" * 16}
    with serving(gm, **token) as table:
        player = visit(table.players)
    expect(player.locator("#link")).to_have_text("Reconnecting…")
    gm.when("fatigue Bram --add 10")
    with serving(gm, f"--port {table.players.port}", **token):
        expect(card(player, "Bram")).to_contain_text("fatigue 10")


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
