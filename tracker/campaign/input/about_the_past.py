"""Reading a request that names an earlier ruling."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.campaign.corrections.correcting import correctable, just_before
from tracker.campaign.input.options import options_given, remark
from tracker.campaign.input.request import Request
from tracker.campaign.input.words import orders_in
from tracker.campaign.orders import Amend, Contest, Order, Redo, Reveal, Undo, Uphold
from tracker.campaign.persistence.ledger import Ledger
from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.judging import Action, AnyScene
from tracker.model.wording import find


def ruling_meant(verb: str, typed: int | str | None, scene: AnyScene) -> int:
    if typed is None:
        raise BadInput(f"{verb} needs a ruling's number.", "tracker history").about("ruling")
    if isinstance(typed, int):
        return typed
    if verb == "reveal" and not typed.removeprefix("#").isdecimal():
        return find(typed, {name: id for id, name in scene.state.names.items()}, "character")
    return parsers.ruling_number(typed)


def amendment(ledger: Ledger, number: int, request: Request) -> Amend:
    ruling = correctable(ledger, number, "amended")
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is undone.", f"Bring it back first: tracker redo {number}")
    kind, scene = type(ruling.action), ledger.scene(ledger.past.state_before(ruling.place))
    amend = Amend(number, note=request.note and remark(request.note, scene), secret=request.secret)
    if not (request.words or request.rolls or options_given(kind, request.options, ledger.ruleset)):
        if request.note is not None or request.secret is not None:
            return amend
        if ruling.standing == "played":
            raise BadInput(f"Say what to change about #{number}.", f"tracker amend {number} --help")
    new, *others = orders_in(kind, request, scene, amends=ruling.action)
    if others:
        raise BadInput(f"#{number} is about one character.", f"Add the others with --before {number}.")
    return replace(amend, action=new.action, rolls=new.rolls)


def about_a_ruling(ledger: Ledger, verb: str, request: Request) -> Order:
    scene = ledger.scene()
    if verb in ("undo", "redo"):
        typed = request.ruling
        numbers = () if typed is None else [typed] if isinstance(typed, int) else parsers.ruling_run(typed)
        return Undo(numbers) if verb == "undo" else Redo(numbers)
    number = ruling_meant(verb, request.ruling, scene)
    if verb == "contest":
        return Contest(number, parsers.character(request.by, scene) if request.by else None)
    if verb == "amend":
        return amendment(ledger, number, request)
    return Uphold(number) if verb == "uphold" else Reveal(number)


def inserted(ledger: Ledger, kind: type[Action], request: Request, before: int) -> Sequence[Order]:
    """Names are looked up as things stood where the ruling is to go."""
    with just_before(ledger, before) as (_, scene):
        return [replace(each, before=before) for each in orders_in(kind, request, scene)]
