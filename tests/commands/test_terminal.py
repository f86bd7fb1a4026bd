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
    assert {roll["name"]: roll["value"] for roll in gm.json("explain 7")["rolls"]}["stumble"] == 12


@pytest.fixture
def shell(terminal, tmp_path):
    def start():
        child = terminal("play", XDG_CONFIG_HOME=str(tmp_path), NO_COLOR="1", PROMPT_TOOLKIT_NO_CPR="1")
        child.expect_exact("Ctrl-D leaves")
        return child

    return start


def test_the_shell_plays_prompts_survives_mistakes_and_sees_other_writers(gm, shell):
    child = shell()
    child.sendline("climb barm")
    child.expect_exact("Did you mean Bram?")
    gm.when("pitons Ada 76")
    child.sendline("climb bram 33")
    child.expect_exact("endurance: roll d10, for Bram's Endurance Index, 5 or under")
    child.sendline("2")
    child.expect_exact("for Ada's pitons (#7)")
    child.sendline("undo 7")
    child.expect_exact("Go ahead?")
    child.sendline("y")
    child.expect_exact("To bring it back: redo 7")
    child.sendline("quit")
    child.expect(pexpect.EOF)
    assert (gm["Bram"].along, gm["Bram"].clock) == (0, 60)


def test_ctrl_c_in_the_shell_drops_the_line_or_the_ruling(gm, shell):
    child = shell()
    child.send("note dropped")
    child.expect_exact("dropped")
    child.sendintr()
    child.sendline("climb bram 33")
    child.expect_exact("endurance: roll d10")
    child.sendintr()
    child.expect_exact("Nothing was stored")
    child.sendline("note kept")
    child.expect_exact("#7 Note: kept")


def test_the_shell_completes_and_remembers(gm, shell):
    child = shell()
    for typed, completed in ("mov\t", "e"), (" b\t", "ram"), (" r\t", 'Crag"'):
        child.send(typed)
        child.expect_exact(completed)
    child.sendline(" --to 12")
    child.expect_exact("#7 Bram moves to 12 ft on Raven Crag")
    child.sendline("exit")
    child.expect(pexpect.EOF)
    child = shell()
    child.expect_exact(">")
    for recalled in "exit", "12":
        child.send("\x1b[A")
        child.expect_exact(recalled)
    child.sendline("")
    child.expect_exact("#8 Bram moves")


def test_the_shells_bar_shows_the_party_as_others_change_it(gm, terminal, tmp_path):
    child = terminal("play", XDG_CONFIG_HOME=str(tmp_path))
    child.expect_exact("\x1b[6n")  # it asks where the cursor is before it draws the bar
    child.send("\x1b[2;1R")
    child.expect_exact("Ada 60/60 ft fatigue 0")
    gm.when("condition Bram --add stunned")
    child.expect_exact("STUNNED")


def test_the_shell_needs_a_terminal(gm):
    assert "tracker run -" in gm.refused("play")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("cli", ["climb"]),
        ("log climb b", ["Bram"]),
        ("log climb ada,b", ["ada,Bram"]),
        ("climb Bram r", ["Raven Crag"]),
        ("climb Bram Raven en", ["endurance="]),
        ("fall Bram --roll location=left-th", ["location=left-thigh"]),
        ("haul Bram --by ", ["Ada", "Bram", "party", "all"]),
        ("climb pa", ["party"]),
        ("climb party --except B", ["Bram"]),
        ("weather we", ["wet"]),
        ("move Bram --to t", ["top"]),
        ("character set Ada sur", ["survival="]),
        ("odds Bram R", ["Raven Crag"]),
        ("status a", ["Ada"]),
        ("--db nowhere.db status a", []),
    ],
)
def test_the_plain_command_completes_from_the_campaign(gm, typed, offered):
    env = {
        "_TRACKER_COMPLETE": "bash_complete",
        "COMP_WORDS": f"tracker {typed}",
        "COMP_CWORD": str(typed.count(" ") + 1),
    }
    assert gm.process("", env=env).communicate()[0].split("\n")[:-1] == (
        [f"plain,{word}" for word in offered] or [""]
    )
