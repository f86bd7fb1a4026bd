"""Arguments and options that several actions take."""

from typing import Annotated

from tracker.errors import BadInput
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.judging import AnyScene
from tracker.model.references import Actor, RouteId
from tracker.model.routes import AidKind
from tracker.model.working import Term

MOST_PITCHES = 100
MOST_MODS = 50
MOST_POINTS = 10_000

pitch_number = parsers.whole(1, MOST_PITCHES)
points = parsers.whole(0, MOST_POINTS)


def pitch_span(text: str, scene: AnyScene) -> tuple[int, int]:
    first, dash, last = text.replace("–", "-").partition("-")
    ends = pitch_number(first, scene), pitch_number(last if dash else first, scene)
    return min(ends), max(ends)


def modifiers(texts: list[str], scene: AnyScene) -> tuple[Term, ...]:
    if len(texts) > MOST_MODS:
        raise BadInput(f"A test takes at most {MOST_MODS} modifiers.", "Add some of them together.")
    return tuple(parsers.modifier(text, scene) for text in texts)


Who = Annotated[Actor, Arg("The character.", parsers.character, "WHO", positional=True)]
Several = Annotated[
    tuple[Actor, ...], Arg("The characters.", parsers.characters, "WHO", positional=True, many=True)
]
OnRoute = Annotated[
    RouteId | None,
    Arg("The route, if not the one that they are on.", parsers.route, "ROUTE", positional=True),
]
OnPitch = Annotated[int | None, Arg("The pitch, if not the one last climbed into.", pitch_number, "N")]
Knotted = Annotated[bool, Arg("The rope is knotted.")]
Mods = Annotated[
    tuple[Term, ...],
    Arg("A modifier to the main test; may be repeated.", modifiers, "N[:LABEL]", many=True, option="mod"),
]
FallDamage = Annotated[int | None, Arg("Your own figure for a fall's damage.", points, "N")]
NoFall = Annotated[bool, Arg("Even if it fells them, they stay on the face.")]
NamedRoute = Annotated[RouteId, Arg("The route.", parsers.route, "ROUTE", positional=True)]
WhichAid = Annotated[AidKind, Arg("Which.", parsers.choice("pitons", "rope"), "pitons|rope", positional=True)]
