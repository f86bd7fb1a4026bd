"""The state and rulings as plain data: what `--json` prints. Lengths are feet, and clocks seconds."""

from typing import TYPE_CHECKING, Any

from msgspec import to_builtins
from msgspec.structs import asdict

from tracker.campaign.outcome import Change, Outcome, Result
from tracker.campaign.persistence.codec import kind_of
from tracker.campaign.ruling import Ruling
from tracker.model.judging import AnyScene
from tracker.model.routes import Route
from tracker.model.state import AnyCharacter, AnyState
from tracker.model.units import plain
from tracker.rules.shared.gear import KINDS

if TYPE_CHECKING:
    from tracker.odds import Odds

Report = dict[str, Any]
VEILED: Report = {
    "fatigue": None,
    "fatigue_kinds": {},
    "hp": None,
    "injuries": [],
    "gear": dict.fromkeys(KINDS),
}


def held_by(state: AnyState, character: AnyCharacter) -> str | None:
    """A partner's name, or "piton" or "rope"."""
    if (hold := character.hold) is None or state.stance(character) == "standing":
        return None
    return state.names.get(hold.partner or 0, hold.kind) or None


def character_report(scene: AnyScene, character: AnyCharacter) -> Report:
    state = scene.state
    route = state.route_of(character)
    report = {
        "route": route.name if route else None,
        "along": plain(character.along),
        "height": plain(state.height(character)),
        "stance": state.stance(character),
        "clock": character.clock,
        "fatigue": character.total_fatigue,
        "fatigue_kinds": dict(sorted(character.fatigue.items())),
        "hp": scene.ruleset.hp(character),
        "conditions": scene.ruleset.conditions_of(character),
        "injuries": scene.ruleset.injuries(character),
        "held_by": held_by(state, character),
        "gear": {
            kind: plain(character.gear.get(kind, 0)) if kind in state.counted else None for kind in KINDS
        },
        "tied_to": [state.characters[id].name for id in character.partners],
        "npc": character.is_npc,
        "retired": character.retired,
        "health": scene.ruleset.health(character),
    }
    return report | VEILED if scene.veils(character) else report


def sheet_report(scene: AnyScene, character: AnyCharacter) -> Report:
    return {"name": character.name, **scene.ruleset.sheet(character.sheet)}


def pitch_report(scene: AnyScene, route: Route, number: int) -> Report:
    pitch, pitons, rope = route.pitch(number), route.aid("pitons", number), route.aid("rope", number)
    keys = asdict(pitch)
    return {
        **keys.pop("own"),
        **keys,
        "length": plain(pitch.length),
        "overhangs": pitch.overhang,
        "pitons": len(pitons.pitons) if pitons else 0,
        "piton_bonus": pitons.bonus if pitons else 0,
        "pitons_by": scene.character(pitons.by).name if pitons and pitons.by else None,
        "rope": rope is not None,
        "knotted": bool(rope and rope.knotted),
        "rope_by": scene.character(rope.by).name if rope and rope.by else None,
    }


def route_report(scene: AnyScene, route: Route) -> Report:
    return {
        "length": plain(route.length),
        "landing": route.landing,
        "pitches": [pitch_report(scene, route, number) for number in route.numbers],
    }


def state_report(scene: AnyScene) -> Report:
    state = scene.state
    return {
        "name": state.name,
        "ruleset": scene.ruleset.name,
        "clock": state.clock,
        "characters": {each.name: character_report(scene, each) for each in state.characters.values()},
        "routes": {each.name: route_report(scene, each) for each in state.listed_routes},
    }


def ruling_report(ruling: Ruling) -> Report:
    return {
        "ruling": ruling.number,
        "kind": kind_of(type(ruling.action)),
        "logged_at": ruling.logged_at,
        "standing": ruling.standing,
        "lapse": ruling.lapse,
        "secret": ruling.secret,
        "note": ruling.note,
        "action": to_builtins(ruling.action),
        "rolls": [asdict(roll) for roll in ruling.rolls],
        "working": [
            asdict(step) | {"terms": list(map(asdict, step.terms))} for step in ruling.verdict.working
        ],
        "settings": ruling.verdict.settings,
        "events": to_builtins(ruling.verdict.events),
    }


def change_report(change: Change) -> Report:
    return {
        "ruling": change.after.number,
        "before": ruling_report(change.before) if change.before else None,
        "after": ruling_report(change.after),
        "new_rolls": [asdict(roll) for roll in change.new_rolls],
    }


def outcome_report(outcome: Outcome) -> Report:
    return ruling_report(outcome.target.after) | {
        "correction": outcome.kind,
        "stored": outcome.stored,
        "alongside": [change.after.number for change in outcome.alongside],
        "changes": [change_report(change) for change in outcome.others],
        "state": state_report(outcome.after),
    }


def results_report(results: list[Result]) -> Report:
    """The last of them, and the numbers of all that were stored."""
    last = results[-1]
    report = outcome_report(last.outcome) if last.outcome else ruling_report(last.ruling)
    return report | {
        "rulings": [each.ruling.number for each in results if each.stored],
        "passed_over": list(last.passed),
    }


def odds_report(party: "list[Odds]", scene: AnyScene) -> Report:
    reports: dict[str, Report] = {
        scene.character(odds.climb.who).name: to_builtins(odds.chances)
        | {"alternatives": to_builtins(odds.alternatives), "falls": to_builtins(odds.falls)}
        for odds in party
    }
    leader = next(iter(reports))
    if len(party) == 1:
        return reports[leader]
    following = {scene.character(each.climb.who).name: each.following for each in party if each.following}
    leaves = [{"kind": aid.kind, "pitch": aid.pitch, "bonus": aid.bonus} for aid in party[0].leaves]
    plan = {"lead": party[0].climb.lead, "leaves": leaves, "followers": to_builtins(following)}
    return {"leader": leader, "party": reports, **plan}
