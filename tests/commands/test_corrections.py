"""Undo, redo, amend and insert, and what they do to later rulings."""

import pytest

from tests.gm import GM
from tracker.campaign import Campaign
from tracker.campaign.outcome import NeedsYes

UP, PITONS, FOLLOW, ELSEWHERE = 5, 7, 8, 11
FALL = "climb Bram 50 endurance=2 fumble=51 fall=99 impact=11 location=left-calf"


@pytest.fixture
def table(gm):
    return gm.given(
        *("pitons Ada 76", "climb Bram 33 endurance=2"),
        *(
            "character add Cat climbing=60",
            "route add Gully --pitch '90ft angle=45'",
            "climb Cat Gully 21 endurance=4",
        ),
    )


def standing(gm, number):
    return gm.json(f"explain {number}")["standing"]


def test_the_preview_shows_each_change_and_then_the_net_change(table):
    before = table.path.read_bytes()
    assert table.types(f"undo {PITONS} --dry-run").splitlines()[1:] == [
        "",
        "That reaches 1 later ruling:",
        "#8 Bram climbs Raven Crag, pitch 1",
        "   0 → 50 ft of 60 ft becomes no headway, at 0 ft of 60 ft",
        "   SV 4 + 3 for Ada's pitons (#7) = 7 becomes SV 4: short of 6",
        "",
        "Net change",
        "   Bram: Raven Crag, climbing at 50 ft becomes Raven Crag, at the foot",
        "   Campaign: clock 21 min becomes clock 1 min",
        "   Raven Crag loses Ada's 6 pitons at +3 (#7) on pitch 1",
        "",
        "A dry run: nothing was stored.",
    ]
    assert table.path.read_bytes() == before


def test_changing_others_needs_a_yes_and_leaves_the_unrelated_alone(table):
    assert f"Hint: To go ahead: tracker undo {PITONS} --yes" in table.refused(f"undo {PITONS}")
    table.when(f"undo {PITONS} --yes")
    assert (table["Bram"].along, len(table.json(f"explain {ELSEWHERE}")["revisions"])) == (0, 1)


def test_an_old_ruling_that_nothing_rests_on_needs_no_yes(table):
    assert table.given("note one", "note two").json("undo 12")["changes"] == []


def test_newly_needed_dice_are_shown_and_are_the_ones_committed(table):
    rolling = GM(dice="roll").given("fall Bram 99 impact=5 location=left-calf")
    line = f"amend {FOLLOW} 30"
    assert "new dice: impact" in rolling.types(f"{line} --dry-run")
    previewed = rolling.json(f"{line} --dry-run")
    assert rolling.json(f"{line} --yes")["changes"] == previewed["changes"]
    assert rolling.json("status") == previewed["state"]


def test_with_real_dice_a_newly_needed_roll_is_named_and_can_be_given_first(table):
    table.given("climb Bram 55 endurance=2 --mod 10")
    error = table.refused("fatigue Bram --add 5 --before 12 --yes")
    assert "#12 would be judged again: The stumble roll is needed" in error
    assert "--roll-for 12:stumble=50" in error
    assert table.when("fatigue Bram --add 5 --before 12 --yes --roll-for 12:stumble=1")["Bram"].fatigue == 5


def test_a_roll_with_a_new_number_of_dice_is_given_beside_the_old_one(table):
    before = table.given("fall Bram 99 impact=17 location=left-calf shock=1").state()
    assert "2d6, which shows 2 to 12" in table.refused(f"amend {PITONS} 77 --yes --roll-for 12:impact=17")
    assert (
        table.when(f"amend {PITONS} 77 --yes --roll-for 12:impact=3+4")["Bram"].injuries[0]["severity"]
        == "S2"
    )
    assert table.when(f"amend {PITONS} 76 --yes").state() == before


def test_a_roll_displaced_by_other_dice_returns_with_them(table):
    rolling = GM(dice="roll").given("fall Bram 99 impact=5 location=left-calf")
    before = rolling.state()
    assert rolling.when(f"amend {FOLLOW} 30 --yes", f"amend {FOLLOW} 33 --yes").state() == before


def test_an_impossible_ruling_lapses_with_its_reason_and_comes_back(table):
    before = table.state()
    assert "lapses: Ada must be at 10 ft or above on Raven Crag" in table.types(f"undo {UP} --yes")
    assert "#7 Ada sets pitons on Raven Crag, pitch 1 [lapsed]: Ada must be" in table.types("history")
    assert "comes back" in table.types(f"move Ada Raven --to top --before {PITONS} --yes")
    assert table.state() == before


def test_an_inserted_ruling_takes_the_next_number_and_an_earlier_place(table):
    assert table.json(f"rope Ada --before {FOLLOW} --yes")["ruling"] == 12
    table.when(f"note first --before {FOLLOW}", "note second --before 12")
    assert [each["ruling"] for each in table.json("history")["rulings"]][6:11] == [PITONS, 14, 12, 13, FOLLOW]
    assert table["Bram"].along == 60


def test_set_up_can_be_inserted_and_amended(table):
    assert table.when(f"character set Bram climbing=55 --before {FOLLOW} --yes")["Bram"].along == 60
    table.when("undo --yes", "amend 3 --name Bramwell move=40 --yes")
    assert table["Bramwell"].along == 40
    assert table.when("amend 4 --pitch 60ft --pitch 20ft --yes").pitch("Raven Crag", 2).length == 20


def test_a_session_start_can_be_inserted(table):
    table.when(f"session start Later --before {FOLLOW}")
    assert [each["ruling"] for each in table.json("history --session 2")["rulings"]] == [12, 8, 9, 10, 11]


def test_keep_holds_through_later_corrections_until_the_ruling_is_amended(table):
    table.when(f"undo {PITONS} --keep --yes", f"fatigue Bram --add 20 --before {FOLLOW}")
    assert (standing(table, FOLLOW), table["Bram"].along, table["Bram"].clock) == ("kept", 50, 1260)
    assert table.when(f"amend {FOLLOW}")["Bram"].along == 0


def test_redoing_the_undo_releases_what_it_kept(table):
    table.when(
        f"undo {PITONS} --keep --yes", f"fatigue Bram --add 10 --before {FOLLOW}", f"redo {PITONS} --yes"
    )
    assert (standing(table, FOLLOW), table["Bram"].along) == ("played", 40)


def test_keep_is_refused_where_a_ruling_would_lose_its_character(table):
    assert "can't be kept as played. Bram is not in the campaign" in table.refused("undo 3 --keep --yes")


def test_a_kept_ruling_lapses_with_its_character_and_comes_back_as_played(table):
    table.given(f"undo {PITONS} --keep --yes", "undo 3 --yes", "note x --before 2")
    assert standing(table, FOLLOW) == "lapsed"
    assert table.when("redo 3 --yes")["Bram"].along == 50


def test_amend_replaces_rolls_by_name_and_all_modifiers(table):
    table.given(FALL + " --mod 1 --mod 2")
    amended = table.json("amend 12 --mod 10:chalk endurance=9")
    assert amended["action"]["mods"] == [[10, "chalk", []]]
    assert (table["Bram"].injuries, table["Bram"].fatigue) == ([], 5)
    assert table.when("amend 12 --mod ''")["Bram"].injuries != []


def test_amend_turns_options_off_and_swaps_rivals(table):
    table.given("fatigue Bram --add 9", "fatigue Bram --add 2", "rest Ada --for 1h --sleep")
    assert table.when("amend 13 --remove 4")["Bram"].fatigue == 5
    assert not table.json("amend 14 --no-sleep")["action"]["sleep"]


def test_a_gap_in_an_amended_roll_keeps_what_was_there(table):
    table.given("move Ada --to foot", "climb Ada 11 endurance=1")
    assert [each["value"] for each in table.json("amend 13 endurance=,7")["rolls"]] == [11, 1, 7]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo 99", "no ruling #99"),
        ("undo 1", "began the campaign"),
        ("amend 1 --name x", "began the campaign"),
        ("note x --before 1", "began the campaign"),
        ("undo 12", "already undone"),
        ("amend 12 --text y", "redo 12"),
        ("contest 12", "nothing to contest"),
        ("redo 8", "not undone"),
        ("amend 8", "Say what to change"),
        ("amend 8 101", "shows 1 to 100"),
        ("amend 8 --rope", "would be impossible"),
        ("amend 8 --fast", "belongs to GURPS"),
        ("amend --yes", "number first"),
        ("climb Cat Raven 1 --before 8", "Just before #8: There is no character called 'Cat'"),
        ("note x --dry-run", "goes with --before"),
        ("uphold 8", "not contested"),
        ("contest 8 --by Zed", "no character"),
        ("reveal 8", "not secret"),
    ],
)
def test_a_correction_that_cannot_be_made_changes_nothing(table, line, cause):
    assert cause in table.given("note x", "undo").refused(line)


def test_plain_redo_walks_forward_again(table):
    before = table.state()
    assert table.when("undo", "undo", "redo", "redo").state() == before
    assert "nothing to redo" in table.refused("redo")


def test_a_dispute_shows_until_it_is_settled_and_explain_tells_it_all(table, frozen):
    table.given(f"contest {PITONS} --by bram --reason 'no hammer'", f"contest {FOLLOW}")
    assert '#7 is contested by Bram ("no hammer")' in table.types("status")
    assert "pitch 1 [contested]" in table.types("history")
    frozen.tick(60)
    table.when(f"uphold {FOLLOW} --reason fair", f"undo {PITONS} --yes --reason agreed", "redo --yes")
    assert "contested" not in table.types("status")
    assert table.types(f"explain {FOLLOW}").splitlines()[-5:] == [
        "   2027-01-02 19:30 UTC  logged: 0 → 50 ft of 60 ft",
        "   2027-01-02 19:30 UTC  contested",
        '   2027-01-02 19:31 UTC  upheld ("fair")',
        '   2027-01-02 19:31 UTC  reached when #7 was undone ("agreed"): no headway, at 0 ft of 60 ft',
        "   2027-01-02 19:31 UTC  reached when #7 was redone: 0 → 50 ft of 60 ft",
    ]


def test_reveal_takes_a_number_or_a_name_and_outlasts_a_redo(table):
    table.given("character add Spy --secret", "note Psst --secret", "undo", "reveal 13", "reveal spy", "redo")
    assert "[secret]" not in table.types("history")


def test_a_long_list_of_changes_is_summarised(table):
    table.given(*["move Bram --to foot", "climb Bram 33 endurance=2"] * 10)
    assert "And 3 that end differently. Add --all" in table.types(f"undo {PITONS} --dry-run")
    assert table.types(f"undo {PITONS} --dry-run --all").count("Bram climbs") == 11


def test_corrections_can_be_in_a_script_and_fail_with_it(table):
    script = f"undo {PITONS} --yes\namend {FOLLOW} 30\nrope Ada --before {FOLLOW} --yes\n"
    assert "Line 4" in table.refused("run -", script + "redo 8")
    table.types("run -", script)
    assert table["Bram"].along == 50


def test_a_yes_to_a_preview_is_void_once_someone_else_has_written(table):
    with Campaign.open(table.path) as campaign:
        seen = campaign.undo(PITONS, dry_run=True).head
        table.when("climb Bram 33 endurance=2")
        with pytest.raises(NeedsYes) as again:
            campaign.undo(PITONS, seen=seen)
        assert len(campaign.undo(PITONS, seen=again.value.outcome.head).others) == 2


def test_newer_rules_change_only_what_a_correction_reaches(table, monkeypatch):
    table.given("move Ada Gully --to foot", "climb Ada 21 endurance=1")
    played = table["Cat"], table["Ada"].along
    monkeypatch.setattr("tracker.rules.sohl.faces.step", lambda table, pitch, move: 1.0)
    table.when(f"amend {PITONS} 77 --yes")
    assert (table["Cat"], table["Ada"].along) == played
    assert table["Bram"].along == 1


def test_a_redo_straight_after_its_undo_puts_back_what_was_played_under_older_rules(table, monkeypatch):
    before = table.state()
    monkeypatch.setattr("tracker.rules.sohl.faces.step", lambda table, pitch, move: 1.0)
    assert table.when(f"undo {PITONS} --yes", "note between", "redo --yes").state() == before
