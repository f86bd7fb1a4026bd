"""The climbers on a wall: each at their true height, beside and never over the others."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from tracker.model.cast import Cast
from tracker.model.state import AnyCharacter, AnyState
from tracker.recap.profile import Point, Profile
from tracker.text.status import position

COLOURS = 8
RADIUS = 10
APART = 2 * RADIUS + 2
LEFTWARD, RIGHTWARD = -1, 1


class Token(Struct):
    who: int
    name: str
    text: str
    title: str
    colour: int
    plight: str  # dead, unconscious, incapacitated or nothing
    x: float
    y: float  # of its centre: it stands on its height
    anchor: Point  # its spot on the rock


class Cord(Struct):
    """A line from a token: a slack `tie`, the taut `hold` that has its weight, or a `pointer` to its spot."""

    kind: str
    who: int
    to: int | None
    path: str


def colour_of(id: int, state: AnyState) -> int:
    """NPCs take theirs from the other end, so that a crowd of them leaves the party a colour each."""
    is_npc = state.characters[id].is_npc
    nth = [each.id for each in state.characters.values() if each.is_npc == is_npc].index(id)
    return (-1 - nth if is_npc else nth) % COLOURS


def handle_of(id: int, state: AnyState, cast: Cast) -> int:
    """What a page calls a character or a route. An id is a ruling's number, which the players mustn't see."""
    return (
        id if cast.numbered else list(state.characters if id in state.characters else state.routes).index(id)
    )


def abbreviations(name: str) -> Iterator[str]:
    """The most natural first."""
    words = name.removeprefix("The ").split()
    letters = [each for each in "".join(words) if each.isalnum()] or list(words[0])
    first, last = letters[0].upper(), words[-1]
    if len(words) > 1 and last[0].isalnum():
        yield first + (last[-2:] if last.isdecimal() else last[0].upper())
    yield first + "".join(letters[1:2])
    yield from (first + each for each in sorted(letters[2:], key=lambda each: each in "aeiou"))
    yield from (f"{first}{nth}" for nth in count(2))


def labels_of(state: AnyState) -> dict[int, str]:
    """Whoever joined first has first choice, so a newcomer changes nobody's."""
    labels, taken = {}, set[str]()
    for id, each in state.characters.items():
        labels[id] = next(label for label in abbreviations(each.name) if label.casefold() not in taken)
        taken.add(labels[id].casefold())
    return labels


def perch(profile: Profile, state: AnyState, who: AnyCharacter) -> tuple[Point, int]:
    """Their spot on the rock, and the way that there is room from there."""
    route, own = profile.route, state.routes[who.route or 0]
    if own.under:
        rope, partner = own.aid("rope", 1), state.characters.get((who.hold and who.hold.partner) or 0)
        beyond = partner and partner.route == route.id and partner.along > route.foot(own.under[1])
        far = bool(who.along and (beyond or (rope and rope.far)))
        return profile.gaps[own.under[1]].on(who.along / own.length, far), LEFTWARD if far else RIGHTWARD
    if not (number := route.pitch_below(who.along)):
        return gap.on(1, False) if (gap := profile.gaps.get(1)) else profile.on(1, 0), LEFTWARD
    spot = profile.on(number, who.along - route.foot(number))
    if route.snapped(who.along) < route.top(number) or not route.is_footing(who.along):
        return spot, LEFTWARD
    if number + 1 in profile.gaps:  # or they would seem to be out over it
        return profile.gaps[number + 1].on(1, False), LEFTWARD
    return spot, RIGHTWARD


def room(placed: list[Token], x: float, y: float, way: int) -> float:
    """The first x from there, going that way, that is clear of the others."""
    for other in sorted((each for each in placed if abs(each.y - y) < APART), key=lambda each: way * each.x):
        if abs(other.x - x) < APART:
            x = other.x + way * APART
    return x


def place_tokens(profile: Profile, state: AnyState, cast: Cast) -> dict[int, Token]:
    """Those on the face choose first, so that they stay next to it."""
    here = {profile.route.id, *map(profile.route.chasm_id, profile.gaps)}
    climbers = [each for each in state.in_play if each.route in here]
    labels, tokens = labels_of(state) if climbers else {}, dict[int, Token]()
    for each in sorted(climbers, key=lambda each: state.stance(each) == "standing"):
        (x, y), way = perch(profile, state, each)
        route = state.routes[each.route or 0]
        astride = 0 < each.along < route.length and route.pitch(route.pitch_below(each.along) or 1).traverse
        start = x if astride and state.stance(each) != "standing" else x + way * (RADIUS + 6)
        how = f", {each.helpless}" if each.helpless else ""
        tied = f", tied to {cast.all(each.partners)}" if each.partners else ""
        tokens[each.id] = Token(
            handle_of(each.id, state, cast),
            each.name,
            labels[each.id],
            f"{each.name}: {position(each, state, cast)}{how}{tied}",
            colour_of(each.id, state),
            each.helpless or "",
            room(list(tokens.values()), round(start), y - RADIUS, way),
            round(y - RADIUS, 1),
            (x, y),
        )
    return {each.id: tokens[each.id] for each in climbers}


def through(*path: Point) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in path)


def slack(one: Token, other: Token) -> str:
    """It sags between neighbours, and bows out from the rock between those above and below."""
    x, y = (one.x + other.x) / 2, (one.y + other.y) / 2
    x, y = (x, y + 34) if abs(one.y - other.y) < APART else (min(one.x, other.x) - 22, y)
    return f"{through((one.x, one.y))}Q{x:.1f} {y:.1f} {other.x:.1f} {other.y:.1f}"


def cords(tokens: dict[int, Token], state: AnyState) -> Iterator[Cord]:
    """Those on one rope are joined in a chain, each to the nearest partner who comes before them."""
    earlier: list[int] = []
    for id, token in sorted(tokens.items(), key=lambda pair: (pair[1].y, pair[1].x)):
        who, at = state.characters[id], (token.x, token.y)
        stance, hold = state.stance(who), who.hold
        if stance != "standing" and hold and (holder := tokens.get(hold.partner or 0)):
            path = through(at, *[token.anchor] * hold.piton, (holder.x, holder.y))
            yield Cord("hold", token.who, holder.who, path)
        elif stance != "standing":
            yield Cord(
                "hold" if hold and hold.kind else "pointer", token.who, None, through(at, token.anchor)
            )
        joined: set[int] = set()
        for other in [state.characters[each] for each in reversed(earlier) if each in who.partners]:
            taut = (hold and hold.partner == other.id) or (other.hold and other.hold.partner == id)
            if other.id not in joined and not taut:
                yield Cord("tie", token.who, tokens[other.id].who, slack(token, tokens[other.id]))
            joined |= {other.id, *other.partners}
        earlier.append(id)
