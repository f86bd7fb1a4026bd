"""Bad input gets an Error that names the cause, a Hint, and nothing stored."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.gm import GM


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("climb Barm 33", "no character called 'Barm'. Did you mean Bram?"),
        ("climb Bram Craig 33", "no route called 'Craig'. Did you mean Raven Crag?"),
        ("climb", "needs WHO"),
        ("clmb Bram", "Did you mean climb?"),
        ("climb Bram --dwon", "--down"),
        ("climb Bram 101", "shows 1 to 100, not 101"),
        ("climb Bram 0", "Write a hundred as 00 or 100"),
        ("climb Bram 33 endurance=1 fumble=200", "fumble roll is d100"),
        ("climb Bram 33 endurnace=1", "Did you mean endurance?"),
        ("climb Bram 33 4", "climb roll is given twice"),
        ("climb Bram climb=high", "'high' is not what dice show"),
        ("climb Bram climb=", "needs 1 to"),
        ("climb Bram 33 --mod lots", "'lots' is not a whole number"),
        ("rope Ada --mod 5", "has no test for --mod"),
        ("rope Ada 12", "takes no rolls"),
        ("rope Ada --pitch 4", "no pitch 4"),
        ("fall Ada 99 impact=5", "6d6, which shows 6 to 36, not 5"),
        ("fall Ada 99 impact=3+4", "takes 6 dice, not 2"),
        ("fall Ada 99 impact=1+1+1+1+1+7", "dice that show 1 to 6"),
        ("fall Ada location=thigh", "Did you mean left-thigh or right-thigh?"),
        ("rest --for 10", "'10' is not a duration"),
        ("rest --for 0m", "no time at all"),
        ("rest --for 9999d", "too long"),
        ("rest Ada", "needs --for"),
        ("move Ada Raven top", "needs --to"),
        ("move Ada --to 61", "only 60 ft long"),
        ("move Ada --to nan", "not foot, top or a length"),
        ("fatigue Ada --add 1 --remove 1", "either --add or --remove"),
        ("condition Ada --add unconcious", "Did you mean unconscious?"),
        ("condition Ada --remove prone", "Ada is not prone"),
        ("tie Ada ada", "two to tie"),
        ("note ' '", "empty"),
        ("note " + "x" * 4001, "the limit is 4,000"),
        ("character add ADA", "already a character called Ada"),
        ("character add Cat climbnig=5", "Did you mean climbing?"),
        ("character add Cat climbing=-5", "climbing: '-5' is not a whole number"),
        ("character add Old Tom", "A name with spaces needs quotes"),
        ("character add climbing=50", "needs NAME"),
        ("character add 007", "can't be a name"),
        ("character add Cat climbing 45", "Write it as climbing=VALUE"),
        ("route add Slab --pitch 60ft holds=few", "Quote a pitch together with its keys"),
        ("fatigue Ada 5", "needs either --add or --remove"),
        ("injury Ada 6", "needs --damage"),
        ("fall Ada 20ft", "doesn't expect '20ft' after Ada"),
        ("climb Ada Bram Raven", "with commas between"),
        ("character add A,B", "can't be a name"),
        ("character set Ada", "needs KEY=VALUE"),
        ("route add Bad", "needs --pitch"),
        ("route add Bad --pitch 9 --pitch 0ft", "Pitch 2: length: '0ft' is no length"),
        ("route add Bad --pitch holds=few", "needs a length"),
        ("route add Bad --pitch '9 holds=lots'", "not few, plentiful or none"),
        ("route add Bad" + " --pitch 9" * 101, "at most 100 pitches"),
        ("route add Bad --pitch 100001ft", "too long"),
        ("character add " + "x" * 81, "the limit is 80"),
        ("injury Ada --damage 10001", "from 0 to 10000"),
        ("climb Bram climb=" + "1," * 5000 + "1", "1 to 5,000 values"),
        ("climb Bram" + " --mod 1" * 51, "at most 50"),
        ("fall Ada --distance 100000 --before 6 99 impact=1 --roll-for x", "not a ruling's number"),
        ("rules set rope=1m", "Did you mean rope_time"),
        ("explain 99", "no ruling #99"),
        ("explain last", "not a ruling's number"),
        ("init --ruleset sohl", "already exists"),
        ("run missing.txt", "Can't read missing.txt"),
    ],
)
def test_a_mistake_is_named(gm, line, cause):
    assert cause in gm.refused(line)


def test_refusals_exit_1_and_bad_usage_2(gm):
    assert [gm.tries(line).exit_code for line in ("rope Bram", "rope Zed", "rope Ada --x", "rope")] == [
        1,
        1,
        2,
        2,
    ]


def test_a_mistyped_verb_is_guessed_with_or_without_log(gm):
    assert "Did you mean climb?" in gm.refused(["clmb", "Bram"])
    assert "Bram climbs" in gm.types(["climb", "Bram", "33", "endurance=1"])


@pytest.mark.parametrize("text", ["\x1b[2J", "a\x07", "\x9b31m", "\u202eevil", "\udcff"])
def test_typed_text_cannot_reach_the_terminal_as_a_control(gm, text):
    for line in (
        ["character", "add", text],
        ["log", "note", text],
        ["status", text],
        ["log", "climb", f"--{text}"],
    ):
        assert gm.refused(line).replace("\n", "").isprintable()


@pytest.mark.parametrize("options", ["", "--ruleset dnd", "--ruleset sohl --units cubits"])
def test_a_refused_init_leaves_no_file(options):
    GM().refused(f"init {options}")
    assert os.listdir() == []


def test_a_missing_campaign_is_not_created():
    assert "no campaign at campaign.db" in GM().refused("climb Ada")
    assert "Can't create" in GM("no/such/folder.db").refused("init --ruleset sohl")
    assert os.listdir() == []


def test_a_campaign_nearby_is_suggested():
    GM.of("sohl", "ravens.db")
    assert "--db ravens.db" in GM(path="").refused("status")


@pytest.mark.parametrize("content", [b"", b"a shopping list\n" * 100, None])
def test_a_file_that_is_not_a_campaign_is_left_alone(content):
    if content is None:
        with closing(sqlite3.connect("campaign.db")) as db:
            db.execute("CREATE TABLE recipes (name)")
    else:
        Path("campaign.db").write_bytes(content)
    assert "not a campaign file" in GM().refused("note hello")


def test_a_folder_is_not_a_campaign():
    assert "is a folder" in GM(".").refused("status")


@pytest.fixture
def read_only(gm, monkeypatch):
    """Root can write anywhere, so it looks as nobody, in a folder that nobody can reach."""
    root = os.geteuid() == 0
    gm.given("replay", "demo")  # so that everything is imported while it can be read
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(shutil.copy(gm.path, folder), 0o666)
        os.chmod(folder, 0o555)
        monkeypatch.chdir(folder)
        if root:
            os.seteuid(65534)
        yield gm
        if root:
            os.seteuid(0)


def test_a_read_only_folder_can_be_read_but_not_written(read_only):
    assert "read-only" in read_only.refused("note hello")
    assert "Can't create new.db: Permission denied" in GM("new.db").refused("init --ruleset sohl")
    assert read_only.state("replay") == read_only.state()


def test_too_many_dice_are_refused(gm):
    assert "the limit is 10,000" in gm.given("rules set impact_per=1").refused("fall Ada --distance 10001 99")


def test_a_read_only_file_is_not_written(read_only):
    os.seteuid(os.getuid())
    read_only.path.chmod(0o444)
    os.chmod(".", 0o777)
    if os.getuid() == 0:
        os.seteuid(65534)
    assert "read-only" in read_only.refused("note hello")
