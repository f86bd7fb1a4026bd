"""The HTML recap's pictures, measured in real Chromium on a phone."""

from itertools import combinations
from math import dist

import pytest

from tests.gm import GM
from tests.web.hands import PHONE

EIGHT = ["Aelin", "Bram", "Brannoc", "Cerys", "Dafydd", "Edric", "Wolframinianus", "Old Tom"]
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


@pytest.fixture
def page(browser):
    """Five are on a ledge, one is on the face, one has left, and one lies dead in a chasm."""
    gm = GM.of("sw").given(*[f"character add '{name}' hp=20" for name in EIGHT])
    gm.given("route add Crag --pitch '40 ledge=yes' --pitch '20 traverse=yes drop=100' --pitch 60")
    gm.given("climb Aelin Crag 1 rate=20", "leave Aelin", "climb Bram Crag 1 rate=20")
    gm.given("climb Bram 99 height=1 save=1 damage=50", "rest --for 14d8h")
    gm.given(*[f"climb '{name}' Crag 1 rate={5 + nth}" for nth, name in enumerate(EIGHT[2:])])
    gm.given("move Old Crag --to 90", "recap -o recap.html")
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(gm.path.with_name("recap.html").resolve().as_uri())
        yield page


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


def test_tokens_can_be_told_apart_and_stand_at_their_heights(page):
    tokens, (wall,) = boxes(page, ".token circle"), boxes(page, ".wall")
    assert all(wall["left"] < each["left"] and each["right"] < wall["right"] for each in tokens)
    assert all(
        dist((a["x"], a["y"]), (b["x"], b["y"])) >= a["width"] > 15 for a, b in combinations(tokens, 2)
    )
    assert len(set(page.locator(".token text").all_text_contents())) == len(tokens) == 7
    dead, *ledge, climber = [each["bottom"] for each in tokens]
    assert len(set(ledge)) == 1
    assert (dead - ledge[0]) / (ledge[0] - climber) == pytest.approx(100 / 30, rel=0.02)


def test_a_fall_is_drawn_whole_and_a_line_ends_with_its_climber(page):
    marks = page.locator(".chart .mark").all_text_contents()
    grid = dict(zip(marks, [each["y"] for each in boxes(page, ".chart .grid")], strict=False))
    (drop,) = boxes(page, ".chart .drop")
    assert drop["height"] == pytest.approx(2 * (grid["0 ft"] - grid["50 ft"]), abs=4)
    left, dead, *others = [each["right"] for each in boxes(page, ".chart .track")]
    assert max(left, dead) < min(others) - 100
    assert len(set(marks)) == len(marks)
    assert len([each for each in marks if each.startswith("14 d")]) > 1
    assert not any(overlap(a, b) for a, b in combinations(boxes(page, ".mark"), 2))


def test_the_closing_table_breaks_no_name_and_nothing_scrolls_sideways(page):
    page.get_by_text("Ruling by ruling").click()
    names = boxes(page, "td:first-child")
    assert (len(names), len({round(each["height"]) for each in names})) == (8, 1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
