"""`status`, `replay`, `history`, `explain`, the listings and the demo."""

import re
from pathlib import Path

import pytest

from tests.gm import GM
from tracker.rules import BUILT_IN


def numbers(gm, line):
    return [each["ruling"] for each in gm.json(line)["rulings"]]


def test_status_shows_the_party_and_sketches_the_wall(gm):
    gm.given(
        'route add Tower --pitch "20ft angle=45 ledge=yes" --pitch "30ft surface=stone"',
        *("pitons Ada 76", "move Ada Tower --to top", "rope Ada --knotted", "move Bram Tower --to 35"),
        *("injury Bram --damage 20 location=left-calf shock=5 --no-fall", "fatigue Bram --add 5"),
    )
    assert gm.types("status").splitlines() == [
        "Song of Heroic Lands · clock 21 min",
        "In 5 min: Bram loses blood",
        "",
        "Ada   Tower, at the top                    fatigue 0",
        "Bram  Tower, climbing at 35 ft (29 ft up)  fatigue 5",
        "   BLEEDING",
        "   wound 1: G5 left calf, untreated",
        "",
        "Tower",
        "  50 ft ━━┓   top ◀ Ada",
        "          ┃ ┆ pitch 2: 30 ft surface=stone",
        "          ┃ ┆ Ada's knotted rope (#10)",
        "  35 ft   ┃ ┆ ◀ Bram",
        "  20 ft   ┣━━ ledge",
        "          /   pitch 1: 20 ft angle=45 ledge=yes",
        "   0 ft   ┗━━ foot",
        "",
        "Raven Crag  60 ft  pitch 1: Ada's 6 pitons at +3 (#8)",
    ]


def test_off_the_routes_there_is_no_route_and_no_height(gm):
    cat = gm.given("character add Cat")["Cat"]
    assert (cat.route, cat.along, cat.height, cat.stance, cat.hp) == (None, 0, 0, "standing", None)


def test_replay_tells_each_ruling_as_it_was_told_at_the_table(gm):
    told = gm.types("pitons Ada 76") + gm.types("climb Bram 33 endurance=9 --note Steady")
    assert told in gm.types("replay")
    assert gm.types("replay --quiet") == gm.types("status") + "\nReplayed 11 events.\n"


def test_the_past_can_be_looked_at(gm):
    before = gm.state()
    gm.given("pitons Ada 76")
    assert gm.state("status --at 6") == gm.state("replay --to 6") == before != gm.state()


def test_history_is_a_line_a_ruling_and_can_be_narrowed(gm):
    gm.given("rope Ada", "haul Bram --by Ada", "note Dusk", "undo")
    assert gm.types("history --who bram").splitlines() == [
        "── Session 1 ──",
        "#3 Bram joins: climbing=45",
        "#6 Bram moves to the foot of Raven Crag: now at 0 ft",
        "#8 Bram is hauled up Raven Crag, pitch 1, by Ada: "
        "Ada: takes 6 min; Bram: takes 6 min · now at 60 ft",
    ]
    assert numbers(gm, "history --route raven") == [4, 5, 6, 7, 8]
    assert gm.types("history --all").endswith("#9 Note: Dusk [undone]\n")


def test_history_still_names_a_character_whose_adding_was_undone(gm):
    gm.given("character add Cat", "fatigue Cat --add 1", "undo", "undo")
    assert "#8 Cat tires [undone]" in gm.types("history --all")


def test_play_before_the_first_session_start_is_session_one(gm, frozen):
    frozen.move_to("2027-01-09")
    gm.given("session start A week later", "rope Ada")
    assert gm.types("session list").splitlines()[1:] == [
        "1        2027-01-02  #1",
        "2        2027-01-09  #7    A week later",
    ]
    assert numbers(gm, "history --session 2") == [7, 8]
    assert not gm.json("replay --session 1")["routes"]["Raven Crag"]["pitches"][0]["rope"]
    assert "no session 3" in gm.refused("history --session 3")


def test_set_up_alone_is_not_a_session(frozen):
    gm = GM.of("sohl").given("character add Ada", "session start First")
    assert [(each["number"], each["title"]) for each in gm.json("session list")["sessions"]] == [(1, "First")]


def test_explain_gives_dice_sources_rules_and_settings(gm):
    gm.given("pitons Ada 76", "route set Raven 1 condition=wet", "rules set poor_condition=-5")
    GM(dice="roll").given("climb Bram 33 stumble=4")
    explained = gm.types("explain 10")
    for line in (
        r"SV 4 \+ 3 for Ada's pitons \(#7\) = 7 \[3\]",
        r"\[3\] SV is the skill's Index.* \(core rules\)",
        r"climb +d100 +33 +typed",
        r"endurance +d10 +\d+ +rolled for you",
        r"stumble +4 +typed; not needed, and kept",
        r"poor_condition=-5 +your house rule",
        r"least_move=5ft +our default",
        r"2027-01-02 19:30 UTC +logged",
    ):
        assert re.search(line, explained), line


def test_rules_say_where_each_value_comes_from(gm):
    settings = gm.given("rules set rope_time=90s").json("rules")["settings"]
    assert (settings["rope_time"]["value"], settings["rope_time"]["source"]) == (90, "set in #7")
    assert re.search(r"piton_time +10m +our default", gm.types("rules"))


def test_sheets_and_routes_are_listed_and_shown(gm):
    gm.given("character set Bram move=40 armour.thorax=4")
    assert (
        gm.types("character list")
        == "Ada   climbing=62 survival=71\nBram  climbing=45 move=40ft armour.thorax=4\n"
    )
    assert re.search(r"shock +30 +\(default\)", gm.types("character show bram"))
    assert gm.types("route list") == "Raven Crag  60 ft  no aids\n"
    assert gm.json("route show raven")["pitches"][0]["length"] == 60


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_demo_needs_no_dice_runs_twice_and_suggests_commands_that_work(game):
    gm = GM(path="")
    first = gm.types(f"demo --ruleset {game}")
    assert gm.types(f"demo --ruleset {game}") == first.replace("demo.db", "demo-2.db")
    assert all(words in first for words in ("piton", "rope", "falls"))
    suggestions = re.findall(r"(?m)^  tracker (--db demo.db .*)", first)
    assert len(suggestions) >= 3
    GM(path="", dice="roll").given(*suggestions)


def test_the_demo_leaves_a_named_campaign_alone(gm):
    before = gm.path.read_bytes()
    assert gm.json("demo")["path"] == "campaign-2.db"
    assert gm.path.read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["campaign-2.db", "campaign.db"]


def test_the_list_of_sessions_gives_the_players_numbers_where_they_differ(gm):
    assert "players" not in gm.given("session start Up").types("session list")
    rows = gm.given("session start Dream --secret", "session start Down").types("session list").splitlines()
    assert [row.split("  ")[-1].strip() for row in rows[1:]] == [
        "session 1",
        "session 2",
        "secret",
        "session 3",
    ]
