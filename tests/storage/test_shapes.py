"""Retired shapes are upcast as they are read, and nothing is stored that couldn't be read back."""

from typing import ClassVar

import pytest

from tracker.campaign.persistence import codec
from tracker.model.events import Event, General, Noted, Rested
from tracker.rules.shared.calls import Note
from tracker.rules.sohl import RULESET


class Remarked(General, frozen=True, tag="noted.3"):
    words: tuple[str, ...]


class Remark(Note, frozen=True, kw_only=True, tag="note.2"):
    verb: ClassVar[str] = "log note"

    aloud: bool


def test_a_retired_shape_is_upcast_a_step_at_a_time(gm, monkeypatch):
    gm.given("note 'Ravens circle'")
    monkeypatch.setattr(codec, "SHARED_EVENTS", {*codec.SHARED_EVENTS, Remarked} - {Noted})
    monkeypatch.setattr(RULESET, "actions", RULESET.actions | {"log note": Remark})
    assert "newer release" in gm.refused("history")
    upcasts = {
        "noted.1": lambda old: {"line": old["text"]},
        "noted.2": lambda old: {"words": old["line"].split()},
        "note.1": lambda old: old | {"aloud": True},
    }
    monkeypatch.setattr(RULESET, "upcasts", upcasts)
    ruling = gm.json("explain 7")
    assert ruling["events"] == [{"is": "noted.3", "words": ["Ravens", "circle"]}]
    assert ruling["action"] == {"is": "note.2", "text": "Ravens circle", "aloud": True, "foot": 0}
    assert gm.json("verify")["sound"]
    assert gm.json("replay")["events"] == 7


class Unlisted(Event, frozen=True, tag="unlisted.1"):
    pass


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Unlisted(), "doesn't list it"),
        (Rested(2, 1.5), "Expected `int`"),
        (Noted(float("nan")), "Expected `str`"),
    ],
)
def test_an_event_that_could_not_be_read_back_is_refused_at_the_append(gm, monkeypatch, event, cause):
    monkeypatch.setattr(Note, "judge", lambda self, table: table.emit(event))
    assert cause in gm.refused("note Dusk")
