"""What a seat can do and learn, and how long its link lasts."""

import stat
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.gm import GM
from tests.server import serving


@pytest.fixture
def gm():
    return GM.of("sw", dice="").given(
        *("character add Gus hp=30", "character add Hal hp=30", "route add Wall --pitch 30ft"),
        "move party Wall --to foot",
    )


def rolls(link, value, **more):
    return link.ask("turn/roll", link.turn() | {"roll": str(value), "ask": True, **more})


def call(table, who="Gus", key=""):
    return table.gm.ask("call/log/climb", {"options": {"who": who}}, Idempotency_Key=key)


def test_a_request_stores_nothing_until_it_is_accepted_and_has_all_its_dice(gm, table):
    before = gm.path.read_bytes()
    for _ in range(2):
        table.gus.ask("turn/ask", {"move": "Climb", "ask": True})
    assert table.gm.region("turns").count("Gus asks") == 1
    table.gm.ask("turn/accept", table.gm.turn() | {"modifier": "-5:wind"})
    for value in 99, 2, 1:
        assert "or under" not in (asked := table.gus.region("turns"))
        assert "or over" not in asked
        rolls(table.gus, value)
    assert "Damage · 2d6" in table.gus.region("turns")
    assert gm.path.read_bytes() == before
    rolls(table.gus, 7)
    assert (gm["Gus"].hp, table.gus.region("turns")) == (23, "")
    assert "− 5 wind" in gm.types("explain 7")


def test_a_player_without_real_dice_needs_only_ask(gm, table):
    table.gus.ask("turn/ask", {"move": "Climb"})
    table.gm.ask("turn/accept", table.gm.turn())
    assert not any(roll["typed"] for roll in gm.json("explain 7")["rolls"])


def test_the_party_is_called_once_and_the_gm_can_roll_for_anyone(gm, table):
    assert call(table, "party", "k").json == call(table, "party", "k").json
    assert table.gm.region("turns").count("Waiting for") == 2
    rolls(table.hal, 11)
    assert "Waiting for Gus" in table.gm.region("turns")
    rolls(table.gm, 12)
    assert [gm[name].height for name in ("Gus", "Hal")] == [30, 30]


def test_an_answer_sent_twice_is_not_taken_for_the_next_roll(table):
    call(table)
    first = table.gus.turn() | {"roll": "99", "ask": True}
    table.gus.ask("turn/roll", first)
    assert table.gus.ask("turn/roll", first).status == 200
    assert "Height" in table.gus.region("turns")


def test_an_impossible_roll_is_refused_at_its_field_and_asked_for_again(table):
    call(table)
    assert rolls(table.gus, 101).json["field"] == "rolls.climb"
    assert "Climb · d100" in table.gus.region("turns")


def test_a_bad_roll_cannot_be_taken_back(table):
    table.gus.ask("turn/ask", {"move": "Climb", "ask": True})
    table.gm.ask("turn/accept", table.gm.turn())
    rolls(table.gus, 99)
    assert table.gus.ask("turn/withdraw", {"turn": table.gus.turn()["turn"]}).status == 422
    assert table.gus.ask("turn/ask", {"move": "Rest an hour"}).status == 422


def test_a_seat_can_do_nothing_for_another_character(gm, table):
    call(table)
    before, turn = gm.path.read_bytes(), table.gus.turn()
    for link in table.hal, table.players:
        link.ask("turn/roll", turn | {"roll": "11"})
        link.ask("turn/withdraw", {"turn": turn["turn"]})
        assert link.region("turns") == ""
        for path in "turn/accept", "turn/decline", "call/log/climb", "do/log/note", "links/end", "do/odds":
            assert link.ask(path, {}).status == 403
    assert table.players.ask("turn/ask", {"move": "Climb"}).status == 422
    assert table.hal.ask("turn/ask", {"move": "Climb", "who": "Gus"}).status == 400
    assert (gm.path.read_bytes(), table.gus.turn()) == (before, turn)
    table.hal.ask("objection", {"key": table.hal.ask("frame").json["regions"]["newest"][0][0], "by": "Gus"})
    assert "contested by Hal" in gm.types("status")


def test_a_secret_changes_no_odds_and_brings_no_prompt(gm, table):
    shown = table.gus.ask("frame").json
    gm.given("found Wall pitons --secret", "route set Wall 1 condition=icy --secret")
    assert table.gus.ask("frame").json == shown
    call(table)
    asked = []
    while prompt := table.gus.region("turns"):
        asked.append(prompt)
        rolls(table.gus, 99 if "d100" in prompt else 2 if "Height" in prompt or "Save" in prompt else "")
    assert "piton" in [roll["name"] for roll in gm.json("explain 9")["rolls"]]
    assert not any("Piton" in prompt for prompt in asked)


def test_a_refusal_goes_to_the_gm_alone(gm, table):
    gm.given("route set Wall 1 holds=none --secret")
    table.gus.ask("turn/ask", {"move": "Climb"})
    waiting = table.gus.ask("frame").json
    table.gm.ask("turn/accept", table.gm.turn())
    assert "only a thief can" in table.gm.region("turns")
    assert table.gus.ask("frame").json == waiting
    table.gm.ask("turn/decline", table.gm.turn())
    assert "the GM says no" in table.gus.region("turns")


def test_a_seat_may_send_only_so_much(table):
    assert [table.gus.ask("turn/withdraw", {}).status for _ in range(121)] == [200] * 120 + [429]
    assert table.hal.ask("turn/withdraw", {}).status == 200


def test_another_site_cannot_open_the_socket(table):
    with pytest.raises(InvalidStatus):
        connect(table.gm.url.replace("http", "ws") + "live", origin="http://elsewhere.example", proxy=None)


def test_links_outlive_a_restart_in_a_private_file_and_no_campaign(gm):
    paths = []
    for options in "", "", "--new-links":
        with serving(gm, f"--port 0 {options}") as table:
            paths.append([each.path for each in (table.gm, table.players, table.gm.seat("Gus"))])
    assert paths[0] == paths[1]
    assert not set(paths[1]) & set(paths[2])
    (kept,) = Path("settings").glob("*/links/*")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert not any(path.strip("/").encode() in gm.path.read_bytes() for path in paths[2])


def test_a_link_that_the_gm_ends_is_cut_off_and_says_so(table):
    with table.gus.events() as screens:
        next(screens)
        table.gm.ask("links/end", {"role": "2"})
        with pytest.raises(ConnectionClosed):
            next(screens)
    assert "This link has ended" in table.gus.ask("").text
    assert [link.ask("frame").status for link in (table.gus, table.hal, table.gm.seat("Gus"))] == [
        403,
        200,
        200,
    ]
