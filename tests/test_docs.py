"""The docs and the help say what the tracker does. `make docs` brings them up to date."""

import doctest
import re
from pathlib import Path

import pytest

from docs import reference, refresh
from tests import sessions
from tests.gm import GM
from tracker import plugin
from tracker.rules import BUILT_IN, ruleset_named


def test_the_command_reference_is_the_help():
    assert refresh.REFERENCE.read_text(encoding="utf-8") == reference.reference()


@pytest.mark.parametrize("page", refresh.PAGES, ids=lambda page: page.name)
def test_each_example_prints_what_the_page_shows(page):
    assert page.read_text(encoding="utf-8") == refresh.refreshed(page)


@pytest.mark.parametrize("page", refresh.PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_examples_run():
    text = (refresh.DOCS / "python.md").read_text(encoding="utf-8").replace("\n```", "\n\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_setting_is_in_the_rules_pages(game):
    pages = "".join(
        (refresh.DOCS / "rules" / f"{name}.md").read_text(encoding="utf-8")
        for name in ("common", "ropes", "scenes", game)
    )
    assert [name for name in ruleset_named(game).settings if f"`{name}`" not in pages] == []


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_command_has_an_example_that_works(game):
    ready = GM.of(game, "ready.db", dice="roll").given(
        *sessions.opening(game)[:2],
        *("route add Crag --pitch 40ft", "move Ada Crag --to top", "rope Ada", "move Bram Crag --to foot"),
        *(
            "injury Bram --damage 3",
            "note Spies --secret",
            "contest 6",
            "gear Ada pitons=9",
            *(
                f"character add Edda {ruleset_named(game).sheet_example}",
                "character retire Edda",
                "note Oops",
            ),
            "undo",
        ),
    )
    Path("tonight.txt").write_text("note Dusk\n")
    Path("party.csv").write_text("name\nAda\n")
    Path("routes.csv").write_text("route,length\nSlab,20\n")
    for nth, items in enumerate(reference.help_in(game).values()):
        (example,) = [text.removeprefix("tracker ") for heading, _, text in items if heading == "Example"]
        gm = GM(f"{nth}.db", dice="roll")
        if not example.startswith("init"):
            gm.path.write_bytes(ready.path.read_bytes())
        if example.startswith("log stanch"):
            gm.types("injury Bram --damage 40 location=left-thigh shock=5")
        if not example.startswith(("play", "serve")):  # which have tests of their own
            gm.types(example)


def test_every_name_that_a_game_may_import_is_documented():
    page = (refresh.DOCS / "writing-a-game.md").read_text(encoding="utf-8")
    assert [name for name in plugin.__all__ if not re.search(f"`{name}[`(]", page)] == []
