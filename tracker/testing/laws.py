"""The four laws of the rope, checked from outside the rules: by the state before a ruling and after it."""

from collections.abc import Iterator

from tracker.campaign import Ruling
from tracker.model.events import PitchChanged
from tracker.model.judging import AnyScene, Scene
from tracker.model.movements import FallHeld
from tracker.model.rigging import AidFound, AidLost, GearCounted, PitonPulled, TieParted
from tracker.model.routes import HAIR
from tracker.model.state import AnyCharacter, AnyState
from tracker.rules.shared.drops import drop_off

# Those that say that gear has come or gone.
ACCOUNTED = (GearCounted, AidFound, AidLost, PitonPulled, TieParted, PitchChanged)


def hangs_from_nothing(state: AnyState, hanger: AnyCharacter) -> bool:
    route, hold = state.route_of(hanger), hanger.hold
    if route is None or state.stance(hanger) == "standing" or not (hanger.hanging or hold):
        return False
    if hold is None or (hold.piton and hanger.along not in [spot for spot, _, _ in route.pitons]):
        return True
    if hold.partner is None:
        return not (hold.piton or (hold.kind == "rope" and route.rope_at(hanger.along)))
    partner = state.characters[hold.partner]
    mutual = state.stance(partner) == "hanging" and partner.hold and partner.hold.partner == hanger.id
    return bool(
        mutual
        or partner.helpless
        or partner.id not in hanger.partners
        or state.spot_on(route, partner) is None
    )


def clings_senseless(state: AnyState, id: int) -> bool:
    return bool((each := state.characters.get(id)) and each.helpless and state.stance(each) == "climbing")


def held_from_below_the_landing(before: AnyScene, ruling: Ruling) -> bool:
    scene = Scene(before.ruleset, before.state.copy())
    for event in ruling.verdict.events:
        if isinstance(event, FallHeld) and event.held_by in ("piton", "partner"):
            route = scene.route(event.route)
            holder = event.end if event.aid else scene.state.spot_on(route, scene.character(event.by or 0))
            floor = min(drop_off(scene, route, spot).floor for spot in (event.start, event.start - 3 * HAIR))
            if holder is None or route.height(holder) <= floor:
                return True
        event.apply(scene.state)
    return False


def gear_in(state: AnyState) -> dict[str, float]:
    aids = [(route, aid) for route in state.routes.values() for aid in route.aids]
    elsewhere = {
        "pitons": sum(len(aid.pitons) for _, aid in aids),
        "rope": sum(route.pitch(aid.pitch).length for route, aid in aids if aid.kind == "rope")
        + sum(tie.length for tie in state.ties if tie.owner),
        "hooks": sum(aid.hook for _, aid in aids),
    }
    return {
        kind: round(elsewhere[kind] + sum(each.gear.get(kind, 0) for each in state.characters.values()), 3)
        for kind in state.counted
    }


def broken_laws(before: AnyScene, ruling: Ruling, after: AnyState) -> Iterator[str]:
    for id, each in after.characters.items():
        if hangs_from_nothing(after, each):
            yield f"{each.name} hangs from nothing"
        if clings_senseless(after, id) and not (clings_senseless(before.state, id) or ruling.action.spares):
            yield f"{each.name} is helpless, and climbing"
    if held_from_below_the_landing(before, ruling):
        yield "something no higher than the landing held a fall"
    if gear_in(before.state) != gear_in(after) and not any(
        isinstance(each, ACCOUNTED) for each in ruling.verdict.events
    ):
        yield f"gear came or went: {gear_in(before.state)} became {gear_in(after)}"
