"""Damage is never adopted, is named exactly, and costs no more than it must."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.gm import GM
from tests.storage.test_formats import FORMATS
from tracker.campaign.persistence import past
from tracker.store.archive import Reader
from tracker.store.file import CampaignFile
from tracker.store.schema import loading

PAGE = 4096


def tamper(gm, *statements):
    """Behind the triggers' backs, as a failing disk would."""
    guards = gm.sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    for statement in (
        *[f"DROP TRIGGER {name}" for name, _ in guards],
        *statements,
        *[sql for _, sql in guards],
    ):
        gm.sql(statement)


def change(gm, old, new):
    whole = gm.path.read_bytes()
    assert old in whole
    gm.path.write_bytes(whole.replace(old, new))


def zero_page(gm, number):
    whole = gm.path.read_bytes()
    gm.path.write_bytes(whole[: (number - 1) * PAGE] + bytes(PAGE) + whole[number * PAGE :])


def root_of(gm, name):
    return gm.sql("SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def rescued(gm):
    """What the export says, and the campaign that it makes."""
    said = gm.tries("export --skip-damaged -o rescued.jsonl").stderr
    copy = GM("rescued.db").when("import rescued.jsonl")
    assert copy.json("verify")["sound"]
    return said, copy


def numbers(gm):
    return [each["ruling"] for each in gm.json("history --all")["rulings"]]


@pytest.mark.parametrize("every", [4, 500])
@pytest.mark.parametrize("line", ["undo", "undo 6 --yes", "replay --quiet", "status --at 5", "recap --all"])
def test_no_state_comes_from_a_changed_event(gm, monkeypatch, every, line):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", every)
    gm.given("note Dusk")
    tamper(gm, "UPDATE events SET data = replace(data, '60.0', '50.0') WHERE place = '00000005~'")
    assert "#5 doesn't match its checksum" in gm.refused(line)
    assert gm["Ada"].along == 60


def test_a_changed_event_behind_a_checkpoint_is_found_by_a_replay_and_stops_no_play(gm, monkeypatch):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", 4)
    gm.given("note Dusk", "note Dark")
    tamper(gm, "UPDATE events SET data = replace(data, '60.0', '50.0') WHERE place = '00000005~'")
    assert "#5 doesn't match its checksum" in gm.refused("replay --quiet")
    gm.sql("DELETE FROM checkpoints")
    assert gm.when(*["note Later"] * 4)["Ada"].along == 60


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET data = replace(data, '60.0', '50.0') WHERE place = '00000005~'",
        "UPDATE events SET ordinal = 2 WHERE place = '00000005~'",
        "UPDATE events SET place = '00000006~' WHERE place = '00000005~'",
        "DELETE FROM events",
    ],
)
def test_damaged_events_are_judged_again_and_taken_if_their_checksum_agrees(gm, damage):
    archive = gm.given("pitons Ada 76", "climb Bram 33 endurance=9", "note Dusk").types("export")
    tamper(gm, damage)
    assert "can't vouch for" in gm.refused("export")
    assert "nothing lost" in gm.types("verify")
    assert gm.types("export") == archive


def test_damaged_events_that_the_rules_would_now_judge_otherwise_are_lost(gm, monkeypatch):
    tamper(gm, "DELETE FROM events WHERE place = '00000005~'")
    monkeypatch.setattr("tracker.rules.shared.moving.Move.judge", lambda self, table: None)
    assert "it has lost all of #5." in gm.refused("verify")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE revisions SET logged_at = '2026' WHERE ruling = 5",
        "UPDATE revisions SET secret = 1 WHERE ruling = 5",
        "UPDATE revisions SET ruling = 4 WHERE ruling = 5",
        "UPDATE revisions SET kind = CAST(x'fffe' AS TEXT) WHERE ruling = 5",
        "UPDATE revisions SET place = x'00' WHERE ruling = 5",
        "DELETE FROM revisions WHERE ruling = 5",
    ],
)
def test_a_damaged_ruling_is_named_and_everything_else_can_be_exported(gm, damage):
    tamper(gm, damage)
    assert "it has lost all of #5." in gm.refused("verify")
    assert "and so its copy b.db, is damaged" in gm.refused("backup b.db")
    assert "tracker verify" in gm.refused("export -o a.jsonl")
    said, copy = rescued(gm)
    assert "Left out, being damaged: all of #5.\nNext" in said
    assert numbers(copy) == [1, 2, 3, 4, 6]
    assert numbers(copy.when("undo", "undo", "redo", "redo")) == [1, 2, 3, 4, 6]


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        ("UPDATE corrections SET reason = 'fair'", "the reason for a contest or correction of #5"),
        ("UPDATE corrections SET made_at = '2026'", "1 contest or correction"),
        ("DELETE FROM corrections", "1 contest or correction"),
        ("UPDATE origin SET seed = 'other'", "the seed of the dice that are rolled for you"),
        ("DELETE FROM origin", "the seed of the dice that are rolled for you"),
        ("UPDATE revisions SET record = x'00' WHERE ruling = 5", "the action, dice and note of #5"),
        (
            "UPDATE revisions SET action = CAST(x'fffe' AS TEXT) WHERE ruling = 2",
            "the action, dice and note of #2",
        ),
    ],
)
def test_every_row_is_covered_and_what_no_state_depends_on_costs_none(gm, damage, lost):
    before = gm.given("contest 5 --reason unfair", "note Dusk").state()
    tamper(gm, damage)
    assert f"it has lost {lost}." in gm.refused("verify")
    said, copy = rescued(gm)
    assert lost in said
    assert copy.state() == copy.when("undo 6 --yes", "redo").state() == before


def test_a_lost_undo_does_not_bring_the_ruling_back(gm):
    gm.given("fatigue Ada --add 5", "undo", "note Dusk")
    tamper(gm, "DELETE FROM revisions WHERE standing = 'undone'")
    assert "it has lost all of #7." in gm.refused("verify")
    assert rescued(gm)[1]["Ada"].fatigue == 0


def test_a_damaged_earlier_version_costs_only_that(gm):
    gm.given("fatigue Ada --add 5", "amend 7 --add 10")
    tamper(gm, "UPDATE revisions SET seq = 1 WHERE id = 7")
    said, copy = rescued(gm)
    assert ("earlier versions of #7" in said, copy["Ada"].fatigue) == (True, 10)


def test_the_loss_of_the_newest_rulings_is_not_adopted(gm):
    tamper(gm, "DELETE FROM revisions WHERE ruling > 4", "DELETE FROM events WHERE revision > 4")
    assert "a ruling is missing" in gm.refused("note Dusk")
    assert "it has lost all of #5 to #6." in gm.refused("verify")


def test_what_a_lost_secret_character_did_stays_secret(gm):
    gm.given("character add Spy --secret", "fatigue Spy --add 5 --note 'a ghoul'")
    tamper(gm, "DELETE FROM revisions WHERE ruling = 7")
    assert "ghoul" not in rescued(gm)[1].types("recap")


def test_a_damaged_note_is_a_gap_in_the_story(gm):
    gm.given("note 'A zebrafinch'", "note 'A zebrafinch spy' --secret", "session start Two", "note Dusk")
    change(gm, b"zebrafinch", b"ZEBRAFINCH")
    assert "#7 (a ruling that can't be read)" in gm.types("history")
    assert "#7 (a ruling that can't be read)" in gm.types("replay")
    assert gm.types("recap --all").count("be read") == 1
    assert "Dusk" in gm.types("recap")
    assert gm.when("undo 6 --yes")["Bram"].route is None


def test_a_correction_does_not_pass_over_a_ruling_that_it_cannot_judge_again(gm):
    gm.given("pitons Ada 76", "climb Bram 33 endurance=1 --note zebrafinch")
    change(gm, b"zebrafinch", b"ZEBRAFINCH")
    assert "Bram: (a ruling that can't be read)" in gm.types("recap --format csv")
    assert "#8 doesn't match its checksum" in gm.refused("undo 7 --yes")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE campaign SET state = replace(state, '60.0', '30.0')",
        "UPDATE characters SET height = 30",
        "DELETE FROM routes",
        "INSERT INTO aids VALUES (4, 1, 'rope', 1, 2, 0, 0)",
        "UPDATE checkpoints SET state = replace(state, 'Ada', 'Ida')",
        "UPDATE checkpoints SET players_state = ''",
        "UPDATE checkpoints SET events_checksum = 1",
    ],
)
def test_verify_rebuilds_damaged_projections_and_checkpoints(gm, damage, monkeypatch):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", 4)
    gm.given("fatigue Ada --add 1 --secret", "note Dusk", "verify")
    before = gm.state()
    gm.sql(damage)
    assert gm.state() == before
    assert "has been rebuilt" in gm.types("verify")
    assert (gm.state(), gm.json("verify")["rebuilt"]) == (before, False)


@pytest.mark.parametrize(
    "damage", ["DROP TABLE aids", "DROP TRIGGER events_no_delete", "DROP INDEX ix_revisions_place"]
)
def test_verify_mends_a_schema_that_has_lost_a_part(gm, damage):
    schema, archive = gm.sql("SELECT sql FROM sqlite_master ORDER BY name"), gm.types("export")
    gm.sql(damage)
    assert "mended with nothing lost" in gm.types("verify")
    assert (gm.sql("SELECT sql FROM sqlite_master ORDER BY name"), gm.types("export")) == (schema, archive)


@pytest.mark.parametrize("index", ["place", "ruling", "kind", "replaces"])
def test_verify_rebuilds_a_lost_index_and_keeps_the_old_file(gm, index):
    archive = gm.given("undo").types("export")
    zero_page(gm, root_of(gm, f"ix_revisions_{index}"))
    assert "all of its history was saved" in rescued(gm)[0]
    assert Path(gm.json("verify")["old_file"]).exists()
    assert (gm.types("export"), gm.json("verify")["rebuilt"]) == (archive, False)


@pytest.mark.parametrize("index", ["place", "ruling", "replaces"])
def test_no_bit_of_an_index_brings_back_an_old_revision(gm, index):
    gm.given("note 'A ghoul'", "amend 7 --secret", "fatigue Ada --add 5", "undo")
    whole, end = gm.path.read_bytes(), root_of(gm, f"ix_revisions_{index}") * PAGE
    for at in [end - PAGE + 4, *range(end - 45, end)]:  # the count of entries, and the newest's own bytes
        gm.path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        told = gm.tries("history --players").stdout
        assert "ghoul" not in told
        assert "tires" not in told


def test_a_file_that_is_cut_short_loses_only_its_last_rulings(gm):
    gm.types("run -", "".join(f"note Entry {nth} of a long evening\n" for nth in range(200)))
    gm.path.write_bytes(gm.path.read_bytes()[:-PAGE])
    assert "verify" in gm.refused("status")
    said, copy = rescued(gm)
    kept = numbers(copy)
    assert len(kept) > 160
    assert all(f"#{number}" in said for number in sorted(set(range(1, 207)) - set(kept))[:1])


def test_rows_beyond_a_lost_page_are_rescued(gm):
    gm.types("run -", "".join(f"fatigue Ada --add 1 --note 'Entry {nth:03}'\n" for nth in range(200)))
    zero_page(gm, gm.path.read_bytes().index(b"Entry 100") // PAGE + 1)
    said, copy = rescued(gm)
    lost = sorted(set(range(1, 207)) - set(numbers(copy)))
    assert 107 in lost
    assert len(lost) < 30
    assert f"all of #{lost[0]} to #{lost[-1]}." in said


@pytest.mark.parametrize(
    "line", ["verify", "status", "replay", "history", "note x", "export", "recap", "undo"]
)
def test_any_page_of_the_file_overwritten_gives_a_result_or_a_clean_error(gm, line):
    whole = gm.path.read_bytes()
    refusals = 0
    for start in range(0, len(whole), PAGE):
        gm.path.write_bytes(whole[:start] + b"\xa5" * PAGE + whole[start + PAGE :])
        result = gm.tries(line)
        refusals += result.stderr.startswith("Error: ")
        assert result.exit_code == 0 or result.stderr.startswith("Error: ")
    assert refusals


@pytest.fixture
def old():
    return GM(shutil.copyfile(FORMATS / "0001" / "sw.db", "campaign.db"))


def test_an_upgrade_adopts_no_damage(old):
    tamper(
        old, "UPDATE events SET data = replace(data, '\"damage\":', '\"damage\":1') WHERE kind = 'damaged'"
    )
    assert "doesn't match its checksum" in old.tries("status").stderr
    assert "it has lost all of #" in old.refused("verify")


def test_an_older_file_with_a_lost_index_is_mended_and_upgraded(old):
    zero_page(old, root_of(old, "ix_rulings_place"))
    assert "tracker verify" in old.refused("status")
    assert "nothing lost" in old.types("verify")
    assert old.types("history --all") == GM("b.db").when(f"import {FORMATS}/0001/sw.jsonl").types(
        "history --all"
    )


def test_an_older_file_that_is_cut_short_is_rescued(old):
    old.path.write_bytes(old.path.read_bytes()[:-PAGE])
    assert len(numbers(rescued(old)[1])) > 20


@pytest.mark.parametrize("saved", ["0001", "0002"])
def test_a_file_that_has_lost_its_list_of_tables_is_rescued_whole(saved):
    (gm := GM()).path.touch()
    with (FORMATS / saved / "sw.jsonl").open("rb") as source, closing(CampaignFile("campaign.db")) as file:
        reader = Reader(source)
        with loading(file, saved, onward=False) as loader:
            reader.load(loader.add, lambda share: None)
    history = GM("b.db").when(f"import {FORMATS}/{saved}/sw.jsonl").types("history --all")
    whole = gm.path.read_bytes()
    for page in {1, whole.rindex(b"CREATE TABLE") // PAGE + 1}:
        gm.path.write_bytes(whole)
        zero_page(gm, page)
        assert rescued(gm)[1].types("history --all") == history
        for name in "rescued.db", "rescued.jsonl":
            Path(name).unlink()


def test_a_file_with_no_history_left_says_so(gm):
    zero_page(gm, root_of(gm, "revisions"))
    for line in "verify", "export --skip-damaged":
        assert "none of its history can be read" in gm.refused(line)


def test_an_older_file_that_no_longer_names_its_game_is_rescued(old):
    zero_page(old, root_of(old, "origin"))
    assert rescued(old)[1].json("status")["ruleset"] == "sw"
