"""A correction's before and after, for the table to argue over."""

from collections import Counter
from itertools import takewhile

from tracker.campaign.outcome import Change, Outcome
from tracker.campaign.ruling import Ruling
from tracker.model.cast import Cast
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.model.units import tell_duration
from tracker.model.wording import counted, listed
from tracker.rules.shared.weather import tell_weather
from tracker.text.lines import INDENT, Line, Tone
from tracker.text.sketch import describe_aid, describe_pitch
from tracker.text.status import pack, position
from tracker.text.story import PAST, headline, one_line, outcome, outcomes, tell, unneeded
from tracker.text.working import tell_step

MOST_SHOWN = 8
MOST_STEPS = 2
WIDTH = 100

VERBS = {"undo": "Undoing", "redo": "Redoing", "amend": "Amending", "insert": "Inserting", "record": "If so:"}
PLURALS = {
    "comes back": "come back",
    "lapses": "lapse",
    "is kept as played": "are kept as played",
    "ends the same": "end the same",
    "ends differently": "end differently",
}


def result(ruling: Ruling, cast: Cast) -> str:
    return outcome(ruling, cast) or "nothing"


def becomes(was: str, now: str, tone: Tone = "plain", lead: str = "") -> list[Line]:
    """On one line if it fits, and otherwise one above the other."""
    if len(text := f"{INDENT}{lead}{was} becomes {now}") <= WIDTH:
        return [Line(text, tone)]
    return [Line(f"{INDENT}{lead}was: {was}", tone), Line(f"{INDENT}{' ' * len(lead)}now: {now}", tone)]


def results_changed(before: Ruling, after: Ruling, cast: Cast) -> list[Line]:
    """Leaves out those for whom it ends the same."""
    old, new = outcomes(before, cast), outcomes(after, cast)
    was, now = (
        "; ".join(text for text in one if text not in other) for one, other in ((old, new), (new, old))
    )
    return becomes(was or "nothing", now or "nothing", "alarm")


def steps_changed(before: Ruling, after: Ruling, cast: Cast) -> list[Line]:
    """The first lines of arithmetic that differ, which is where the two stories part."""
    old, new = (
        [(step.rule, tell_step(step, cast)) for step in each.verdict.working if not step.detail]
        for each in (before, after)
    )
    # One that both have may have moved, as when someone else no longer rolls.
    unshared = zip(
        [each for each in old if each not in new], [each for each in new if each not in old], strict=False
    )
    differing = [(was[1], now[1]) for was, now in takewhile(lambda pair: pair[0][0] == pair[1][0], unshared)]
    return [line for was, now in differing[:MOST_STEPS] for line in becomes(was, now, "faint")]


def fate(change: Change, cast: Cast) -> str:
    before, after = change.before or change.after, change.after
    if before.stands != after.stands:
        return "comes back" if after.stands else "lapses"
    if after.standing == "kept" and before.verdict == after.verdict:
        return "is kept as played"
    return "ends the same" if result(before, cast) == result(after, cast) else "ends differently"


def tell_change(change: Change, cast: Cast) -> list[Line]:
    before, after, how = change.before or change.after, change.after, fate(change, cast)
    lines = [Line(headline(after, cast), "heading")]
    if how == "ends differently":
        lines += results_changed(before, after, cast)
    elif how == "lapses":
        lines.append(Line(f"{INDENT}lapses: {after.lapse}", "alarm"))
    else:
        lines.append(Line(f"{INDENT}{how}: {result(after, cast)}"))
    lines += steps_changed(before, after, cast)
    if rolls := [
        f"{each.name} {each.value} ({'typed' if each.typed else 'rolled for you'})"
        for each in change.new_rolls
    ]:
        lines.append(Line(f"{INDENT}new dice: {', '.join(rolls)}"))
    return lines


def features(scene: AnyScene) -> dict[int, dict[str, str]]:
    """Each character and route, in the words that `status` uses."""
    ruleset, state, cast = scene.ruleset, scene.state, cast_of(scene)
    told = {
        id: {
            "name": each.name,
            **{key: cast.values({key: value}) for key, value in each.sheet.items()},
            "position": position(each, state, cast),
            "vitals": ruleset.vitals(each),
            "injuries": "; ".join(ruleset.tell_injuries(each)) or "unhurt",
            "conditions": ", ".join(ruleset.conditions_of(each)) or "no condition",
            "partners": f"tied to {cast.all(each.partners)}" if each.partners else "untied",
            "pack": f"carries {pack(each, cast) or 'nothing'}",
            "retired": "retired" if each.retired else "in play",
        }
        for id, each in state.characters.items()
    }
    weather = "; ".join(tell_weather(each, cast) for each in state.weather) or "clear"
    told[0] = {
        "name": "Campaign",
        "clock": f"clock {tell_duration(state.clock)}",
        "weather": f"weather {weather}",
    }
    for id, route in ((route.id, route) for route in state.listed_routes):
        told[id] = {"name": route.name, "landing": f"{route.landing} landing"}
        for number in route.numbers:
            told[id][f"pitch {number}"] = f"pitch {number}: {describe_pitch(route.pitch(number), cast)}"
        told[id] |= {
            f"{aid.kind} {aid.pitch}": f"{describe_aid(aid, cast)} on pitch {aid.pitch}" for aid in route.aids
        }
    return told


def net_change(correction: Outcome) -> list[Line]:
    old, new = features(correction.before), features(correction.after)
    rows = []
    for id in dict.fromkeys([*old, *new]):
        if id not in old or id not in new:
            rows.append(Line(f"{INDENT}{(new | old)[id]['name']} is {'added' if id in new else 'gone'}"))
            continue
        name = new[id]["name"]
        for key in old[id] | new[id]:
            was, now = old[id].get(key), new[id].get(key)
            if was and now and was != now:
                rows += becomes(was, now, lead=f"{name}: ")
            elif was != now:
                rows.append(Line(f"{INDENT}{name} {'loses' if was else 'gains'} {was or now}"))
    return rows


def tell_target(correction: Outcome, cast: Cast) -> list[Line]:
    before, after = correction.target.before, correction.target.after
    verb = (PAST if correction.stored else VERBS)[correction.kind]
    if before and correction.kind == "undo":
        return [Line(f"{verb} {one_line(before, cast).text}", "heading")]
    title, *rest = tell(after, cast) if after.stands else [one_line(after, cast)]
    if before and (
        rolled := [f"{each.name} {each.value}" for each in correction.target.new_rolls if not each.typed]
    ):
        rest.append(Line(f"{INDENT}New dice, rolled for you: {', '.join(rolled)}", "faint"))
    if before and before.stands and result(before, cast) != result(after, cast):
        rest.append(Line(f"{INDENT}It was: {result(before, cast)}", "faint"))
    return [Line(f"{verb} {title.text}", "heading"), *rest, *unneeded(after, before.rolls if before else ())]


def preview(correction: Outcome, cast: Cast, everything: bool = False) -> list[Line]:
    """`cast` is the campaign's, and lacks any name that the correction brings."""
    cast.names |= cast_of(correction.after).names
    others = correction.others
    lines = tell_target(correction, cast)
    for change in correction.alongside[: None if everything else MOST_SHOWN]:
        shown_as = change.before if change.before and correction.kind == "undo" else change.after
        lines.append(Line(f"and {one_line(shown_as, cast).text}", "heading"))
    if not everything and (more := len(correction.alongside) - MOST_SHOWN) > 0:
        lines.append(Line(f"and {more} more", "heading"))
    if doomed := not correction.stored and correction.doomed:
        lines += [Line(), Line(f"{listed(doomed)} would die meanwhile. Does anyone help first?", "alarm")]
    if not others:
        return lines
    lines += [
        Line(),
        Line(f"That {'reached' if correction.stored else 'reaches'} {counted(len(others), 'later ruling')}:"),
    ]
    shown = others
    if len(others) > MOST_SHOWN and not everything:
        # Those that end the same are the least worth the table's time.
        chosen = sorted(others, key=lambda change: fate(change, cast) == "ends the same")[:MOST_SHOWN]
        numbers = {change.after.number for change in chosen}
        shown = [change for change in others if change.after.number in numbers]
    for change in shown:
        lines += tell_change(change, cast)
    if shown is not others:
        rest = Counter(fate(change, cast) for change in others if change.after.number not in numbers)
        tally = listed([f"{count} that {PLURALS[how] if count > 1 else how}" for how, count in rest.items()])
        lines.append(Line(f"And {tally}. Add --all to see every one.", "faint"))
    return [
        *lines,
        Line(),
        Line("Net change", "heading"),
        *(net_change(correction) or [Line(f"{INDENT}None.")]),
    ]
