"""Arguments and options that several actions take."""

import re
from typing import Annotated

from tracker.errors import BadInput
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.dice import Die
from tracker.model.judging import AnyScene, AnyTable
from tracker.model.references import Actor, Remark, RouteId
from tracker.model.routes import AidKind
from tracker.model.state import AnyCharacter
from tracker.model.working import Term, total_of

MOST_PITCHES = 100
MOST_MODS = 50
MOST_POINTS = 10_000

pitch_number = parsers.whole(1, MOST_PITCHES)
points = parsers.whole(0, MOST_POINTS)


FIGURE = Die("figure", count=0)
DICE = r"(\d{0,3})d([1-9]\d{0,2})([+-]\d{1,4})?"

Figure = int | str  # damage, or the dice for it


def figure(text: str, scene: AnyScene) -> Figure:
    match = re.fullmatch(DICE, text.strip().lower())
    return match[0] if match and int(match[1] or 1) else points(text, scene)


def rolled(table: AnyTable, who: AnyCharacter, damage: Figure) -> int:
    if not (match := isinstance(damage, str) and re.fullmatch(DICE, damage)):
        return int(damage)
    _, total = table.roll(
        Die(FIGURE.name, int(match[1] or 1), int(match[2])), who, int, f"the damage to {who.name}"
    )
    terms = [Term(total, f"Damage ({damage})"), Term(int(match[3] or 0), "")]
    table.show("gm", terms, total := max(total_of(terms), 0))
    return total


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
FallDamage = Annotated[Figure | None, Arg("Your own figure for a fall's damage, or dice.", figure, "N|NdM")]
Cause = Annotated[Remark, Arg("What did it.", parsers.prose, "TEXT")]
NoFall = Annotated[bool, Arg("Even if it fells them, they stay on the face.")]
NamedRoute = Annotated[RouteId, Arg("The route.", parsers.route, "ROUTE", positional=True)]
WhichAid = Annotated[AidKind, Arg("Which.", parsers.choice("pitons", "rope"), "pitons|rope", positional=True)]
