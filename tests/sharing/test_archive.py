import os
from pathlib import Path

import pytest

from tests.gm import GM
from tracker.store import archive


@pytest.fixture
def lines(gm, monkeypatch):
    monkeypatch.setattr(archive, "PAGE", 3)
    gm.given("pitons Ada 76 --secret", "climb Bram 33 endurance=9 --note Zoë", "contest 8 --by Ada")
    gm.given("rope Ada --before 8 --yes", "undo 7 --keep --yes", "export -o a.jsonl")
    return Path("a.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)


def test_a_round_trip_loses_nothing_and_judges_nothing(gm, lines, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("tracker.model.judging.Table.__init__")
        copy = GM("copy.db").when("import a.jsonl")
    for line in "status", "history --all", "explain 8", "export":
        assert copy.types(line) == gm.types(line)
    rolled = [GM(each.path, dice="roll").json("fall Ada")["rolls"] for each in (gm, copy)]
    assert rolled[0] == rolled[1]


def test_an_archive_can_be_piped_or_saved_by_windows(gm, lines):
    copy = GM("copy.db")
    copy.types("import -", "\ufeff" + "".join(lines).replace("\n", "\r\n") + "\r\n")
    assert copy.state() == gm.state()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: lines[:9], "Line 10: the archive is cut off"),
        (lambda lines: [*lines[:9], lines[9][:30]], "Line 10: it is cut off"),
        (lambda lines: lines[:4] + lines[5:], "Line 5: it has been changed"),
        (lambda lines: [*lines[:3], lines[4], lines[3], *lines[5:]], "Line 4: it has been changed"),
        (
            lambda lines: [*lines[:2], lines[2].replace("2027", "2026"), *lines[3:]],
            "Line 3: it has been changed",
        ),
        (lambda lines: lines + lines[-1:], "it has been changed"),
        (lambda lines: [lines[0].replace('"version":1', '"version":2'), *lines[1:]], "newer release"),
        (lambda lines: ["name,climbing\n"], "not an archive"),
        (lambda lines: [], "not an archive"),
    ],
)
def test_a_spoilt_archive_is_refused_by_line_and_leaves_no_file(lines, spoil, cause):
    Path("a.jsonl").write_text("".join(spoil(lines)), encoding="utf-8")
    assert cause in GM("copy.db").refused("import a.jsonl")
    assert sorted(os.listdir()) == ["a.jsonl", "campaign.db"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_an_archive_saved_as_utf_16_is_told_so(lines, encoding):
    Path("a.jsonl").write_text("".join(lines), encoding=encoding)
    assert "saved as UTF-16" in GM("copy.db").refused("import a.jsonl")


def test_an_import_never_overwrites(gm, lines):
    assert "already exists" in gm.refused("import a.jsonl")
