"""Any input to the parsers that we wrote gives a result or a clean error."""

import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import sessions
from tests.gm import GM
from tests.sharing.test_import import actor, gcs, item
from tracker.errors import TrackerError
from tracker.model.dice import Die
from tracker.model.judging import Scene
from tracker.model.state import State
from tracker.model.units import LONGEST, LONGEST_TIME, parse_duration, parse_length, show_duration
from tracker.rules import BUILT_IN, ruleset_named
from tracker.rules.shared.routes import read_pitch
from tracker.store import archive

many = settings(max_examples=max(300, settings().max_examples))


def made_of(*pieces):
    """Mostly near misses, which reach further into a parser than noise does."""
    odd = [
        "",
        " ",
        "0",
        "1",
        "9" * 12,
        "9" * 5000,
        ".",
        ",",
        "-",
        "+",
        "=",
        "٣",
        "²",
        "nan",
        "1e9",
        "\0",
        "'",
        '"',
    ]
    return st.lists(st.sampled_from([*odd, *pieces, *pieces]) | st.text(max_size=2), max_size=7).map("".join)


@many
@given(made_of("30", "ft", "yd", "m"))
def test_lengths(text):
    with suppress(TrackerError):
        assert 0 <= parse_length(text, "m") <= LONGEST


@many
@given(made_of("10", "s", "m", "h", "d", "min"))
def test_durations(text):
    with suppress(TrackerError):
        assert (
            0 <= parse_duration(show_duration(parse_duration(text))) == parse_duration(text) <= LONGEST_TIME
        )


@many
@given(made_of("3", "6", "00", "18"))
def test_rolls(text):
    with suppress(TrackerError):
        assert 3 <= Die("climb", 3, 6).parse(text, 0).value <= 18


@many
@given(made_of("60ft ", "angle=", " ledge=yes", " drop=", " mod=", " holds=none", "length=", "90"))
def test_pitches(text):
    with suppress(TrackerError):
        assert 0 < read_pitch(text, Scene(ruleset_named("sohl"), State())).length <= LONGEST


def result_or_clean_error(gm, line, input=None):
    before = gm.path.is_file() and gm.path.read_bytes()
    result = gm.tries(line, input)
    if result.exit_code:
        assert result.exit_code in (1, 2)
        assert "Error: " in result.stderr
        assert (gm.path.is_file() and gm.path.read_bytes()) == before


@pytest.mark.parametrize("game", BUILT_IN)
@given(data=st.data())
def test_scripts(game, data):
    gm = GM.of(game, dice="roll").given(*sessions.opening(game))
    extras = made_of(
        " --mod ", " --damage ", " --before ", " --pitch ", " --roll ", " --note ", " 5", " --yes", " #"
    )
    heads = sessions.lines(game) | st.sampled_from(
        ["undo ", "redo ", "amend 5 ", "contest ", "reveal ", "tracker", "log"]
    )
    for line in data.draw(st.lists(st.builds("{}{}".format, heads, extras), min_size=10, max_size=10)):
        result_or_clean_error(gm, "run -", line)


@given(
    made_of(
        "name",
        "climbing",
        "move (m)",
        "\n",
        ";",
        "\t",
        "Ada",
        "5,5",
        "[[character]]\n",
        "name='A'\n",
        "[x]\n",
    )
)
def test_tables(text):
    gm = GM.of("sohl")
    for name in "a.csv", "a.toml":
        Path(name).write_text(text if name.endswith("toml") else f"name,move\n{text}", encoding="utf-8")
        result_or_clean_error(gm, f"character import {name}")
        result_or_clean_error(gm, f"route import {name}")


junk = st.sampled_from([None, "", "x", -1, 0, 1.5, 1e300, True, [], [[]], [1], {}, {"a": {}}, "9" * 5000])


def spoilt(data, value):
    """With one part, at any depth, replaced by junk."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 5)):
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value = value.copy()
        value[key] = spoilt(data, value[key])
        return value
    return data.draw(junk)


SKILL = {
    "id": "s",
    "name": "Climbing",
    "encumbrance_penalty_multiplier": 1,
    "calc": {"level": 9, "rsl": "DX+1"},
}
SHEETS = [
    (
        "gurps",
        gcs(
            skills=[SKILL],
            equipment=[{"calc": {"extended_weight": "9 lb"}}],
            calc={"dodge": [8], "basic_lift": "20"},
        ),
    ),
    (
        "gurps",
        actor(
            "gurps",
            {"attributes": {"DX": {"import": 9}}, "encumbrance": {"0": {"level": 1, "current": True}}},
        ),
    ),
    (
        "sw",
        actor("swords-wizardry", {"class": "Thief", "hp": {"max": 4}}, [item("armor", "Mail", effectOnAC=4)]),
    ),
    (
        "sohl",
        actor(
            "sohl",
            {},
            [
                item("attribute", shortcode="str", scoreBase=9),
                item("armorgear", isWorn=True, locations=["Neck"]),
            ],
        ),
    ),
]


@pytest.mark.parametrize(("game", "sheet"), SHEETS)
@settings(max_examples=max(100, settings().max_examples))
@given(data=st.data())
def test_sheets(game, sheet, data):
    Path("a.json").write_text(json.dumps(spoilt(data, sheet)))
    result_or_clean_error(GM.of(game), "character import a.json")


@settings(max_examples=max(100, settings().max_examples))
@given(data=st.data())
def test_archives_even_with_their_checks_made_good(data):
    text = GM.of("sw").given("character add Gus hp=4", "undo").types("export")
    lines = [
        {key: each for key, each in json.loads(line).items() if key != "check"} for line in io.StringIO(text)
    ]
    at, check, sealed = data.draw(st.integers(0, len(lines) - 1)), 0, []
    lines[at] = spoilt(data, lines[at])
    for line in lines:
        row, check = archive.sealed(line, check) if isinstance(line, dict) else (b"[]\n", check)
        sealed.append(row)
    Path("copy.db").unlink(missing_ok=True)
    result_or_clean_error(copy := GM("copy.db"), "import -", b"".join(sealed))
    assert not copy.path.exists() or copy.json("verify")["sound"]
