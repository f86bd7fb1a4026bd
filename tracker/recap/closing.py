"""How a session leaves things: in a few sentences, and in full."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.model.routes import Route
from tracker.model.state import AnyCharacter
from tracker.model.wording import listed
from tracker.recap.mishaps import words_for
from tracker.recap.model import Member
from tracker.recap.prose import Clause, roll_call, said, so_many, subject
from tracker.recap.stage import AWAY, Stage
from tracker.text.sketch import describe_aid
from tracker.text.status import position


def whereabouts(who: AnyCharacter, stage: Stage, place: int) -> tuple[int, str, str]:
    """Their place, their spot, and the word between that and the place's name.

    Once the story has gone to town, nobody is left standing at the end of a route.
    """
    site = stage.site(who.route)
    if site is None or (place == AWAY and not site.is_within(who.along)):
        return AWAY, "", ""
    spot, how = site.spot(who.along), "hanging " * (stage.state.stance(who) == "hanging")
    where = f"{how}{'on' if spot.startswith(('the ledge', 'the near', 'the far')) else 'at'} {spot}"
    return site.place, where, "under" if site.is_chasm else "on" if site.is_within(who.along) else "of"


def health(who: AnyCharacter, stage: Stage) -> list[str]:
    game = stage.game
    lesser = ["stunned", "incapacitated"][: 1 + (who.helpless == "unconscious")] if who.helpless else []
    felt = (
        sorted(who.conditions, key=lambda each: each != who.helpless)
        if who.helpless
        else game.conditions_of(who)
    )
    conditions = [words_for(each, stage).lasts for each in felt if each not in lesser]
    if stage.scene.veils(who):
        harm = [f"is {look}" for look in [game.health(who)] if look not in ("unhurt", "down")]
    else:
        harm = game.describe(who)
    return sorted(filter(None, conditions + harm), key=lambda each: not each.startswith("is "))


def about(ids: list[int], deeds: Sequence[str], stage: Stage, bereaved: bool) -> Clause:
    """Beside the news of a death, "all but Bram" would seem to take in the dead."""
    words = stage.collective(ids)
    words *= not (bereaved and words.startswith("all but"))
    return Clause(list(map(stage.cast.name, ids)), list(deeds), AWAY, collective=words)


def positions(
    living: list[AnyCharacter], stage: Stage, place: int, several: bool, bereaved: bool
) -> Iterator[tuple[Clause, list[str]]]:
    """A sentence for each place: a clause for the most people, and a few words for each of the rest."""
    places: dict[int, dict[tuple[str, str], list[int]]] = {}
    for who in living:
        at, where, of = whereabouts(who, stage, place)
        places.setdefault(at, {}).setdefault((where, of), []).append(who.id)
    places.pop(AWAY, None)
    for at, spots in places.items():
        ((where, of), ids), *others = sorted(spots.items(), key=lambda pair: -len(pair[1]))
        where += f" {of} {stage.cast.name(at)}" * (several or at != place)
        main = about(ids, [f"is {where}"], stage, bereaved)
        rest = [f"{roll_call(list(map(stage.cast.name, ids)))} {where}" for (where, _), ids in others]
        rest[-1:] = [f"and {each}" for each in rest[-1:]]
        yield main, rest


def now(stage: Stage, place: int, several: bool, people: list[AnyCharacter]) -> str:
    """Where those people are, and then how."""
    states: dict[tuple[str, ...], list[int]] = {}
    for who in sorted(people, key=lambda each: (each.id not in stage.dead, not each.helpless)):
        if who.id in stage.dead:
            at, where, of = whereabouts(who, stage, place)
            where += f" {of} {stage.cast.name(at)}" * (several or at != place)
            state = [f"lies dead {where}" if at else "is dead"]
        else:
            state = health(who, stage)
        states.setdefault(tuple(state), []).append(who.id)
    living = [each for each in people if each.id not in stage.dead]
    bereaved = any(each.id in stage.dead and not each.is_npc for each in people)
    told = list(positions(living, stage, place, several, bereaved))
    for clause in [about(ids, state, stage, bereaved) for state, ids in states.items() if state]:
        if told and told[-1][0].names == clause.names and not told[-1][1]:
            told[-1][1].append(f"and {said(clause)}")
        else:
            told.append((clause, []))
    return " ".join(
        ("; " if any("," in each for each in rest) else ", ").join([f"{subject(main)} {said(main)}", *rest])
        + "."
        for main, rest in told
    )


def left_on(route: Route, stage: Stage) -> str:
    """With what is in its chasms. One rope may run over several pitches."""
    routes = [route, *[stage.state.routes[route.chasm_id(n)] for n in route.numbers if route.pitch(n).drop]]
    aids = [aid for each in routes for aid in each.aids]
    ropes = Counter({aid.id[0]: aid.knotted for aid in aids if aid.kind == "rope"}.values())
    counts = {
        "a piton": sum(len(aid.pitons) for aid in aids),
        "a rope": ropes[False],
        "a knotted rope": ropes[True],
    }
    counts["a grappling hook"] = sum(aid.hook for aid in aids)
    return listed([so_many(count, what) for what, count in counts.items() if count])


def members(stage: Stage) -> Iterator[Member]:
    scene = stage.scene
    for each in stage.state.in_play:
        conditions = ["dead"] if each.id in stage.dead else stage.game.conditions_of(each)
        ailments = [*conditions, *scene.tell_injuries(each)]
        yield Member(each.name, position(each, stage.state, stage.cast), scene.vitals(each), ailments)


def aids(stage: Stage) -> dict[str, list[str]]:
    return {
        route.name: [
            f"pitch {number}: {listed([describe_aid(aid, stage.cast) for aid in aids])}"
            for number, aids in groupby(sorted(route.aids, key=lambda aid: aid.pitch), lambda aid: aid.pitch)
        ]
        for route in stage.state.routes.values()
        if route.aids
    }
