"""Prompts and colour, through a real pseudo-terminal."""

import os

import pexpect
import pytest

from tests.gm import TRACKER, words


@pytest.fixture
def terminal(gm, frozen):
    children = []

    def start(line, **env):
        settings = {**os.environ, **gm.env, "TERM": "xterm", **env}
        children.append(
            pexpect.spawn(TRACKER[0], [*TRACKER[1:], *words(line)], env=settings, encoding="utf-8")
        )
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def test_prompts_say_what_to_roll_and_ask_again_after_a_slip(gm, terminal):
    child = terminal("climb Bram")
    child.expect_exact("climb: roll d100, for Bram's Climbing, 45 or under")
    child.sendline("330")
    child.expect_exact("shows 1 to 100")
    child.sendline("33")
    child.expect_exact("endurance: roll d10")
    child.sendline("")
    child.expect(pexpect.EOF)
    assert [(roll["name"], roll["typed"]) for roll in gm.json("explain 7")["rolls"]] == [
        ("climb", True),
        ("endurance", False),
    ]


def test_a_prompt_holds_no_lock_and_the_ruling_is_judged_on_what_was_written_meanwhile(gm, terminal):
    child = terminal("climb Bram 33")
    child.expect_exact("endurance: roll d10")
    gm.when("pitons Ada 76")
    child.sendline("2")
    child.expect(pexpect.EOF)
    assert gm["Bram"].along == 50


def test_ctrl_c_at_a_prompt_stores_nothing(gm, terminal):
    before = gm.path.read_bytes()
    child = terminal("climb Bram 33")
    child.expect_exact("endurance: roll d10")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert gm.path.read_bytes() == before


def test_colour_is_for_a_terminal_without_no_color(gm, terminal):
    assert "\x1b[" in terminal("status").read()
    assert "\x1b[" not in terminal("status", NO_COLOR="1").read()
    assert "\x1b[" not in gm.process("status").communicate()[0]


def test_output_is_utf8_whatever_the_locale(gm):
    assert "◀ Ada" in gm.process("status", env={"PYTHONIOENCODING": "cp1252"}).communicate()[0]


def test_a_preview_overtaken_by_another_writer_is_shown_again(gm, terminal):
    gm.given("pitons Ada 76", "climb Bram 33 endurance=2")
    child = terminal("undo 7", NO_COLOR="1")
    child.expect_exact("That reaches 1 later ruling")
    child.expect_exact("Go ahead?")
    gm.when("climb Bram 33 endurance=2")
    child.sendline("y")
    child.expect_exact("Someone else has written")
    child.expect_exact("That reaches 2 later rulings")
    child.sendline("y")
    child.expect_exact("Undid #7.")
    assert gm["Bram"].along == 0


def test_no_to_a_preview_stores_nothing(gm, terminal):
    before = gm.given("pitons Ada 76", "climb Bram 33 endurance=2").path.read_bytes()
    child = terminal("undo 7")
    child.expect_exact("Go ahead?")
    child.sendline("")
    assert "Nothing was changed" in child.read()
    assert gm.path.read_bytes() == before


def test_a_correction_prompts_for_a_later_rulings_new_roll(gm, terminal):
    gm.given("climb Bram 45 endurance=2")
    child = terminal("fatigue Bram --add 5 --before 7 --yes")
    child.expect_exact("stumble: roll d100, for Bram's Stumble (Agility), 45 or under (#7)")
    child.sendline("12")
    child.expect(pexpect.EOF)
    assert gm.json("explain 7")["rolls"][-1]["value"] == 12
