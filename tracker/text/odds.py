"""The odds, as tables."""

from tracker.model.cast import Cast
from tracker.model.units import tell_duration
from tracker.model.wording import listed
from tracker.odds import Odds
from tracker.odds.ascent import Chances
from tracker.odds.falling import Falling
from tracker.text.lines import Line, columns


def percent(chance: float | None) -> str:
    """Only a certainty is shown as one."""
    if chance is None:
        return "?"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def figures(chances: Chances) -> list[str]:
    route = chances.route
    seconds = round(route.seconds) if route.seconds < 600 else round(route.seconds / 60) * 60
    shares = (
        chances.next.advance,
        chances.next.fall,
        chances.next.hurt,
        route.top,
        route.fall,
        route.hurt,
        route.stuck,
    )
    return [*map(percent, shares), tell_duration(seconds), f"{route.fatigue:.1f}".removesuffix(".0")]


def grid(rows: dict[str, Chances], goal: str) -> list[list[str]]:
    """The first row is the heading."""
    heading = ["", "headway", "fall", "hurt", goal, "fall", "hurt", "stuck", "time", "fatigue"]
    tiring = any(chances.route.fatigue for chances in rows.values())
    table = [heading, *[[name, *figures(chances)] for name, chances in rows.items()]]
    return table if tiring else [row[:-1] for row in table]


def grid_lines(rows: dict[str, Chances], goal: str) -> list[Line]:
    heading, *body = columns(grid(rows, goal))
    spans = " " * heading.index("headway") + "Next try"
    spans = spans.ljust(heading.index(goal)) + "All the way, with no rest"
    stopped: dict[str, list[str]] = {}
    for name, chances in rows.items():
        stopped.setdefault(chances.obstacle, []).append(name)
    obstacles = [
        why
        if len(names) == len(rows) or why.startswith(names[0])
        else f"{why.removesuffix('.')} ({listed(names)})."
        for why, names in stopped.items()
        if why
    ]
    return [
        Line(spans, "faint"),
        Line(heading, "heading"),
        *map(Line, body),
        *[Line(each, "alarm") for each in obstacles],
    ]


def tell_fall(fall: Falling, cast: Cast) -> str:
    if not fall.distance:
        return f"A fall from {fall.where} loses no height."
    outcomes = [f"{name} {percent(chance)}" for name, chance in fall.outcomes.items()]
    outcomes += [f"{fall.damage:.1f} damage on average"] if fall.damage else []
    distance = "With a rope" if fall.roped else f"A fall from {fall.where} is {cast.length(fall.distance)}"
    return f"{distance}: {', '.join(outcomes)}." if outcomes else f"{distance}."


def rows_of(party: list[Odds], cast: Cast) -> dict[str, Chances]:
    if len(party) > 1:
        return {cast.name(odds.climb.who) + ", with --lead" * odds.climb.lead: odds.chances for odds in party}
    return {"as things are": party[0].chances, **party[0].alternatives}


def goal_of(odds: Odds) -> str:
    climb = odds.climb
    return "there" if climb.until not in (None, "top", "foot") else "foot" if climb.down else "top"


def followers(party: list[Odds], cast: Cast) -> dict[str, Chances]:
    return {cast.name(odds.climb.who): odds.following for odds in party if odds.following}


def tell_leader(best: Odds, cast: Cast) -> str:
    return (
        f"{cast.name(best.climb.who)} should lead."
        if best.chances.route.top
        else "Nobody can make it as things are."
    )


def tell_leaving(leader: Odds, cast: Cast) -> str:
    parts = []
    for kind in "rope", "pitons":
        if numbers := [str(aid.pitch) for aid in leader.leaves if aid.kind == kind]:
            parts.append(f"{kind} on {'pitches' if numbers[1:] else 'pitch'} {listed(numbers)}")
    return f"Once {cast.name(leader.climb.who)} has left {', and '.join(parts)}"


def tell_odds(party: list[Odds], cast: Cast) -> list[Line]:
    if len(party) > 1:
        return tell_party(party, cast)
    odds = party[0]
    falls = [Line(tell_fall(fall, cast)) for fall in odds.falls]
    return [
        Line(f"If {odds.climb.headline(cast)}", "heading"),
        *grid_lines(rows_of(party, cast), goal_of(odds)),
        Line(),
        *falls,
    ]


def tell_party(party: list[Odds], cast: Cast) -> list[Line]:
    best = party[0]
    rows = followers(party, cast)
    routes = cast.all(dict.fromkeys(odds.climb.route or 0 for odds in party))
    return [
        Line(f"The party on {routes}", "heading"),
        *grid_lines(rows_of(party, cast), goal_of(best)),
        Line(),
        Line(tell_leader(best, cast), "outcome"),
        *(
            [Line(), Line(tell_leaving(best, cast), "heading"), *grid_lines(rows, goal_of(best))]
            if rows
            else []
        ),
    ]
