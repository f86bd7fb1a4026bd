"""Between the state and the rows of the projections."""

from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tracker.campaign.codec import text_of
from tracker.model.routes import Route
from tracker.model.ruleset import Ruleset
from tracker.model.state import AnyCharacter, AnyState, Character, State
from tracker.store.derived import Projections, Row

# Raise this when `apply` or the shape of the state changes: stored projections are then rebuilt.
FOLD_VERSION = 2


def character_row(ruleset: Ruleset[Any], state: AnyState, ordinal: int, each: AnyCharacter) -> Row:
    where = each.route, round(each.along), round(state.height(each)), state.stance(each)
    health = each.total_fatigue, len(ruleset.injuries(each)), ",".join(ruleset.conditions_of(each))
    return each.id, ordinal, each.name, *where, each.clock, *health, text_of(each)


def rows_of(ruleset: Ruleset[Any], state: AnyState, seq: int, since: AnyState | None = None) -> Projections:
    """The rows that differ from those of an earlier state, or else all of them."""
    since = since or State()
    routes = [
        (at, route)
        for at, route in enumerate(state.routes.values())
        if since.routes.get(route.id) is not route
    ]
    bare = replace(state, characters={}, routes={})
    return Projections(
        [(1, seq, FOLD_VERSION, state.name, state.clock, text_of(bare), 0)],
        [
            character_row(ruleset, state, at, each)
            for at, each in enumerate(state.characters.values())
            if routes or since.characters.get(each.id) != each  # a changed route can change heights
        ],
        [(route.id, at, route.name, round(route.length), text_of(route)) for at, route in routes],
        [
            (route.id, aid.pitch, aid.kind, aid.id[0], aid.by, len(aid.pitons), aid.bonus)
            for _, route in routes
            for aid in route.aids
        ],
    )


def state_in(ruleset: Ruleset[Any], text: bytes) -> AnyState:
    state: AnyState = msgspec.json.decode(text, type=cast(Any, State)[ruleset.body])
    return state


def state_of(
    ruleset: Ruleset[Any], campaign: list[bytes], characters: list[bytes], routes: list[bytes]
) -> AnyState:
    state = state_in(ruleset, campaign[0])
    decoder = msgspec.json.Decoder(cast(Any, Character)[ruleset.body])
    state.characters = {each.id: each for each in map(decoder.decode, characters)}
    state.routes = {each.id: each for each in map(msgspec.json.Decoder(Route).decode, routes)}
    return state
