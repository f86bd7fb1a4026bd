"""Several characters in one request: `ada,bram`, `party` or a group's word, less any `except`."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign.input.options import roll_parts, texts
from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.judging import Action, AnyScene
from tracker.model.references import Refers, links_of
from tracker.model.wording import counted, listed

Options = dict[str, object]
EXCEPT = ("except", "except_")  # Python keeps the first for itself


class Share(Struct):
    """One character's part of a request."""

    options: Options
    rolls: list[str]
    group: Sequence[int] = ()  # if they were meant only as one of these


@cache
def sole_actor(kind: type[Action]) -> str:
    return next((link.field for link in links_of(kind) if link.to is Refers.ACTOR and not link.many), "")


@cache
def crowds(kind: type[Action]) -> list[Field]:
    """The fields that name several characters in one ruling."""
    return [field for field in fields_of(kind) if field.arg.read is parsers.characters]


def takes_groups(kind: type[Action]) -> bool:
    return bool(sole_actor(kind) or crowds(kind))


def names_in(typed: object) -> list[str]:
    return [name for text in texts(typed or "") for name in text.split(",") if name.strip()]


def excepted(kind: type[Action], options: Options, scene: AnyScene) -> tuple[int, ...]:
    """Takes them out of the options. With nobody else named, they are out of the party."""
    names = [name for key in EXCEPT if takes_groups(kind) for name in names_in(options.pop(key, None))]
    if not names:
        return ()
    for field in crowds(kind):
        options[field.name] = options.get(field.name) or "party"
    try:
        return parsers.characters(names, scene)
    except TrackerError as error:
        error.about("options.except").within("--except")
        raise


def nobody(reasons: Sequence[str]) -> Refusal:
    return Refusal(f"Nobody can. {' '.join(reasons) or '--except leaves them all out.'}", "tracker status")


def shares(
    kind: type[Action], options: Options, rolls: list[str], out: Sequence[int], scene: AnyScene
) -> list[Share]:
    """`climb ada,bram 33,45` is two rulings, with a roll for each."""
    if not (names := names_in(options.get(field := sole_actor(kind)))):
        return [Share(options, rolls)]
    groups = [parsers.group(name, scene, kind.for_the_retired) for name in names]
    if out and not any(groups):
        raise BadInput("--except goes with party, all or a group.", "Leave it out.").about("options.except")
    if len(names) == 1 and not groups[0]:
        return [Share(options | {field: names[0]}, rolls)]
    each: dict[str, Share] = {}
    for nth, (name, group) in enumerate(zip(names, groups, strict=True)):
        members = [id for id in group or [parsers.character(name, scene)] if id not in out]
        for id in members:
            key = str(id) if any(groups) else f"{nth}"  # `ada,ada` is two turns
            share = Share(options | {field: scene.character(id).name}, [], members if group else ())
            each.setdefault(key, share)
    if not each:
        raise nobody([])
    for name, values in map(roll_parts, rolls):
        if len(values) != len(each):
            order = listed([str(share.options[field]) for share in each.values()][:12])
            raise BadInput(
                f"{counted(len(values), 'value')} can't be shared among {counted(len(each), 'character')}.",
                f"Give one each to {order}, as in 33,45. Leave a gap for one not rolled, as in ,45.",
            )
        for share, value in zip(each.values(), values, strict=True):
            share.rolls += [f"{name}={value}"] if value else []
    return list(each.values())


def thinned(
    action: Action, options: Options, out: Sequence[int], scene: AnyScene
) -> tuple[Action, list[str]]:
    """Without those of a crowd who have no part in it, and why they haven't."""
    reasons: list[str] = []
    for field in crowds(type(action)):
        names = names_in(options.get(field.name))
        members = [id for name in names for id in parsers.group(name, scene) or ()]
        if members or (names and out):
            meant = [id for id in getattr(action, field.name) if id not in out]
            why = {id: action.passes_over(scene, id, meant) if id in members else "" for id in meant}
            reasons += filter(None, why.values())
            if all(why.values()):
                raise nobody(reasons)
            action = replace(action, **{field.name: tuple(id for id in meant if not why[id])})
    return action, reasons
