import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.cli.script import words_of

SCRIPT = """\
# Bram follows.
tracker log pitons Ada 76

climb bram 33 endurance=2   # on Ada's pitons
character add "Old Tom" climbing=50
"""


@pytest.mark.parametrize(
    "saved",
    [SCRIPT, "\ufeff" + SCRIPT.replace("\n", "\r\n"), SCRIPT.replace("\n", "\r"), SCRIPT.replace(" ", "\t")],
)
def test_a_script_records_a_ruling_a_line(gm, saved):
    Path("tonight.txt").write_bytes(saved.encode())
    assert gm.json("run tonight.txt")["rulings"] == [7, 8, 9]
    assert (gm["Bram"].along, gm["Old Tom"].along) == (50, 0)


def test_a_script_can_come_from_standard_input_and_is_told(gm):
    told = gm.types("run -", SCRIPT)
    assert "#8 Bram climbs" in told
    assert told.endswith("Recorded 3 rulings.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("climb Zed", "no character called 'Zed'"),
        ("climb Bram", "climb roll is needed"),
        ("clmb Bram", "Did you mean climb?"),
        ("log climb Bram --dwon", "--dwon"),
        ("rope Ada --db other.db", "--db"),
        ('note "unfinished', "never closed"),
        ("init --ruleset sohl", "can't be in a script"),
        ("run again.txt", "can't be in a script"),
        ("log", "can't be in a script"),
        ("note " + "x" * 30_000, "characters long"),
    ],
)
def test_one_bad_line_is_named_and_stores_none_of_the_script(gm, line, cause):
    error = gm.refused("run -", SCRIPT + line)
    assert error.startswith("Error: Line 6: ")
    assert cause in error


def test_a_script_that_is_not_utf8_is_refused(gm):
    Path("tonight.txt").write_text(SCRIPT, encoding="utf-16")
    assert "not UTF-8" in gm.refused("run tonight.txt")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("move Ada --to 30'", ["move", "Ada", "--to", "30'"]),
        ("note Ada's and Bram's", ["note", "Ada's", "and", "Bram's"]),
        ("climb Ada “Raven Crag”", ["climb", "Ada", "Raven Crag"]),
        ('note "a #5 \\"nut\\"" # why', ["note", 'a #5 "nut"']),
        ("note see #3 # why", ["note", "see", "#3"]),
        ("climb Ada 33 #close one", ["climb", "Ada", "33"]),
        (r"note C:\maps\new\ --secret", ["note", "C:\\maps\\new\\", "--secret"]),
        (r"route add Raven\ Crag", ["route", "add", "Raven Crag"]),
        ("--note='two words' a#b", ["--note=two words", "a#b"]),
    ],
)
def test_words_are_split_as_in_a_shell_but_apostrophes_are_text(line, words):
    assert words_of(line) == words


@given(st.lists(st.text(st.characters(exclude_characters="\n\r"))))
def test_words_quoted_for_a_shell_come_back_whole(words):
    assert words_of(shlex.join(words)) == words


def test_a_script_past_the_limit_is_refused(gm):
    assert "over 32 MiB" in gm.refused("run -", "#" * (32 * 2**20 + 1))
