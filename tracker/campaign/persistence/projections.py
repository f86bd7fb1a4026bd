"""From the state to the rows of the projections."""

from typing import Any, cast

import msgspec

from tracker.model.judging import Ruleset
from tracker.model.state import AnyCharacter, AnyState, State
from tracker.store.derived import Projections
from tracker.store.sql import AidRow, CharacterRow, RouteRow

# Raise this when `apply` or the shape of the state changes: stored states are then passed over.
FOLD_VERSION = 3


def character_row(ruleset: Ruleset[Any], state: AnyState, each: AnyCharacter) -> CharacterRow:
    where = each.route, round(each.along), round(state.height(each)), state.stance(each)
    health = each.total_fatigue, len(ruleset.injuries(each)), ",".join(ruleset.conditions_of(each))
    return CharacterRow(each.id, each.name, *where, each.clock, *health)


def rows_of(ruleset: Ruleset[Any], state: AnyState, since: AnyState | None = None) -> Projections:
    """The rows that differ from those of an earlier state, or else all of them."""
    since = since or State()
    routes = [route for route in state.listed_routes if since.routes.get(route.id) is not route]
    return Projections(
        [
            character_row(ruleset, state, each)
            for each in state.characters.values()
            if routes or since.characters.get(each.id) != each  # a changed route can change heights
        ],
        [RouteRow(route.id, route.name, round(route.length)) for route in routes],
        [
            AidRow(route.id, aid.pitch, aid.kind, aid.id[0], aid.by or 0, len(aid.pitons), aid.bonus)
            for route in routes
            for aid in route.aids
        ],
    )


def state_in(ruleset: Ruleset[Any], text: bytes) -> AnyState:
    state: AnyState = msgspec.json.decode(text, type=cast(Any, State)[ruleset.body])
    return state
