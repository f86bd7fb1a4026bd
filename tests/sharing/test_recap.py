"""What a recap says, and that each format says it safely."""

import csv
import io
import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.gm import GM
from tracker.campaign import Campaign
from tracker.recap import FORMATS, file_name
from tracker.recap.chronicle import recap_of
from tracker.recap.discord import BETWEEN

NASTY = [
    "<script>alert(1)</script>",
    "**bold** _it_ `code` ~~gone~~ ||spoiler||",
    "[link](http://example.com) ![i](x)",
    "a | b \\| c",
    "@everyone <@1> @UUID[Actor.x]",
    "[[/r 1d20]] [[[wiki]]] &Reference[prone]",
    "# heading #tag %%hidden%% $x$",
    "1. > &amp; \"quoted\" 'too'",
]


@pytest.fixture
def played(gm):
    return gm.given(
        *("move Ada --to foot", "session start Ravens", "character add Cat climbing=45"),
        *(
            "climb Ada 11 endurance=1",
            "climb Bram 11 endurance=1",
            "climb Ada 11 endurance=1",
            "climb Bram 11 endurance=1",
        ),
        *("climb Ada 11 endurance=1 --note Nearly", "pitons Ada 76", "rope Ada", "climb Bram 33 endurance=1"),
        *(
            "climb Cat Raven 75 endurance=1 stumble=1",
            "climb Cat 70 endurance=1 fumble=99 --damage 6 location=left-calf",
        ),
        *(
            "contest 15 --by Bram --reason 'No hammer'",
            "uphold 15",
            "contest 18",
            "note Oops",
            "contest 20",
            "undo",
        ),
    )


def account(gm, options=""):
    sections = gm.json(f"recap {options}")["sessions"][-1]["sections"]
    return [entry["text"] for section in sections for entry in section["entries"]]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")


def test_the_account_draws_attempts_together_and_says_who_led_helped_and_fell(played):
    assert account(played) == [
        "Ada leads from the foot to the top in 3 attempts.",
        "Bram makes no headway from the foot in 2 attempts.",
        "Ada sets 6 pitons on pitch 1, worth +3 to those who follow.",
        "Ada fixes a rope on pitch 1.",
        "Bram climbs from the foot to the top, helped by Ada's pitons and rope.",
        "Cat climbs from the foot to 50 ft, helped by Ada's pitons and rope.",
        "Cat nearly falls.",
        "Cat climbs from 50 ft to 55 ft, helped by Ada's pitons and rope.",
        "Cat falls 55 ft to the foot: S2 wound to the left calf.",
    ]


def test_it_ends_with_disputes_the_party_the_aids_and_some_figures(played):
    session = played.json("recap")["sessions"][0]
    assert [each["ending"] for each in session["disputes"]] == ["upheld", "open", "undone"]
    assert session["disputes"][0]["text"] == "Bram objected to Ada's pitons (“No hammer”). The ruling stood."
    assert session["party"][2]["ailments"] == ["prone", "wound 1: S2 left calf, untreated"]
    assert session["aids"] == {"Raven Crag": ["pitch 1: Ada's 6 pitons at +3 and Ada's rope"]}
    assert (session["figures"]["Height gained"], session["figures"]["Longest fall"]) == (
        "175 ft",
        "55 ft (Cat)",
    )


def test_the_account_keeps_to_the_order_of_play_and_claims_no_top_for_a_failure(frozen):
    gm = GM.of("sw").given("character add Gus hp=90", "route add Keep --pitch 40")
    gm.given("route add Gap --pitch '20 traverse=yes drop=50'", "climb Gus Keep 99 height=4 save=1 damage=4")
    gm.given("climb Gus Gap 1", "climb Gus Keep 1")
    assert [each["route"] for each in gm.json("recap")["sessions"][0]["sections"]] == ["Keep", "Gap", "Keep"]
    assert account(gm) == [
        "Gus climbs from the foot to just short of the top.",
        "Gus falls 40 ft to the foot: takes 4 damage.",
        "Gus leads from the near side to the far side.",
        "Gus leads from the foot to the top.",
    ]


@pytest.mark.parametrize("form", FORMATS)
def test_the_gms_has_the_dice_in_every_format(played, form):
    assert "Climbing 45, rolled 33" in played.types(f"recap --gm --format {form}")


@pytest.mark.parametrize("form", ["md", "discord"])
def test_the_account_is_a_flag_away(played, form):
    assert "Ada leads from" not in played.types(f"recap --format {form}")
    full = played.types(f"recap --format {form} --full")
    assert ("Ada leads from" in full, "wound 1: S2 left calf" in full, "rolled" in full) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("form", ["html", "foundry"])
def test_the_account_is_folded_away_after_the_story(played, form):
    before, folded = played.types(f"recap --format {form}").split("<summary>Ruling by ruling")
    assert ("Cat fell 55 ft" in before, "Ada leads" in before, "Ada leads" in folded) == (True, False, True)


def test_the_table_and_the_json_keep_their_columns_and_keys(played):
    columns = "\ufeffsession,date,kind,route,who,from_ft,to_ft,attempts,text,notes"
    rows = played.types("recap --format csv").splitlines()
    assert (rows[0], played.types("recap --gm --format csv").splitlines()[0]) == (columns, f"{columns},dice")
    assert {row.split(",")[2] for row in rows[1:]} >= {"climb", "fall", "dispute", "close", "left", "figure"}
    session = played.json("recap")["sessions"][0]
    assert set(session) == {
        *("number", "title", "heading", "date", "figures", "sections", "disputes", "party", "aids"),
        *("story", "now", "left"),
    }
    assert set(session["sections"][0]) == {"route", "summary", "leader", "entries"}


def test_a_download_is_named_for_its_campaign_and_session(frozen):
    gm = GM()
    gm.given("init --ruleset sw --name \"Hârn / 'West'\"", 'session start "The ravens\' nest; 🧗"')
    with Campaign.open(gm.path) as campaign:
        assert file_name(recap_of(campaign), "md") == "harn-west-session-1-the-ravens-nest.md"
        whole = recap_of(campaign, whole=True, gm=True)
        assert file_name(whole, "foundry") == "harn-west-all-sessions-gm.foundry.json"


def test_an_earlier_session_closes_as_it_did_then(played):
    assert played.json("recap --session 1")["sessions"][0]["aids"] == {}
    assert [each["number"] for each in played.json("recap --all")["sessions"]] == [1, 2]
    assert "no session 9" in played.refused("recap --session 9")


@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_campaign_has_a_recap(form):
    shown = GM.of("sw").types(f"recap --all --format {form}")
    has_figures = form in ("csv", "json")  # a reader is spared the noughts
    assert ("There is nothing to tell." in shown, "Attempts" in shown) == (form != "csv", has_figures)


def test_markdown_has_flat_front_matter(played):
    assert played.types("recap").startswith(
        '---\ntitle: "Session 2: Ravens"\ngame: "Song of Heroic Lands"\ndate: 2027-01-02\n'
        "tags:\n  - climbing\n  - recap\n---\n\n# Session 2: Ravens\n"
    )


def test_the_html_is_self_contained_with_two_pictures_for_a_route(played):
    html = played.types("recap --format html")
    assert (html.count("<svg"), html.count('class="piton"'), html.count('class="cross"')) == (2, 6, 1)
    assert not Page(html).attributes & {"src", "href"}


def test_the_journal_has_exactly_the_fields_that_foundry_wants(played):
    journal = json.loads(played.types("recap --all --format foundry"))
    stats = {"coreVersion": "12.331"}
    pages = journal.pop("pages")
    assert journal == {"name": "The campaign", "folder": None, "flags": {}, "_stats": stats}
    assert len({page["_id"] for page in pages}) == len({page["sort"] for page in pages}) == 3
    assert [page["name"] for page in pages] == ["The campaign so far", "Session 1", "Session 2: Ravens"]
    for page in pages:
        assert re.fullmatch("[A-Za-z0-9]{16}", page.pop("_id"))
        del page["name"]
        assert page["text"].pop("content").startswith(("<p>", "<h2>"))
        assert type(page.pop("sort")) is int
        assert page == {
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": 1},
            "ownership": {"default": -1},
            "flags": {},
            "_stats": stats,
        }


def test_discord_messages_fit_and_are_cut_between_paragraphs_where_they_can_be(gm):
    gm.given(*[f"note 'Raven {nth} {'caws ' * 30}'" for nth in range(30)], "note " + "*🧗" * 2000)
    messages = gm.types("recap --format discord").split(BETWEEN)
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert all(
        re.search(rf"(?m)Raven {nth} (caws ){{29}}caws\..*\*$", "\n".join(messages)) for nth in range(30)
    )
    assert sum(message.count("\\*") for message in messages) == 2000


@pytest.fixture(params=NASTY)
def nasty(request, frozen):
    text = request.param
    name = text.replace("=", "")
    gm = GM(dice="roll")
    for line in (
        ["init", "--ruleset", "sohl", "--name", text],
        ["session", "start", text],
        ["character", "add", name, "climbing=90"],
        ["route", "add", name, "--pitch", "20"],
        ["log", "climb", name, name, "11", "--note", text, "--mod", f"1:{text}"],
        ["log", "rope", name],
        ["log", "condition", name, "--add", text],
        ["log", "note", text],
        ["contest", "5", "--by", name, "--reason", text],
    ):
        gm.types(line)
    return gm, text


@pytest.mark.parametrize("form", ["md", "discord"])
def test_text_stays_text_in_markdown(nasty, form):
    gm, text = nasty
    source = gm.types(f"recap --all --gm --format {form}").split("\n---\n")[-1]
    page = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    ours = {
        "h1",
        "h2",
        "h3",
        "h4",
        "p",
        "em",
        "strong",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert page.tags <= ours
    assert page.text.count(text) >= 8
    assert not re.search(r"@[^\u200b]|(?<!\\)(\|\||%%|\$|#tag|\[)", source)


def test_text_stays_text_in_html_and_in_foundry(nasty):
    gm, text = nasty
    journal = gm.types("recap --format foundry")
    for html in gm.types("recap --format html"), json.loads(journal)["pages"][0]["text"]["content"]:
        assert text in Page(html).text
        assert not Page(html).tags & {"script", "a", "img"}
    assert not re.search(r"\[\[|@\w|&(amp;)?Reference", journal)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1+1"])
def test_no_cell_is_a_formula(gm, text):
    gm.types(["log", "note", f"--note={text}", "--", text])
    table = gm.types("recap --format csv")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert table.replace("'", "").count(text) == 2


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.MD", "---"),
        ("a.html", "<!doctype"),
        ("a.txt", "# S"),
        ("a.foundry.json", '{"name'),
        ("a.json", '{"title'),
    ],
)
def test_the_extension_picks_the_format(gm, name, start):
    gm.types(f"recap -o {name}")
    assert Path(name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("command", ["recap --format md", "export"])
def test_no_output_overwrites_a_campaign(gm, command):
    os.symlink("campaign.db", "link.md")
    GM.of("sw", "other.db")
    for path in "campaign.db", "link.md", "other.db", "campaign.db-journal":
        assert "belongs to a campaign" in gm.refused(f"{command} -o {path}")
    assert "not a plain file" in gm.refused(f"{command} -o .")
    assert "Can't create" in gm.refused(f"{command} -o no/such.md")


def test_a_recap_that_fails_leaves_the_old_file(gm):
    Path("old.md").write_text("last week")
    gm.sql("DROP TRIGGER events_no_update")
    gm.sql("UPDATE events SET data = replace(data, '60.0', '50.0') WHERE kind = 'moved'")
    assert "checksum" in gm.refused("recap -o old.md --force")
    assert (Path("old.md").read_text(), sorted(os.listdir())) == ("last week", ["campaign.db", "old.md"])
    assert "doesn't name a format" in gm.refused("recap -o old.pdf")


def test_the_account_says_whose_each_consequence_is_and_of_the_dead_only_that(frozen):
    gm = GM.of("sohl", dice="roll").given("character add Ada", "character add Bram")
    gm.given("injury Ada --damage 20 location=left-calf shock=5", "rest --for 20m blood=100,100 --yes")
    assert "Ada: dead" in account(gm)[-1]
    assert gm.json("recap")["sessions"][0]["party"][0]["ailments"][0] == "dead"
    assert "bleeding" not in gm.json("recap")["sessions"][0]["party"][0]["ailments"]


def test_a_chart_needs_time_to_pass_and_has_one_mark_for_those_who_die_together(frozen):
    gm = GM.of("sw").given("character add Orc hp=4 --count 4", "route add Keep --pitch 40")
    gm.given("move party Keep --to top", "move party --to foot")
    assert 'class="chart"' not in gm.types("recap --format html")
    gm.given("climb party 1,1,1,1 rate=20,20,20,20", "injury party --damage 30")
    assert gm.types("recap --format html").count('class="grave"') == 1
