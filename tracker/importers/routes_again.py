"""A route that the campaign has already: it is left alone, if the file says nothing new of it."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.campaign import Campaign
from tracker.errors import Refusal
from tracker.importers.known import standing
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.model.routes import Pitch, Route, Scalar
from tracker.model.wording import counted, folded, quoted
from tracker.rules.shared.routes import AddRoute

Values = dict[str, Scalar]


class KnownRoute(Struct):
    now: Route
    added: AddRoute


def routes_by_name(campaign: Campaign, scene: AnyScene, before: int | None) -> dict[str, KnownRoute]:
    """Under the name that each has, and the one that it was added with."""
    known = [
        KnownRoute(scene.state.routes[number], action)
        for number, action in standing(campaign, before, AddRoute)
        if isinstance(action, AddRoute) and number in scene.state.routes
    ]
    return {folded(each.added.name): each for each in known} | {folded(each.now.name): each for each in known}


def values_of(pitch: Pitch, scene: AnyScene) -> Values:
    """As they would be typed, so that 10 m is the 32.8ft that a hint gives. One that is unset is empty."""
    keys, cast = scene.ruleset.pitch_keys, cast_of(scene)
    values = {name: getattr(pitch, name, pitch.own.get(name, key.default)) for name, key in keys.items()}
    values["overhangs"] = pitch.overhang
    return {name: "" if value is None else cast.value(name, value) for name, value in values.items()}


def differences(read: AddRoute, known: KnownRoute, scene: AnyScene) -> Iterator[tuple[int, Values, bool]]:
    """For each pitch, what the file has and the route doesn't; and whether that is new, or play's doing."""
    now, added = known.now, dict(enumerate(known.added.pitches, known.now.below + 1))
    first = 1 if len(read.pitches) == len(now.pitches) else now.below + 1
    for number, pitch in zip(now.numbers[first - 1 :], read.pitches, strict=False):
        standing_pitch = now.pitch(number)
        said, has, had = (
            values_of(each, scene)
            for each in (pitch, standing_pitch, added.get(number, Pitch(standing_pitch.length)))
        )
        for is_new in True, False:
            values = {
                key: each for key, each in said.items() if has[key] != each and (had[key] != each) is is_new
            }
            if values:
                yield number, values, is_new


def left_alone(read: AddRoute, known: KnownRoute, scene: AnyScene) -> list[str]:
    """Remarks on it. A change would move whoever is on the route, so it is refused, with its command."""
    now, cast, found = known.now, cast_of(scene), list(differences(read, known, scene))
    name, taken = quoted(now.name), f"There is already a route called {now.name}"
    another = "If it is another route, give it another name in the file."
    if len(read.pitches) not in (len(now.pitches), len(known.added.pitches)):
        has = counted(len(now.pitches), "pitch", "pitches")
        longer = f" If it has grown: tracker route extend {name} --pitch LENGTH"
        raise Refusal(
            f"{taken}, of {has}, and the file has {len(read.pitches)}.",
            another + longer * (len(read.pitches) > len(now.pitches)),
        )
    amend = f"{another} To change this one: tracker amend {now.id}"
    if read.landing != now.landing:
        raise Refusal(f"{taken}, with a {now.landing} landing.", f"{amend} --landing {read.landing}")
    if news := [(number, values) for number, values, is_new in found if is_new]:
        number, values = news[0]
        raise Refusal(
            f"{taken}, and the file differs from it in pitch {', '.join(str(each) for each, _ in news)}.",
            f"{amend} --pitch ..."  # no key of a pitch can be unset
            if "" in values.values()
            else f"{another} To change this one: tracker route set {name} {number} {cast.values(values)}",
        )
    return [f"{read.name} is now called {now.name}."] * (folded(read.name) != folded(now.name)) + [
        f"Pitch {number} stays as you set it; the file still has {cast.values(values)}."
        for number, values, _ in found
    ]
