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
from tracker.recap import FORMATS
from tracker.recap.discord import BETWEEN

NASTY = [
    "<script>alert(1)</script>",
    "**bold** _it_ `code` ~~gone~~ ||spoiler||",
    "[link](http://example.com) ![i](x)",
    "a | b \\| c",
    "@everyone <@1> @UUID[Actor.x]",
    "[[/r 1d20]] [[[wiki]]]",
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


def story(gm, options=""):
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


def test_the_story_draws_attempts_together_and_says_who_led_helped_and_fell(played):
    assert story(played) == [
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
    assert session["disputes"][0]["text"] == "Bram objected (“No hammer”). It was upheld."
    assert session["party"][2]["ailments"] == ["prone", "wound 1: S2 left calf, untreated"]
    assert session["aids"] == {"Raven Crag": ["pitch 1: Ada's 6 pitons at +3 and Ada's rope"]}
    assert (session["figures"]["Height gained"], session["figures"]["Longest fall"]) == (
        "175 ft",
        "55 ft (Cat)",
    )


def test_an_earlier_session_closes_as_it_did_then(played):
    assert played.json("recap --session 1")["sessions"][0]["aids"] == {}
    assert [each["number"] for each in played.json("recap --all")["sessions"]] == [1, 2]
    assert "no session 9" in played.refused("recap --session 9")


@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_campaign_has_a_recap(form):
    assert "Attempts" in GM.of("sw").types(f"recap --all --format {form}")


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
    assert len({page["_id"] for page in pages}) == len({page["sort"] for page in pages}) == 2
    for page in pages:
        assert re.fullmatch("[A-Za-z0-9]{16}", page.pop("_id"))
        assert page.pop("name").startswith("Session")
        assert page["text"].pop("content").startswith("<p>")
        assert type(page.pop("sort")) is int
        assert page == {
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": 1},
            "ownership": {"default": -1},
            "flags": {},
            "_stats": stats,
        }


def test_discord_messages_fit_and_are_cut_between_rulings_where_they_can_be(gm):
    gm.given(*[f"note 'Raven {nth} {'caws ' * 30}'" for nth in range(30)], "note " + "*🧗" * 2000)
    messages = gm.types("recap --format discord").split(BETWEEN)
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert all(re.search(rf"(?m)^- \*Raven {nth} .*caws\*$", "\n".join(messages)) for nth in range(30))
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
    source = gm.types(f"recap --format {form}").split("\n---\n")[-1]
    page = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    ours = {
        "h1",
        "h2",
        "p",
        "em",
        "strong",
        "ul",
        "li",
        "blockquote",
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
    assert not re.search(r"\[\[|@\w", journal)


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
