"""Double taps, lost answers, stale dialogs and dropped connections store nothing that wasn't meant."""

import os
import shutil
import signal

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.server import serving
from tests.web.hands import (
    button,
    card,
    confirm,
    count,
    enter,
    entry,
    field,
    fill,
    press,
    record,
    roll,
    token,
)


@pytest.fixture
def gm():
    return GM.of("sohl", dice="").given(
        *("character add Ada climbing=92 survival=71", "character add Bram climbing=45"),
        *("route add Crag --pitch 600", "move Ada Crag --to top", "pitons Ada 76"),
        "climb Bram Crag 33 endurance=2",
    )


@pytest.fixture
def own(table, visit):
    return visit(table.gm)


@pytest.mark.parametrize(
    ("action", "fields"), [("Climb", {"who": "Bram", "climb": "33"}), ("Start session", {})]
)
@pytest.mark.parametrize("delay", [0, 120])
def test_a_double_click_records_once(gm, own, action, fields, delay):
    fill(own, action, **fields)
    button(own, "Record").dblclick(delay=delay)
    expect(own.locator("#dialog")).to_be_hidden()
    record(own, "Note", text="after")
    assert count(gm) == 9


def test_someone_going_down_keeps_going_down_and_a_route_is_not_handed_on(gm, own):
    gm.given("route add Tower --pitch 20")
    fill(own, "Climb", who="Ada", route="Crag", climb="11")
    own.click("#step summary")
    field(own, ".down").check()
    confirm(own)
    first = gm["Ada"].along
    fill(own, "Climb", who="Ada", climb="11")
    expect(field(own, ".down")).to_be_checked()
    confirm(own)
    assert gm["Ada"].along < first < 600
    fill(own, "Climb", who="Ada", route="Tower")
    enter(own, who="Bram")
    expect(field(own, ".route")).to_have_value("")
    expect(field(own, ".down")).not_to_be_checked()


def test_a_roll_that_is_asked_for_again_is_another_roll(visit):
    gm = GM.of("sw", dice="").given(
        *("rules set dice=ask", "character add Gus hp=30", "route add Wall --pitch 50", "found Wall pitons")
    )
    with serving(gm) as table:
        own = visit(table.gm)
        fill(own, "Climb", who="Gus", route="Wall")
        button(own, "Record").click()
        for name, value in ("Climb", 99), ("Height", 4), ("Piton", 5), ("Piton", 15):
            roll(own, name, value)
        expect(own.locator("#dialog")).to_be_hidden()
    assert [each["value"] for each in gm.json("explain 6")["rolls"] if each["name"] == "piton"] == [5, 15]


def test_a_correction_asks_for_the_dice_that_later_rulings_now_need(visit):
    gm = GM.of("sw", dice="").given(
        *("rules set dice=ask", "character add Gus hp=30", "route add Wall --pitch 30", "found Wall rope"),
        "climb Gus Wall 70",
    )
    with serving(gm) as table:
        assert (
            table.gm.ask("api/undo", {"ruling": 5, "rolls_for": {"6": ["height=2"]}}).json["missing"][
                "ruling"
            ]
            == 6
        )
        own = visit(table.gm)
        press(own, "#5", "Undo")
        for name, value in ("Height", 2), ("Save", 1), ("Damage", 7):
            roll(own, name, value)
        expect(own.locator("#preview")).to_contain_text("falls 20 ft")
        confirm(own, "Undo")
    assert gm["Gus"].hp == 23


def lose_one_answer(page, pattern):
    def lost(route):
        route.fetch()
        route.abort()

    page.route(pattern, lost, times=1)


def test_retrying_after_a_lost_answer_records_once(gm, own):
    press(own, "#7", "Insert before")
    button(own, "Note").click()
    enter(own, text="Dusk")
    button(own, "Preview").click()
    expect(own.locator("#preview")).to_be_visible()
    lose_one_answer(own, "**/do/log/note")
    button(own, "Insert").click()
    expect(own.locator("#step .error")).to_contain_text("Try again")
    confirm(own, "Insert")
    press(own, "#7", "Contest")
    lose_one_answer(own, "**/objection")
    button(own.locator("#step"), "Contest").click()
    expect(own.locator("#step .error")).to_contain_text("Try again")
    confirm(own, "Contest")
    assert (count(gm), gm.sql("SELECT kind FROM corrections ORDER BY seq")) == (
        8,
        [("insert",), ("contest",)],
    )


def test_an_amendment_starts_with_what_the_ruling_has(gm, own):
    for typed in "5:chalk", "5:chalk\n-2:wind":
        press(own, "#7", "Amend")
        expect(field(own, ".climb")).to_have_value("33")
        expect(field(own, ".mods")).to_have_value(typed.rpartition("\n")[0])
        enter(own, mods=typed)
        button(own, "Preview").click()
        confirm(own, "Amend")
    assert "45 + 5 chalk − 2 wind" in gm.types("explain 7")


def test_an_objection_raised_while_the_gm_is_upholding_is_shown_first(gm, own):
    gm.when("contest 7 --by Ada --reason First")
    button(own.locator("#turns"), "Uphold").click()
    expect(own.locator("#step")).to_contain_text("First")
    gm.when("contest 7 --by Bram --reason Second")
    button(own.locator("#step"), "Uphold").click()
    expect(own.locator("#step")).to_contain_text("Second")
    assert gm.types("status").count("contested") == 2
    confirm(own, "Uphold")
    assert "contested" not in gm.types("status")


def test_the_past_records_nothing(own):
    button(own, "Look back").click()
    expect(own.locator("#slider")).to_have_value("7")
    own.locator("#slider").fill("5")
    expect(own.locator(".piton")).to_have_count(0)
    token(own, "Ada").click()
    entry(own, "#5").locator("summary").click()
    expect(own.locator("button:visible:not(.card *)")).to_have_text(["Back to now"])
    button(own, "Back to now").click()
    expect(card(own, "Bram")).to_contain_text("climbing")
    expect(own.locator("#dialog")).to_be_hidden()


def test_new_rulings_show_or_are_counted_and_all_can_be_reached(gm, own):
    gm.types("run -", "".join(f"note Line {nth}.\n" for nth in range(450)))
    entry(own, "Line 449.").locator("summary").click()
    gm.when("note Newest")
    expect(entry(own, "Newest")).to_be_in_viewport()
    for _ in range(4):
        shown = own.locator("#story .entry").count()
        button(own, "Show earlier").click()
        expect(own.locator("#story .entry")).not_to_have_count(shown)
    entry(own, "The campaign begins").scroll_into_view_if_needed()
    gm.when("note One", "note Two")
    button(own, "2 new").click()
    expect(entry(own, "Two")).to_be_in_viewport()
    expect(own.locator("#story .entry")).to_have_count(460)
    button(own, "Look back").click()
    expect(own.locator("#slider")).to_have_attribute("max", "460")


def test_a_form_that_changes_something_starts_with_todays_values(gm, own):
    gm.given("rules set rope_time=3m", "route set Crag 1 holds=plentiful")
    for action, chosen, name, value in [
        ("Change sheet", {"who": "Ada"}, "climbing", "92"),
        ("Change pitch", {"route": "Crag"}, "holds", "plentiful"),
        ("House rules", {}, "rope_time", "3m"),
    ]:
        fill(own, action, **chosen)
        expect(field(own, f".{name}")).to_have_value(value)
        button(own, "Close").click()
    record(own, "Change sheet", who="Ada", will="14")
    assert gm.json("explain 10")["action"]["sheet"] == {"will": 14}


@pytest.mark.parametrize(
    ("action", "fields", "wrong", "cause"),
    [
        ("Add character", {"name": "ada", "will": "12"}, "name", "already a character called Ada"),
        ("Add character", {"name": "Cat", "will": "x"}, "will", "whole number"),
        ("Add route", {"name": "Crag", "pitches": "20"}, "name", "already a route"),
        ("Climb", {"who": "Bram", "fumble": "200"}, "fumble", "shows 1 to 100, not 200"),
        ("Rest", {}, "seconds", "needs “How long”"),
    ],
)
def test_bad_input_gets_its_message_at_the_field_and_keeps_what_was_typed(
    gm, own, action, fields, wrong, cause
):
    fill(own, action, **fields)
    button(own, "Record").click()
    error = own.locator(f'label:has([name$=".{wrong}"]) + .error')
    expect(error).to_contain_text(cause)
    expect(error).to_be_in_viewport()
    assert not any(mark in error.inner_text() for mark in ("--", "tracker"))
    assert {name: field(own, f".{name}").input_value() for name in fields} == fields
    assert count(gm) == 7


def test_the_odds_are_whole_and_are_those_of_the_climber_chosen(own):
    fill(own, "Climb", who="Bram")
    button(own, "Odds").click()
    expect(own.locator(".odds")).to_contain_text("If Bram climbs")
    assert own.locator("#dialog").evaluate("each => each.scrollWidth <= each.clientWidth")
    enter(own, who="Ada")
    expect(own.locator(".odds")).to_have_count(0)


def test_more_than_six_tabs_work(gm, table, own, visit):
    tabs = [visit(table.gm, beside=own) for _ in range(7)]
    record(own, "Note", text="Dusk")
    for tab in tabs:
        expect(tab.locator("#log")).to_contain_text("Dusk")


def test_other_pages_carry_on_while_odds_are_worked_out(gm, table, own, visit):
    player = visit(table.players)
    table.gm.ask("api/odds", {"words": ["Bram"]})
    with open(f"/proc/{table.process.pid}/task/{table.process.pid}/children") as children:
        worker = int(children.read())
    os.kill(worker, signal.SIGSTOP)  # so that it takes as long as this needs
    fill(own, "Climb", who="Bram")
    button(own, "Odds").click()
    table.gm.ask("api/log/note", {"options": {"text": "Dusk"}})
    expect(player.locator("#log")).to_contain_text("Dusk")
    os.kill(worker, signal.SIGCONT)
    expect(own.locator(".odds")).to_be_visible()


def test_a_stalled_connection_is_said_to_be_so_and_catches_up(gm, table, own):
    table.process.send_signal(signal.SIGSTOP)
    try:
        expect(own.locator("#trouble")).to_contain_text("Out of touch", timeout=15_000)
        expect(own.locator("#trouble")).to_be_in_viewport()
    finally:
        table.process.send_signal(signal.SIGCONT)
    gm.when("fatigue Bram --add 10")
    expect(card(own, "Bram")).to_contain_text("fatigue 10")
    expect(own.locator("#state")).to_have_text("Live")


def test_a_replaced_file_is_shown_and_written_to(gm, own):
    shutil.copy(gm.path, "synced.db")
    GM("synced.db").given("fatigue Bram --add 10")
    os.replace("synced.db", gm.path)
    expect(card(own, "Bram")).to_contain_text("fatigue 10")
    record(own, "Note", text="Dusk")
    assert count(gm) == 9


def test_an_ended_link_gets_a_page_that_says_so(table, own, visit):
    phone = visit(table.gm.seat("Bram"))
    fill(own, "Seats and links")
    own.get_by_label("End this link: Bram").click()
    expect(phone.locator("h1")).to_contain_text("This link has ended")
