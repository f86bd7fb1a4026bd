"""What a page shows: regions, each of keyed pieces of HTML, so that only what changes is redrawn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.judging import AnyScene
from tracker.model.movements import FallHeld, Fell
from tracker.model.routes import Route
from tracker.model.state import AnyCharacter
from tracker.model.units import tell_duration
from tracker.recap.wall import colour_of, draw_wall, handle_of, pictured
from tracker.text.corrections import tell_correction
from tracker.text.explain import roll_rows
from tracker.text.status import aids_on, outlook, pack, position, shown_conditions
from tracker.text.story import headline, outcome, tell
from tracker.web.feed import LIVE_LENGTH, Feed, Frame
from tracker.web.pages import render

MOST_WALLS = 6
EMPTY_WALLS = 2
MARKS = {"amend": "amended", "insert": "inserted"}

Region = list[tuple[str, str]]


class Screen(Struct):
    title: str
    campaign: str
    clock: str
    regions: dict[str, Region]
    earlier: bool = False  # whether the session has entries before those of the log
    real_dice: bool = False  # the campaign's own choice
    trouble: str = ""
    run: str = ""  # another after a restart, which has dropped whatever was waiting
    # Of a session that is looked back on:
    session: int = 0
    sessions: int = 0
    count: int = 0


def changes(old: Screen | None, new: Screen) -> Screen:
    """With no HTML for a piece that the page already has."""
    had = {name: set(pieces) for name, pieces in old.regions.items()} if old else {}
    regions = {
        name: [(piece[0], "") if piece in had.get(name, ()) else piece for piece in pieces]
        for name, pieces in new.regions.items()
    }
    return replace(new, regions=regions)


def draw_entry(feed: Feed, frame: Frame) -> str:
    ruling, scene = frame.ruling, feed.scene(frame)
    cast, done = feed.cast(scene), feed.story.done_about(ruling)
    title, *lines = tell(replace(ruling, note=""), cast, scene)
    who = frame.state.characters.get(actors[0]) if len(actors := ruling.action.actors) == 1 else None
    marks = [mark for kind, mark in MARKS.items() if any(each.kind == kind for each in done)]
    marks += [ruling.standing] * (ruling.standing != "played")
    marks += ["hidden"] * bool(feed.beside and ruling.stands and ruling.number not in feed.beside.numbers)
    dispute, is_open = [], False
    for each in done:
        if each.kind == "contest" or (is_open and each.kind in ("uphold", "amend", "undo")):
            is_open, told = each.kind == "contest", tell_correction(each, ruling.number, cast)
            dispute.append(told.replace("upheld", "the ruling stood", 1) if each.kind == "uphold" else told)
    heading = headline(replace(ruling, secret=False), cast)
    return render(
        "entry.html",
        gm=feed.gm,
        ruling=ruling,
        key=frame.key,
        title=heading,
        ground=title.text.removeprefix(headline(ruling, cast)).removesuffix("[kept as played]").strip(" ()"),
        outcome=outcome(ruling, cast),
        lines=lines,
        alarming=any(event.alarming for event in ruling.verdict.events),
        colour=colour_of(who.id, frame.state) if who else None,
        dice=roll_rows(ruling, cast),
        marks=marks,
        dispute=dispute,
        is_open=is_open,
    )


def entries(feed: Feed, frames: Sequence[Frame]) -> Region:
    """The newest first."""
    for frame in frames:
        frame.html = frame.html or draw_entry(feed, frame)
    return [(frame.key, frame.html) for frame in reversed(frames)]


def card(scene: AnyScene, cast: Cast, character: AnyCharacter) -> dict[str, Any]:
    return {
        "id": handle_of(character.id, scene.state, cast),
        "name": character.name,
        "colour": colour_of(character.id, scene.state),
        "marks": ["NPC"] * character.is_npc + ["hidden"] * character.secret,
        "position": position(character, scene.state, cast),
        "vitals": scene.vitals(character),
        "conditions": shown_conditions(scene, character),
        "injuries": scene.tell_injuries(character),
        "tied": cast.all(character.partners),
        "pack": "" if scene.veils(character) else pack(character, cast),
    }


def falls_on(route: Route, scene: AnyScene, cast: Cast, frame: Frame | None) -> Iterator[str]:
    """Each token that has just fallen, and from where, for the page to show it."""
    for event in frame.ruling.verdict.events if frame else ():
        if (
            isinstance(event, Fell | FallHeld)
            and event.route == route.id
            and event.who in scene.state.characters
        ):
            state = scene.state.copy()
            state.place(state.characters[event.who], route.id, min(event.start, route.length))
            who = handle_of(event.who, state, cast)
            yield from (
                f"{who} {each.x} {each.y}"
                for each in draw_wall(route, state, cast).climbers
                if each.who == who
            )


def walls(scene: AnyScene, cast: Cast, frame: Frame | None) -> Region:
    state = scene.state
    crowds = Counter(pictured(state.routes[each.route], state).id for each in state.in_play if each.route)
    routes = [route for route in state.listed_routes if not route.under]
    drawn = sorted([each for each in routes if crowds[each.id]], key=lambda each: -crowds[each.id])[
        :MOST_WALLS
    ]
    drawn += [route for route in reversed(routes) if route not in drawn][: max(EMPTY_WALLS - len(drawn), 0)]
    return [
        (
            str(handle_of(route.id, state, cast)),
            render(
                "wall.html",
                name=route.name,
                wall=draw_wall(route, state, cast),
                aids=aids_on(route, cast) if route.aids else "",
                falls=",".join(falls_on(route, scene, cast, frame)),
            ),
        )
        for route in drawn
    ]


def pieces(template: str, name: str, items: Iterable[tuple[object, object]], **values: object) -> Region:
    return [(str(key), render(template, **{name: item}, **values)) for key, item in items]


def screen_of(feed: Feed, at: int | None = None) -> Screen:
    """Now, or after so many of the feed's frames."""
    frames = list(feed.frames)[: at and max(at, 1)]
    last = frames[-1] if frames else None
    scene = feed.scene(last if at is not None else None)
    cast, state = feed.cast(scene), scene.state
    log, drawn = entries(feed, frames[-LIVE_LENGTH:]), walls(scene, cast, last)
    shown = {key for key, _ in drawn}
    others = [
        (handle, each.name, aids_on(each, cast))
        for each in state.listed_routes
        if not each.under and str(handle := handle_of(each.id, state, cast)) not in shown
    ]
    cards = [card(scene, cast, each) for each in state.in_play]
    regions = {
        "outlook": pieces("line.html", "line", enumerate(outlook(scene, cast))),
        "cards": pieces("card.html", "card", [(each["id"], each) for each in cards], gm=feed.gm),
        "walls": drawn,
        "routes": [("", render("routes.html", others=others, gm=feed.gm, none=not drawn))],
        "newest": log[:1],
        "log": log,
    }
    titles = feed.session.heading, state.name or scene.ruleset.title
    earlier = feed.has_earlier or len(frames) > LIVE_LENGTH
    screen = Screen(*titles, tell_duration(state.clock), regions, earlier, scene.setting("dice") == "ask")
    if feed.wanted:
        screen.session, screen.sessions, screen.count = (
            feed.wanted,
            len(feed.story.sessions),
            len(feed.frames),
        )
    return screen
