"""A route drawn in text, top first, with its ledges, aids and climbers."""

from msgspec.structs import asdict

from tracker.model.cast import Cast
from tracker.model.routes import Aid, Pitch, Route
from tracker.model.state import AnyCharacter, AnyState
from tracker.model.units import Feet
from tracker.model.wording import counted
from tracker.text.lines import Line

SPAN = 36  # the columns of a crossing


def describe_pitch(pitch: Pitch, cast: Cast) -> str:
    """Its length, and whatever isn't the default, as it would be typed."""
    usual = asdict(Pitch(pitch.length))
    keys = {key: value for key, value in asdict(pitch).items() if key != "own" and value != usual[key]}
    return f"{cast.length(pitch.length)} {cast.values(keys | pitch.own)}".strip()


def describe_aid(aid: Aid, cast: Cast) -> str:
    old, whose = ("", f"{cast.name(aid.by)}'s ") if aid.by else ("old ", "")
    what = f"{old}{'knotted ' if aid.knotted else ''}rope{' on a hook' if aid.hook else ''}"
    if aid.kind == "pitons":
        what = counted(len(aid.pitons), f"{old}piton") + (f" at +{aid.bonus}" if aid.bonus else "")
    return f"{whose}{what}{cast.cite(aid.id[:1])}"


def suspension(character: AnyCharacter, state: AnyState, cast: Cast) -> str:
    """What has their weight, to follow where they are."""
    hold, stance = character.hold, state.stance(character)
    if not (hold and hold.kind) or stance == "standing":
        return ""
    if hold.partner:
        return f", held by {cast.name(hold.partner)}"
    return ", on the rope" if stance == "climbing" else f", held by {'a piton' if hold.piton else 'the rope'}"


def wall(route: Route, number: int) -> str:
    """Three characters: the face, its pitons and its rope."""
    pitch = route.pitch(number)
    face = "~" if pitch.traverse else "╎" if pitch.is_rope else "/" if pitch.angle < 60 else "┃"
    if pitch.surface == "ladder" or pitch.angle > 90:
        face = "╫" if pitch.surface == "ladder" else "\\"
    return face + ("•" if route.aid("pitons", number) else " ") + ("┆" if route.aid("rope", number) else " ")


def crossing(route: Route, climbers: dict[Feet, list[str]], cast: Cast) -> list[Line]:
    """A route that only goes sideways, drawn from the side."""
    marks = ["┄" if route.rope_at(route.length * (nth + 0.5) / SPAN) else " " for nth in range(SPAN)]
    for along, mark in [*[(spot, "•") for spot, _, _ in route.pitons], *[(spot, "▼") for spot in climbers]]:
        if 0 < along < route.length:
            marks[int(along / route.length * SPAN)] = mark
    depth = max(pitch.drop or 0 for pitch in route.pitches)
    gap = f"{cast.length(route.length)} across" + (f", {cast.length(depth)} deep" if depth else "")
    rows = [f"near side ━━┓{''.join(marks)}┏━━ far side", f"{'':12}┃{gap:^{SPAN}}┃"]
    for number in route.numbers:
        aids = [describe_aid(aid, cast) for aid in route.aids if aid.pitch == number]
        rows.append(" · ".join([f"pitch {number}: {describe_pitch(route.pitch(number), cast)}", *aids]))
    ends = {0: route.end(False), route.length: route.end(True)}
    who = [
        Line(f"  {ends.get(along) or cast.length(along)} ◀ {', '.join(climbers[along])}", "outcome")
        for along in sorted(climbers)
    ]
    return [Line(route.name, "heading"), *[Line(f"  {row}") for row in rows], *who]


def sketch(route: Route, state: AnyState, cast: Cast) -> list[Line]:
    climbers: dict[Feet, list[str]] = {}
    for each in state.characters.values():
        if each.route == route.id:
            hanging = " (hanging)" if state.stance(each) == "hanging" else ""
            hanging = f" ({held[2:]})" if (held := suspension(each, state, cast)) else hanging
            climbers.setdefault(min(route.snapped(each.along), route.length), []).append(each.name + hanging)
    if route.is_crossing:
        return crossing(route, climbers, cast)

    def spot(along: Feet, drawing: str, label: str = "") -> tuple[str, str, str]:
        here = f"◀ {', '.join(climbers[along])}" if along in climbers else ""
        return cast.length(along), drawing, f"{label} {here}".strip()

    rows = [spot(route.length, "━━┓  ", route.end(True))]
    for number in reversed(route.numbers):
        foot, top, face = route.foot(number), route.top(number), f"  {wall(route, number)}"
        rows.append(("", face, f"pitch {number}: {describe_pitch(route.pitch(number), cast)}"))
        if aids := [aid for aid in route.aids if aid.pitch == number]:
            rows.append(("", face, " · ".join(describe_aid(aid, cast) for aid in aids)))
        rows += [spot(along, face) for along in sorted(climbers, reverse=True) if foot < along < top]
        if number > 1:
            rows.append(
                spot(foot, "  ┣━━", "ledge") if route.pitch(number - 1).ledge else spot(foot, "  ╂  ")
            )
    rows.append(spot(0.0, "  ┗━━", route.end(False)))
    width = max(len(mark) for mark, _, _ in rows)
    title = f"{route.name}{', soft landing' if route.landing == 'soft' else ''}"
    lines = [f"  {mark:>{width}} {drawing} {label}".rstrip() for mark, drawing, label in rows]
    return [Line(title, "heading"), *[Line(text, "outcome" if "◀" in text else "plain") for text in lines]]
