"""The JSON API, and what keeps it safe, on a real server."""

import os
import re
import shutil
import socket
from urllib.parse import quote

import pytest

from tests import sessions
from tests.gm import GM
from tests.server import serving
from tracker.rules import BUILT_IN, ruleset_named
from tracker.web.server import listen
from tracker.web.wording import advice

CLIMB = {"options": {"who": "bram"}, "rolls": {"climb": 33, "endurance": 2}}


def newest_key(link):
    return link.ask("frame").json["regions"]["newest"][0][0]


@pytest.fixture
def table(gm):
    gm.given("pitons Ada 76", "character add Xyzzy --secret", "note Xyzzy --secret")
    with serving(gm) as served:
        yield served


def test_a_macro_logs_a_climb_and_gets_the_arithmetic(gm, table):
    answer = table.gm.ask("api/log/climb", CLIMB).json
    assert (answer["ruling"], gm["Bram"].along) == (10, 50)
    assert "+ 3 for Ada's pitons (#7)" in answer["text"]
    assert table.gm.ask("api/status").json == gm.json("status")
    assert table.gm.ask("api/odds", {"options": {"who": "bram"}}).json["next"] == gm.json("odds bram")["next"]
    assert table.gm.ask("api/recap?format=csv").text.replace("\r", "") == gm.types("recap --format csv")


def test_a_repeated_key_records_once_even_after_a_restart(gm):
    answers = []
    for _ in range(2):
        with serving(gm) as table:
            answers += [table.gm.ask("api/log/climb", CLIMB, Idempotency_Key="a").json for _ in range(2)]
            assert table.gm.ask("api/log/note", {"options": {"text": "x"}}, Idempotency_Key="a").status == 400
    assert answers == answers[:1] * 4
    assert gm.json("history")["rulings"][-1]["ruling"] == 7


def test_a_correction_is_previewed_and_the_yes_holds_only_for_that_preview(gm, table):
    table.gm.ask("api/log/climb", CLIMB)
    first = table.gm.ask("api/undo", {"ruling": 7})
    assert (first.status, "becomes no headway" in first.json["text"]) == (409, True)
    gm.when("note meanwhile")
    second = table.gm.ask("api/undo", {"ruling": 7, "seen": first.json["head"]})
    assert (second.status, gm["Bram"].along) == (409, 50)
    assert table.gm.ask("api/undo", {"ruling": 7, "seen": second.json["head"]}).json["stored"]
    assert gm["Bram"].along == 0


def test_bad_requests_name_the_cause_and_the_field_and_store_nothing(gm, table):
    before = gm.path.read_bytes()
    for path, body, status, field, cause in [
        ("log/climb", {"options": {"who": "barm"}}, 422, "options.who", "Did you mean Bram?"),
        ("log/climb", {}, 400, "options.who", "needs WHO"),
        ("log/climb", CLIMB | {"rolls": {"climb": 101}}, 422, "rolls.climb", "1 to 100"),
        ("log/climb", CLIMB | {"rolls": {}, "ask": True}, 422, "rolls.climb", "is needed"),
        ("log/climb", CLIMB | {"dry_run": True}, 400, "", "for corrections"),
        ("log/climb", {"who": "bram"}, 400, "", "unknown field `who`"),
        ("log/climb", b"{", 400, "", "can't be read"),
        ("log/climb", b"[" * 60_000, 400, "", "can't be read"),
        ("log/note", {"options": {"text": "x" * 70_000}}, 413, "", "64 KiB"),
        ("log/note", b'{"options": {"text": "\\ud800"}}', 400, "", "can't be read"),
        ("log/fly", {}, 400, "", "not an action"),
        (
            "character/add",
            {"options": {"name": "Cat", "sheet": {"will": "x"}}},
            400,
            "options.sheet.will",
            "whole",
        ),
        ("init", {}, 422, "", "already begun"),
        ("amend", {}, 400, "ruling", "needs a ruling"),
        ("undo", {"ruling": 2**63 - 1}, 422, "", "no ruling"),
    ]:
        answer = table.gm.ask(f"api/{path}", body)
        assert (answer.status, answer.json["field"]) == (status, field), answer.text
        assert cause in answer.json["error"]
    assert gm.path.read_bytes() == before


def test_nothing_is_shown_without_a_token(table):
    for path in "/", "/frame", "/api/status", "/static/main.js", "/%C3%A9/", table.gm.path[:-2] + "/":
        answer = table.gm.ask(path)
        assert (answer.status, "Ada" in answer.text) == (403, False)


def test_players_can_neither_write_nor_reach_a_secret(gm, table):
    before, players = gm.path.read_bytes(), table.players
    for path in "log/note", "undo", "reveal", "contest", "odds":
        assert players.ask(f"api/{path}", {"ruling": 9}).status == 403
    for path in "api/recap?gm=1", "dialog/amend?ruling=9", "dialog/form?verb=log+climb", "api/links":
        assert players.ask(path).status == 403
    for path in (
        "",
        "api/status",
        "frame",
        "frame?at=1",
        "frame?session=1&at=8",
        "frame?session=2",
        "frame?gm=1",
    ):
        assert "xyzzy" not in players.ask(path).text.lower()
        assert "#7" not in players.ask(path).text
    assert players.ask("static/../templates/entry.html").status == 404
    secret, public = (newest_key(link) for link in (table.gm, players))
    assert players.ask("objection", {"key": secret}).status == 422
    assert "Xyzzy" not in players.ask("objection", {"key": public, "by": "Xyzz"}).text
    assert gm.path.read_bytes() == before


def test_the_players_stream_is_silent_about_secrets(gm, table):
    with table.players.events() as players, table.gm.events() as own:
        count = len(next(players)["regions"]["log"])
        next(own)
        gm.when("note Plugh --secret")
        assert "Plugh" in str(next(own))
        gm.when("note Dusk")
        told = next(players)
        assert (len(told["regions"]["log"]), "Dusk" in str(told), "Plugh" in str(told)) == (
            count + 1,
            True,
            False,
        )


def test_players_may_contest_only_so_often(gm, table):
    objection = {
        "key": newest_key(table.players),
        "by": "bram",
        "reason": "No hammer",
    }
    assert [table.players.ask("objection", objection).status for _ in range(11)] == [200] * 10 + [429]
    assert '#7 is contested by Bram ("No hammer")' in gm.types("status")


def test_other_sites_and_other_host_names_are_refused(gm, table):
    before = gm.path.read_bytes()
    for headers, status in [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 403),
        ({"Content_Type": "text/plain"}, 415),
    ]:
        assert table.gm.ask("api/log/climb", CLIMB, **headers).status == status
    assert gm.path.read_bytes() == before
    assert "default-src 'none'" in table.players.ask("").headers["Content-Security-Policy"]


def test_the_gm_can_allow_a_site_and_keep_a_token(gm):
    origin = "http://localhost:30000"
    with serving(gm, f"--port 0 --allow-origin {origin}", TRACKER_GM_TOKEN="a" * 16) as table:
        preflight = table.gm.ask("api/log/climb", method="OPTIONS", Origin=origin)
        assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, origin)
        assert table.gm.ask(f"/{'a' * 16}/api/log/climb", CLIMB, Origin=origin).status == 200


def test_it_listens_on_loopback_unless_told_otherwise(gm, monkeypatch):
    with listen(0, lan=False) as quiet, listen(0, lan=True) as shared:
        assert (quiet.getsockname()[0], shared.getsockname()[0]) == ("127.0.0.1", "0.0.0.0")
    monkeypatch.setattr("tracker.web.server.serve", lambda *_: None)
    assert "█" in gm.types("serve --port 0 --lan")
    assert "█" not in gm.types("serve --port 0")


def test_a_port_in_use_and_a_weak_token_are_refused(gm):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Can't listen" in gm.refused(f"serve --port {taken.getsockname()[1]}")
    gm.env["TRACKER_GM_TOKEN"] = "short"
    assert "16 or more" in gm.refused("serve")


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_action_has_a_form_with_every_roll_in_the_pages_own_words(game):
    gm = GM.of(game, dice="roll").given(*sessions.opening(game))
    with serving(gm) as table:
        for verb, kind in ruleset_named(game).actions.items():
            if verb != "init":
                html = table.gm.ask(f"dialog/form?verb={quote(verb)}&who=Ada&route=Crag").text
                assert all(f'name="rolls.{die.name}"' in html for die in kind.dice), html
                assert 'name="options.' in html
                assert not re.search(r"--[a-z]|tracker [a-z]", html), html


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_ruling_of_the_demo_has_an_amend_form_and_every_climber_a_menu(game):
    GM(path="").types(f"demo --ruleset {game}")
    gm = GM("demo.db")
    with serving(gm) as table:
        for ruling in gm.json("history")["rulings"][1:]:
            assert table.gm.ask(f"dialog/amend?ruling={ruling['ruling']}").status == 200
            if ruling["kind"] == "add-character":
                assert table.gm.ask(f"dialog/climber?id={ruling['ruling']}").status == 200


@pytest.mark.parametrize(
    ("hint", "said"),
    [
        ("tracker status", ""),
        ("Climb there first, or: tracker log move Ada Crag --to top", "Climb there first."),
        ("Leave out --lead, or --easy.", "Leave out “Lead”, or “Easy”."),
        ("Give what the dice showed, as in --roll climb=50, or leave it out.", "Give what the dice showed."),
        ("Bring them on: tracker log climb Bram. Or: log untie Ada", "Bring them on."),
    ],
)
def test_a_hint_on_the_page_has_no_command_in_it(hint, said):
    assert advice(hint) == said


def test_a_missing_roll_is_named_in_fields_and_can_be_answered_by_its_key(gm, table):
    body = {"options": {"who": "bram"}, "rolls": {"climb": 33}, "ask": True}
    missing = table.gm.ask("api/log/climb", body).json["missing"]
    assert (missing["name"], missing["dice"], missing["character"]) == ("endurance", "d10", "Bram")
    assert table.gm.ask("api/log/climb", body | {"answers": {missing["key"]: 9}}).status == 200
    assert gm["Bram"].fatigue == 5


@pytest.mark.parametrize("key", [{"reason": "why"}, {"keep": True}])
def test_a_key_that_the_command_refuses_is_refused(table, key):
    assert table.gm.ask("api/log/note", {"options": {"text": "x"}, **key}).status == 400


def test_a_sheets_file_is_imported_once(gm, table):
    def send(query, data=b"name;climbing\nCat;70\n"):
        kind = {"Content_Type": "application/octet-stream", "Idempotency_Key": query}
        return table.gm.ask(f"api/character/import?{query}", data, **kind)

    assert not send("file=party.csv&dry_run=1").json["stored"]
    assert send("file=party.csv&set=will=14").json == send("file=party.csv&set=will=14").json
    assert gm.json("character show Cat")["will"] == 14
    assert [send(query).status for query in ("", "file=a.csv&colour=red")] == [400, 400]
    assert "UTF-8" in send("file=b.csv", b"name\n\xff").json["error"]
    assert table.players.ask("api/character/import?file=a.csv", b"name\nX").status == 403


def test_a_campaign_file_that_is_replaced_is_opened_again(gm, table):
    assert table.gm.ask("api/status").json["characters"]["Bram"]["fatigue"] == 0
    shutil.copy(gm.path, "synced.db")
    GM("synced.db").given("fatigue Bram --add 10")
    os.replace("synced.db", gm.path)
    assert table.gm.ask("api/status").json["characters"]["Bram"]["fatigue"] == 10
    assert table.gm.ask("api/log/note", {"options": {"text": "Dusk"}}).status == 200
    assert "Dusk" in gm.types("history")


def test_a_download_is_named_for_its_session(table):
    assert 'filename="session-1-gm.md"' in table.gm.ask("api/recap?gm=1").headers["Content-Disposition"]
