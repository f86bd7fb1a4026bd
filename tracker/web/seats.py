"""What awaits each person at the table. A seat's is drawn from the players' view alone."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tracker.model.dice import MissingRoll
from tracker.model.judging import AnyScene
from tracker.model.state import AnyCharacter
from tracker.recap.wall import handle_of, pictured
from tracker.text.corrections import tell_correction
from tracker.text.preview import preview
from tracker.web.feed import Feed
from tracker.web.moves import Move, moves_of
from tracker.web.pages import render
from tracker.web.screens import Region, card, pieces
from tracker.web.turns import Turn, Turns, rehearsed
from tracker.web.wording import key_label


def seated(feed: Feed, who: int | None) -> AnyCharacter | None:
    """Whoever has no character in the party just now can only watch."""
    return next((each for each in feed.scene().state.party if each.id == who), None)


def sheet_rows(scene: AnyScene, character: AnyCharacter, feed: Feed) -> list[tuple[str, str]]:
    cast, whole = feed.cast(scene), scene.ruleset.sheet(character.sheet).items()
    return [
        (key_label(key), cast.value(key, value))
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
        shown = [(each.id, view) for each in own if (view := for_a_seat(feed, each, character.id))]
        me = [
            ("card", render("me.html", card=card(scene, feed.cast(scene), character))),
            ("moves", render("moves.html", moves=self.moves(feed, character))),
            ("sheet", render("sheet.html", rows=sheet_rows(scene, character, feed))),
        ]
        return {"turns": pieces("request.html", "shown", shown), "me": me}


def for_a_seat(feed: Feed, turn: Turn, who: int) -> dict[str, Any] | None:
    """Nobody is asked to roll for what they can see is no longer possible."""
    if (awaited := turn.awaited) and awaited.who == who:
        scene = feed.scene()
        for action in turn.order.action, awaited.so_far[0]:  # as it reads now, or as it did when called
            if isinstance(rehearsed(action, scene, awaited), MissingRoll | None):
                return {"turn": turn, "deed": action.declared(scene).headline(feed.cast(scene))}
    return {"turn": turn, "deed": ""} if turn.asker == who else None


def odds_shown(feed: Feed, turn: Turn, seats: Mapping[str, Seat]) -> str:
    """Those on the asker's phone just now."""
    if feed.beside is None or (asker := seated(feed.beside, turn.asker)) is None:
        return ""
    moves = seats[str(asker.id)].moves(feed.beside, asker)
    return next((each.odds for each in moves if each.label == turn.label), "")


def for_the_gm(feed: Feed, turn: Turn, seats: Mapping[str, Seat]) -> dict[str, Any]:
    cast, action = feed.cast(scene := feed.scene()), turn.order.action
    hitch = rehearsed(action, scene, turn.awaited)
    roll = hitch if isinstance(hitch, MissingRoll) else None
    trouble = turn.trouble or (None if roll else hitch)
    awaited = None if trouble else turn.awaited
    return {
        "turn": turn,
        "who": cast.all(action.actors) or "The party",
        "trouble": trouble,
        "awaited": cast.name(awaited.who) if awaited else "",
        "need": roll.need if roll and awaited and (roll.die, roll.who) == (awaited.die, awaited.who) else "",
        "odds": "" if awaited else odds_shown(feed, turn, seats),
        "has_test": bool(roll) and "mods" in action.__struct_fields__,
        "lines": preview(turn.preview, cast) if turn.preview else [],
    }


def gm_regions(feed: Feed, turns: Turns, seats: Mapping[str, Seat]) -> dict[str, Region]:
    """What needs the GM's word comes ahead of what needs others' dice."""
    cast, disputes = feed.cast(feed.scene()), dict[int, list[str]]()
    for ruling, objection in feed.objections:
        disputes.setdefault(ruling.number, []).append(tell_correction(objection, ruling.number, cast))
    shown = [(each.id, for_the_gm(feed, each, seats)) for each in turns.pending.values() if not each.declined]
    rolls = [(id, each) for id, each in shown if each["awaited"]]
    return {
        "turns": pieces("turn.html", "shown", [(id, each) for id, each in shown if not each["awaited"]])
        + pieces("dispute.html", "dispute", [(each[0], each) for each in disputes.items()])
        + pieces("rolls.html", "rolls", [("rolls", [each for _, each in rolls])] * (len(rolls) > 1))
        + pieces("turn.html", "shown", rolls),
        "me": [],
    }
