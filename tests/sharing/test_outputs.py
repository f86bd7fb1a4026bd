"""`-o` replaces only this campaign's own earlier output, and keeps secrets as private as the campaign."""

import os
import shlex
import stat
from pathlib import Path

import pexpect
import pytest

from tests.gm import GM, TRACKER


@pytest.mark.parametrize("line", ["recap -o party.csv", "export -o party.csv"])
def test_someone_elses_file_is_replaced_only_by_force(gm, line):
    (sheet := Path("party.csv")).write_text("name\nAda\n")
    assert "--force" in gm.refused(line)
    assert sheet.read_text() == "name\nAda\n"
    gm.types(f"{line} --force")
    assert "Bram" in sheet.read_text()


def test_its_own_output_is_replaced_until_it_is_edited(gm):
    gm.given("recap -o tonight.md", "note Dusk", "recap -o tonight.md")
    recap = Path("tonight.md")
    assert "Dusk" in recap.read_text()
    recap.write_text(recap.read_text() + "My own ending.")
    assert "not as this campaign last wrote it" in gm.refused("recap -o tonight.md")


def test_an_archive_is_not_replaced_by_another_campaigns_or_by_a_recap(gm):
    gm.given("export -o saved.jsonl", "note Dusk", "export -o saved.jsonl")
    assert "--force" in GM.of("sw", "other.db").refused("export -o saved.jsonl")
    assert "--force" in gm.refused("recap --json -o saved.jsonl")


def test_the_gms_recap_does_not_replace_the_one_that_the_players_are_sent(gm):
    assert "--force" in gm.given("recap -o tonight.html").refused("recap --gm -o tonight.html")


def test_not_even_force_replaces_a_campaign(gm):
    assert "never overwritten" in gm.refused("export -o campaign.db --force")


@pytest.mark.parametrize(("answer", "replaced"), [("y", True), ("", False)])
def test_a_terminal_is_asked(gm, answer, replaced):
    Path("notes.md").write_text("mine")
    command = shlex.join([*TRACKER, "recap", "-o", "notes.md"])
    pexpect.run(command, events={"Replace it?": answer + "\n"}, env={**os.environ, **gm.env})
    assert (Path("notes.md").read_text() != "mine") == replaced


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def test_nothing_with_secrets_is_more_readable_than_the_campaign(gm):
    usual = mode(gm.path)
    gm.path.chmod(0o600)
    gm.given("backup b.db", "export -o a.jsonl", "recap --gm -o gm.md", "recap -o players.md")
    GM("copy.db").types("import a.jsonl")
    assert [mode(name) for name in ("b.db", "a.jsonl", "gm.md", "copy.db", "players.md")] == [
        *[0o600] * 4,
        usual,
    ]


def test_an_output_is_no_more_readable_than_the_file_that_it_replaces(gm):
    gm.types("recap -o tonight.md")
    os.chmod("tonight.md", 0o600)
    gm.types("recap -o tonight.md")
    assert mode("tonight.md") == 0o600
