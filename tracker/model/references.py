"""What each field of an action or an event refers to, said in its annotation.

A ruling's subjects, and what the players may see of it, follow from these and from no field's name.
"""

from enum import IntEnum, auto
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

Id = tuple[int, int]  # (ruling, ordinal): it outlives any list that holds the thing


class Refers(IntEnum):
    ACTOR = auto()  # the character who does it, or to whom it happens
    CHARACTER = auto()  # anyone else who has a part in it
    ROUTE = auto()
    AID = auto()
    INJURY = auto()
    SPOT = auto()  # a distance along its route
    REMARK = auto()  # the GM's own words, which it can do without
    LABEL = auto()  # the same, on a modifier
    NOTHING = auto()
    UNDECLARED = auto()  # a bare int, which could be anyone's id


PEOPLE = Refers.ACTOR, Refers.CHARACTER

Actor = Annotated[int, Refers.ACTOR]
CharacterId = Annotated[int, Refers.CHARACTER]
RouteId = Annotated[int, Refers.ROUTE]
AidId = Annotated[Id, Refers.AID]
InjuryId = Annotated[Id, Refers.INJURY]
Spot = Annotated[float, Refers.SPOT]
Remark = Annotated[str, Refers.REMARK]
Label = Annotated[str, Refers.LABEL]
Amount = Annotated[int, Refers.NOTHING]


class Link(Struct, frozen=True):
    field: str
    to: Refers | None  # None for a struct with references of its own
    many: bool = False


def link_in(field: str, annotation: Any, many: bool = False, declared: bool = False) -> Link | None:
    """A field that the GM fills in is `declared` by its reader, so a bare int there is a number."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        if to := next((each for each in inner[1:] if isinstance(each, Refers)), None):
            return None if to is Refers.NOTHING else Link(field, to, many)
        return link_in(field, inner[0], many, declared=True)
    if annotation is int:
        return None if declared else Link(field, Refers.UNDECLARED, many)
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return Link(field, None, many) if links_of(annotation) else None
    links = [link_in(field, each, many or origin is tuple, declared) for each in inner if origin is not dict]
    return next(filter(None, links), None)


@cache
def links_of(shape: type[Struct]) -> tuple[Link, ...]:
    return tuple(filter(None, [link_in(field.name, field.type) for field in fields(shape)]))


def references(part: Struct) -> list[tuple[Refers, Any]]:
    found: list[tuple[Refers, Any]] = []
    for link in links_of(type(part)):
        if (value := getattr(part, link.field)) is not None:
            for each in value if link.many else (value,):
                found += [(link.to, each)] if link.to else references(each)
    return found


@cache
def links_to(shape: type[Struct], kinds: tuple[Refers, ...]) -> list[Link]:
    return [link for link in links_of(shape) if link.to is None or link.to in kinds]


def referred(part: Struct, *kinds: Refers) -> list[Any]:
    ids: list[Any] = []
    for link in links_to(type(part), kinds):
        if (value := getattr(part, link.field)) is not None:
            for each in value if link.many else (value,):
                ids += [each] if link.to else referred(each, *kinds)
    return ids
