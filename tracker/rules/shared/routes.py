"""Describing routes and their pitches."""

import re
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import PitchChanged, RouteAdded
from tracker.model.game import Key
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.movements import Moved
from tracker.model.parsers import choice, yes_no
from tracker.model.references import RouteId
from tracker.model.routes import POOR, ROPES, SLICK, Pitch, Route
from tracker.model.scenery import RouteExtended
from tracker.model.units import FEET_IN, Feet
from tracker.model.wording import counted, quoted
from tracker.rules.shared.checks import existing_pitch
from tracker.rules.shared.fields import MOST_PITCHES, NamedRoute, pitch_span
from tracker.rules.shared.setup import Values, refuse_duplicate

SURFACES = ("rock", "bark", "stone", "brick", "wood", "glass", "steel", *ROPES, "ladder")

PITCH_KEYS = {
    "length": Key(parsers.length, "How long it is, along the surface."),
    "angle": Key(parsers.number(0, 180), "Degrees from level. Over 90 implies frequent overhangs.", 90),
    "holds": Key(choice("few", "plentiful", "none"), "few, plentiful or none.", "few"),
    "overhangs": Key(choice("none", "occasional", "frequent"), "none, occasional or frequent.", "none"),
    "surface": Key(choice(*SURFACES), f"{', '.join(SURFACES)}.", "rock"),
    "condition": Key(choice("dry", *POOR, *SLICK), f"dry, {', '.join(POOR + SLICK)}.", "dry"),
    "ledge": Key(yes_no, "It ends on a ledge.", False),
    "traverse": Key(yes_no, "It runs sideways and gains no height.", False),
    "drop": Key(parsers.length, "It is over a chasm this deep, where any fall from it ends."),
    "mod": Key(parsers.whole(-1000, 1000), "Your modifier to every climbing test on it.", 0),
}


def pitch_values(words: list[str], scene: AnyScene) -> Values:
    return parsers.key_values(words, scene.ruleset.pitch_keys, scene, "pitch key")


def read_pitch(text: str, scene: AnyScene) -> Pitch:
    """A length, then KEY=VALUE words."""
    words = re.sub(r"[,;](\s|$)", " ", re.sub(r"\s*=\s*", "=", text)).split()
    if len(words) > 1 and words[1].lower() in FEET_IN:
        words[:2] = [words[0] + words[1]]
    if words and "=" not in words[0]:
        words[0] = f"length={words[0]}"
    values = pitch_values(words, scene)
    if "length" not in values:
        raise BadInput("A pitch needs a length.", 'Start with it, as in --pitch "60ft holds=few".')
    return Pitch(0).having(values)


def read_pitches(texts: list[str], scene: AnyScene) -> tuple[Pitch, ...]:
    if len(texts) > MOST_PITCHES:
        raise BadInput(f"A route has at most {MOST_PITCHES} pitches.", "Make it two routes.")
    pitches = []
    for number, text in enumerate(texts, 1):
        try:
            pitches.append(read_pitch(text, scene))
        except TrackerError as error:
            error.within(f"Pitch {number}")
            raise
    return tuple(pitches)


def which_pitches(text: str, scene: AnyScene) -> int | str:
    if text.lower() == "all":
        return "all"
    low, high = pitch_span(text, scene)
    return low if low == high else f"{low}-{high}"


def carried(along: Feet, number: int, before: Route, after: Route) -> Feet:
    """Where someone is once that pitch's length has changed: those above it keep their place on the wall."""
    if along >= before.top(number):
        return after.snapped(along + after.length - before.length)
    return min(along, after.top(number))


Pitches = Annotated[
    tuple[Pitch, ...],
    Arg(
        "A length, then keys; once a pitch.",
        read_pitches,
        '"LENGTH KEY=VALUE"',
        many=True,
        option="pitch",
        keys=lambda game: game.pitch_keys,
    ),
]


class AddRoute(Action, frozen=True, kw_only=True, tag="add-route.1"):
    """Add a route: its pitches, from the foot up."""

    verb: ClassVar[str] = "route add"
    example: ClassVar[str] = 'Tower --pitch "40ft surface=stone ledge=yes" --pitch "25ft condition=wet"'
    sets_up: ClassVar[bool] = True

    name: Annotated[str, Arg("The route's name.", parsers.new_name, "NAME", positional=True)]
    pitches: Pitches
    landing: Annotated[
        str, Arg("What a fall ends on, where the game cares.", choice("hard", "soft"), "hard|soft")
    ] = "hard"

    def judge(self, table: AnyTable) -> None:
        refuse_duplicate(self.name, [route.name for route in table.state.listed_routes], "route")
        table.emit(RouteAdded(table.ruling, self.name, self.pitches, self.landing))

    def headline(self, cast: Cast) -> str:
        length = cast.length(sum(pitch.length for pitch in self.pitches))
        return f"New route: {self.name}, {length} in {counted(len(self.pitches), 'pitch', 'pitches')}"


class SetPitch(Action, frozen=True, kw_only=True, tag="set-pitch.1"):
    """Change a pitch of a route, or several, from this ruling on."""

    verb: ClassVar[str] = "route set"
    example: ClassVar[str] = "Crag 1 condition=wet"
    careful: ClassVar[bool] = True
    sets_up: ClassVar[bool] = True

    route: Annotated[RouteId, Arg("The route.", parsers.route, "NAME", positional=True)]
    pitch: Annotated[
        int | str | None,
        Arg("Which, if there are several: N, N-M or all.", which_pitches, "PITCH", positional=True),
    ] = None
    values: Annotated[
        Values,
        Arg(
            "The changes.",
            pitch_values,
            "KEY=VALUE",
            positional=True,
            many=True,
            keys=lambda game: game.pitch_keys,
        ),
    ]

    def declare(self, scene: AnyScene) -> Self:
        route = scene.route(self.route)
        if self.pitch is None and len(route.pitches) > 1:
            raise BadInput(
                f"Say which pitch of {route.name}.", f"tracker route set {quoted(route.name)} all KEY=VALUE"
            )
        return replace(self, pitch=self.pitch or 1)

    def judge(self, table: AnyTable) -> None:
        route = table.route(self.route)
        low, high = (1, len(route.pitches)) if self.pitch == "all" else pitch_span(str(self.pitch), table)
        for number in range(low, existing_pitch(route, high) + 1):
            self.change(table, number)

    def change(self, table: AnyTable, number: int) -> None:
        before, route = table.state.routes.copy(), table.route(self.route)
        if route.under and self.values.keys() & {"length", "drop", "traverse"}:
            over = quoted(table.route(route.under[0]).name)
            raise Refusal(
                f"{route.name} goes straight down, as far as its crossing's drop.",
                f"tracker route set {over} {route.under[1]} drop=LENGTH",
            )
        table.emit(PitchChanged(self.route, number, self.values))
        for climber in table.state.characters.values():
            if (
                climber.route
                and (was := before[climber.route]).ends != (now := table.route(climber.route)).ends
            ):
                along = carried(climber.along, 1 if was.under else number, was, now)
                if along != climber.along:
                    table.emit(Moved(climber.id, now.id, along, climber.hanging))

    def headline(self, cast: Cast) -> str:
        which = "every pitch" if self.pitch == "all" else f"pitch {self.pitch}"
        return f"{cast.name(self.route)}, {which}, changes: {cast.values(self.values)}"


class ExtendRoute(Action, frozen=True, kw_only=True, tag="extend-route.1"):
    """Add pitches to a route, from this ruling on. Everything keeps its spot, and the old end is a ledge."""

    verb: ClassVar[str] = "route extend"
    example: ClassVar[str] = "Crag --pitch 30ft"
    sets_up: ClassVar[bool] = True
    sited: ClassVar[bool] = False
    in_the_open: ClassVar[str] = "every later spot on the route would give it away"

    route: NamedRoute
    pitches: Pitches
    below: Annotated[bool, Arg("Under its foot, and not above its top. Give them from the new foot up.")] = (
        False
    )

    def judge(self, table: AnyTable) -> None:
        route = table.route(self.route)
        if route.under or len(route.pitches) + len(self.pitches) > MOST_PITCHES:
            cause = "A chasm is one pitch" if route.under else f"A route has at most {MOST_PITCHES} pitches"
            raise Refusal(f"{cause}.", "Add another: tracker route add NAME --pitch LENGTH")
        table.emit(RouteExtended(self.route, self.pitches, self.below))

    def headline(self, cast: Cast) -> str:
        length = cast.length(sum(pitch.length for pitch in self.pitches))
        return f"{cast.name(self.route)} goes on {'down' if self.below else 'up'}, for another {length}"
