"""What awaits each person at the table. A seat's is drawn from the players' view alone."""

from typing import Any

import msgspec

from tracker.model.judging import AnyScene
from tracker.model.state import AnyCharacter
from tracker.recap.wall import handle_of, pictured
from tracker.text.explain import tell_correction
from tracker.text.preview import preview
from tracker.web.feed import Feed
from tracker.web.moves import Move, moves_of
from tracker.web.pages import render
from tracker.web.screens import Region, card, pieces
from tracker.web.turns import Turn, Turns


def seated(feed: Feed, who: int | None) -> AnyCharacter | None:
    """Whoever has no character in the party just now can only watch."""
    return next((each for each in feed.scene().state.party if each.id == who), None)


def sheet_rows(scene: AnyScene, character: AnyCharacter, feed: Feed) -> list[tuple[str, str]]:
    cast, whole = feed.cast(scene), scene.ruleset.sheet(character.sheet).items()
    return [
        (key.replace("_", " "), cast.value(key, value))
        for key, value in whole
        if value not in (None, "") and (key in character.sheet or (value and "." not in key))
    ]


def own_first(walls: Region, feed: Feed, character: AnyCharacter) -> Region:
    route = (state := feed.scene().state).route_of(character)
    key = route and str(handle_of(pictured(route, state).id, state, feed.cast(feed.scene())))
    return sorted(walls, key=lambda wall: wall[0] != key)


class Seat:
    """Its moves are worked out again only when something that they depend on has changed."""

    def __init__(self) -> None:
        self.grounds, self.known = b"", list[Move]()

    def moves(self, feed: Feed, character: AnyCharacter) -> list[Move]:
        scene, down = feed.scene(), character.id in feed.descending
        state = scene.state
        others = [(each.route, each.gear and each.along, each.gear) for each in state.party]
        partners = [state.characters[id] for id in character.partners]
        setting = state.routes, state.weather, state.settings, state.ties, state.counted
        if (grounds := msgspec.msgpack.encode((character, down, others, partners, setting))) != self.grounds:
            self.grounds, self.known = grounds, moves_of(scene, character, down)
        return self.known

    def regions(self, feed: Feed, who: int | None, turns: Turns) -> dict[str, Region]:
        if (character := seated(feed, who)) is None:
            return {"turns": [], "me": []}
        scene = feed.scene()
        own = [
            each for each in turns.pending.values() if who in (each.asker, each.awaited and each.awaited.who)
        ]
        shown = [
            (
                each.id,
                {
                    "turn": each,
                    "rolls": bool(each.awaited and each.awaited.who == who),
                    "own": each.asker == who,
                },
            )
            for each in own
        ]
        me = [
            ("card", render("me.html", card=card(scene, feed.cast(scene), character))),
            ("moves", render("moves.html", moves=self.moves(feed, character))),
            ("sheet", render("sheet.html", rows=sheet_rows(scene, character, feed))),
        ]
        return {"turns": pieces("request.html", "shown", shown), "me": me}


def for_the_gm(feed: Feed, turn: Turn) -> dict[str, Any]:
    cast, action = feed.cast(feed.scene()), turn.order.action
    return {
        "turn": turn,
        "who": cast.all(action.actors) or "The party",
        "awaited": cast.name(turn.awaited.who) if turn.awaited else "",
        "has_test": "mods" in action.__struct_fields__,
        "lines": preview(turn.preview, cast) if turn.preview else [],
    }


def gm_regions(feed: Feed, turns: Turns) -> dict[str, Region]:
    cast, disputes = feed.cast(feed.scene()), dict[int, list[str]]()
    for ruling, objection in feed.objections:
        disputes.setdefault(ruling.number, []).append(tell_correction(objection, ruling.number, cast))
    shown = [(each.id, for_the_gm(feed, each)) for each in turns.pending.values() if not each.declined]
    return {
        "turns": pieces("turn.html", "shown", shown)
        + pieces("dispute.html", "dispute", [(each[0], each) for each in disputes.items()]),
        "me": [],
    }
