"""Play goes on while a request or a roll waits. What waits keeps up with it, and is never done twice."""

import pytest

from tests.gm import GM
from tests.web.hands import count


@pytest.fixture
def gm():
    return GM.of("sw", dice="").given(
        *("character add Gus hp=30", "character add Hal hp=30", "route add Wall --pitch 30 --pitch 30"),
        "move party Wall --to foot",
    )


def call(table, who="Gus", verb="climb", **options):
    return table.gm.ask(f"call/log/{verb}", {"options": {"who": who, **options}})


def rolls(link, value):
    return link.ask("turn/roll", link.turn() | {"roll": str(value), "ask": True})


def test_the_gm_sees_the_odds_and_the_target_as_they_are_now(gm, table):
    table.hal.ask("turn/ask", {"move": "Climb"})
    call(table)
    assert all(each in table.gm.region("turns") for each in ("40% headway", "40 or under"))
    gm.when("weather wet")
    assert all(each in table.gm.region("turns") for each in ("30% headway", "30 or under"))


@pytest.mark.parametrize("is_called", [True, False])
def test_a_climb_that_the_gm_records_meanwhile_is_not_made_again(gm, table, is_called):
    call(table) if is_called else table.gus.ask("turn/ask", {"move": "Climb"})
    turn = table.gm.turn()
    gm.when("climb Gus 11")
    table.gus.ask("turn/roll", turn | {"roll": "11"})
    table.gm.ask("turn/accept", turn)
    assert (gm["Gus"].along, table.gm.region("turns"), table.gus.region("turns")) == (30, "", "")


@pytest.mark.parametrize(
    "line",
    ["climb Hal 11", "rest Gus --for 10m", "climb Gus Wall 11 --before 6 --yes", "climb Gus 11 --secret"],
)
def test_anothers_climb_a_past_one_or_a_secret_one_leaves_the_call(gm, table, line):
    call(table)
    turn = table.gus.turn()
    gm.when(line)
    assert table.gus.turn() == turn


def test_a_request_to_rest_is_met_by_the_partys_rest(gm, table):
    table.gus.ask("turn/ask", {"move": "Rest an hour"})
    assert "modifier" not in table.gm.region("turns")
    gm.when("rest --for 1h")
    assert table.gm.region("turns") == ""


def test_a_second_call_takes_the_place_of_the_first_until_dice_are_rolled(table):
    table.gus.ask("turn/ask", {"move": "Climb"})
    call(table)
    call(table, mod=["5"])
    assert table.gm.region("turns").count("<form") == 1
    assert "45 or under" in table.gm.region("turns")
    rolls(table.gus, 99)
    assert call(table).json["error"] == "Gus has begun to roll for that."
    assert table.gus.ask("turn/ask", {"move": "Climb"}).status == 422
    told = call(table, "party").json["done"]
    assert "Called: Hal" in told
    assert "Passed over: Gus has begun" in told


@pytest.mark.parametrize("line", ["move Gus Wall --to top", "condition Gus --add unconscious"])
def test_nobody_is_asked_to_roll_for_what_has_become_impossible(gm, table, line):
    call(table)
    gm.when(line)
    assert table.gus.region("turns") == ""
    assert 'class="error"' in table.gm.region("turns")
    gm.when("undo")
    assert "Climb · d100" in table.gus.region("turns")


@pytest.mark.parametrize("line", ["character retire Gus", "undo 2 --yes", "undo 4 --yes"])
def test_a_turn_whose_character_or_route_is_gone_can_be_cancelled(gm, table, line):
    call(table, route="Wall")
    table.gus.ask("turn/ask", {"move": "Rest an hour"})
    gm.when(line)
    assert "Your roll" not in table.gus.region("turns")
    for _ in range(2):
        table.gm.ask("turn/decline", table.gm.turn())
    assert table.gm.region("turns") == ""


def test_a_call_that_is_refused_leaves_the_request(table):
    table.gus.ask("turn/ask", {"move": "Climb"})
    assert call(table, down=True).status == 422
    assert "Gus asks" in table.gm.region("turns")


def test_a_refusal_leaves_the_phone_once_its_player_is_called(table):
    table.gus.ask("turn/ask", {"move": "Rest an hour"})
    table.gm.ask("turn/decline", table.gm.turn())
    call(table)
    assert "says no" not in table.gus.region("turns")


def slips(gm, table, real_dice):
    """With the tracker's dice, which give Gus one chance in a hundred."""
    for _ in range(8):
        before = count(gm)
        table.gus.ask("turn/ask", {"move": "Climb", "ask": real_dice})
        table.gm.ask("turn/accept", table.gm.turn() | {"modifier": "-39"})
        if real_dice:
            rolls(table.gus, "")
        if count(gm) == before:
            return
        gm.when("undo")


def test_a_slip_that_was_rolled_for_them_cannot_be_taken_back(gm, table):
    slips(gm, table, real_dice=True)
    assert "Height" in table.gus.region("turns")
    assert table.gus.ask("turn/ask", {"move": "Rest an hour"}).status == 422


def test_a_partner_is_told_what_the_roll_is_for_and_the_faller_cannot_back_out(gm, table):
    gm.given("move Hal Wall --to top", "move Gus Wall --to 40", "tie Gus Hal")
    with table.hal.events() as screens:
        next(screens)
        slips(gm, table, real_dice=False)
    assert "Gus climbs Wall, pitch 2" in table.hal.region("turns")
    assert "Never mind" not in table.gus.region("turns")
    assert table.gus.ask("turn/withdraw", table.gus.turn()).status == 422


@pytest.mark.parametrize(("path", "rulings"), [("roll-all", 1), ("decline-all", 0)])
def test_the_gm_settles_all_the_rolls_that_they_saw_and_no_others(gm, table, path, rulings):
    before = count(gm)
    call(table, "party")
    seen = table.gm.turn()
    rolls(table.hal, 99)
    assert table.gus.ask(f"turn/{path}", seen).status == 403
    for _ in range(2):
        table.gm.ask(f"turn/{path}", seen)
    assert (count(gm) - before, table.gus.region("turns")) == (rulings, "")
    assert "Height" in table.hal.region("turns")


def test_a_call_that_was_rolled_at_once_says_what_came_of_it(gm, table):
    gm.given("character add Orc npc=yes hp=30")
    assert "Orc climbs Wall" in call(table, "Orc", route="Wall").json["done"]
