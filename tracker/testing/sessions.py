"""Random sessions for any game. They come from its actions' fields, so a new action is covered unasked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from tracker.campaign import Campaign, Request, Ruling
from tracker.campaign.input.choices import values_for
from tracker.errors import TrackerError
from tracker.model.arguments import Field, fields_of
from tracker.model.judging import Action, AnyScene, Ruleset

PARTY, NPC = ("Ada", "Bram", "Cat"), "Imp"
ROUTES = {
    "Crag": ["30ft holds=plentiful ledge=yes", "25ft", "20ft holds=plentiful"],
    "Gully": ["9m angle=45", "20ft traverse=yes drop=30ft", "20ft surface=rope", "40ft angle=25"],
}
# By the field's metavar, where the scene offers no values.
SAMPLES = {
    "N": ["1", "2", "3", "7"],
    "N|N-M": ["1", "2", "1-2"],
    "PITCH": ["1", "2", "all"],
    "LENGTH": ["10ft", "30ft", "9m"],
    "DURATION": ["10m", "1h", "8h", "6d"],
    "TEXT": ["a gust"],
    "TITLE": ["Onward"],
    "N[:LABEL]": ["2:chalk", "-1:wind", "40:luck"],
    "N|NdM": ["1", "3", "7", "20", "2d6"],
    "ledge|top|foot|LENGTH": ["ledge", "ledge", "top", "foot", "40ft"],
    "YYYY-MM-DD": ["2027-03-01"],
    '"LENGTH KEY=VALUE"': ["20ft", "15ft ledge=yes"],
    "foot|top|LENGTH": ["foot", "top", "top", "30ft", "45ft"],
}
CHANGES = {
    "log gear": ["pitons=6", "rope=120ft", "hooks=1"],
    "log give": ["pitons=2", "rope=30ft"],
    "route set": ["condition=wet", "length=35ft", "ledge=yes"],
    "rules set": ["rope_time=2m", "walk_angle=30"],
}
NOT_PLAYED = ("init", "character add", "route add")
WEIGHTS = {"log climb": 10, "log move": 4, "log rope": 3, "log pitons": 3, "log tie": 3, "log fall": 4}


def opening(ruleset: Ruleset[Any]) -> Iterator[tuple[str, Request]]:
    for name in PARTY:
        yield "character add", Request({"name": name, "sheet": ruleset.sheet_example.split()})
    for name, pitches in ROUTES.items():
        yield "route add", Request({"name": name, "pitches": pitches})
    yield "character add", Request({"name": NPC, "sheet": [*ruleset.sheet_example.split(), "npc=yes"]})


def value_of(field: Field, kind: type[Action], scene: AnyScene, chance: Random) -> object:
    if field.arg.read is None:
        return True
    offered: Sequence[str] = SAMPLES.get(field.arg.metavar) or values_for(field, scene, kind)
    if kind.verb.endswith("rename") and field.name == "name":
        offered = ["Dara", "Edda", "Scar"]
    if field.arg.metavar == "KEY=VALUE":
        offered = CHANGES.get(kind.verb) or scene.ruleset.sheet_example.split()
    if field.arg.many:
        return chance.sample(offered, min(chance.randint(1, 2), len(offered)))
    return chance.choice(offered or [""])


def any_request(scene: AnyScene, chance: Random) -> tuple[str, Request]:
    """Many are refused, as some of a GM's are."""
    verbs = [verb for verb in scene.ruleset.actions if verb not in NOT_PLAYED]
    (verb,) = chance.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
    kind = scene.ruleset.actions[verb]
    rival = chance.choice(kind.rivals) if kind.rivals else None
    fields = [
        field
        for field in fields_of(kind)
        if field.required
        or field.name == rival
        or (field.name not in kind.rivals and chance.random() < (0.5 if field.arg.positional else 0.15))
    ]
    return verb, Request({field.name: value_of(field, kind, scene, chance) for field in fields})


def attempt(campaign: Campaign, verb: str, request: Request) -> list[Ruling]:
    with suppress(TrackerError):
        return [result.ruling for result in campaign.submit(verb, request)]
    return []


def dice_of(ruling: Ruling) -> list[str]:
    """The words that give another ruling the same dice."""
    rolls: dict[str, list[str]] = {}
    for roll in ruling.rolls:
        if roll.used:
            rolls.setdefault(roll.name, []).append(str(roll.value))
    return [f"{name}={','.join(values)}" for name, values in rolls.items()]
