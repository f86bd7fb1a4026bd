"""The one reading of a request, whichever interface it came through."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.campaign.corrections.correcting import correctable, just_before
from tracker.campaign.input.options import action_named, options_given, read_rolls, remark
from tracker.campaign.input.request import Request
from tracker.campaign.input.words import orders_in
from tracker.campaign.orders import Amend, Contest, Order, Redo, Reveal, Terms, Undo, Uphold
from tracker.campaign.persistence.ledger import Ledger
from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.judging import AnyScene
from tracker.model.wording import find

ACTION = {"options", "rolls", "words", "note", "secret", "ask", "yes", "seen"}
TERMS = {"reason", "keep", "yes", "dry_run", "seen", "ask", "rolls_for"}
FLAGS = ("secret", "ask", "keep", "yes", "dry_run")
# The keys of a request that each verb takes, beside the game's own.
TAKES = {
    "undo": {"ruling", *TERMS},
    "redo": {"ruling", *TERMS} - {"keep"},
    "amend": {"ruling", *TERMS, *ACTION},
    "contest": {"ruling", "by", "reason"},
    "uphold": {"ruling", "reason", "seen"},
    "reveal": {"ruling"},
}


def refuse_stray_keys(verb: str, request: Request) -> None:
    usual = (
        {"options", "words"}
        if verb == "odds"
        else ACTION
        if request.before is None
        else {"before", *ACTION, *TERMS}
    )
    taken = TAKES.get(verb, usual)
    for key in request.given:
        if key in FLAGS and not isinstance(getattr(request, key), bool):
            raise BadInput(
                f"{key} is True or False, and not {getattr(request, key)!r}.", f"Write {key}=True."
            )
        if key in taken:
            continue
        option = f"--{key.replace('_', '-').replace('rolls-', 'roll-')}"
        if taken is ACTION and key in TERMS:
            raise BadInput(
                f"{option} is for corrections, and goes with --before.",
                "For a remark on a ruling, use --note.",
            )
        raise BadInput(f"{verb} takes no {key}.", f"tracker {verb} --help")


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


def read_orders(ledger: Ledger, verb: str, request: Request) -> Sequence[Order]:
    """Names are looked up as things stand, or as they stood where the ruling is to go."""
    if verb in TAKES:
        return [about_a_ruling(ledger, verb, request)]
    kind = action_named(ledger.ruleset, verb)
    if request.before is None:
        return orders_in(kind, request, ledger.scene())
    with just_before(ledger, request.before) as (_, scene):
        return [replace(each, before=request.before) for each in orders_in(kind, request, scene)]


def read_terms(ledger: Ledger, verb: str, request: Request) -> Terms:
    refuse_stray_keys(verb, request)
    rolls_for = {
        number: read_rolls(type(ledger.ruling(number).action), rolls, ledger.ruleset)
        for number, rolls in request.rolls_for.items()
    }
    reason = remark(request.reason, ledger.scene())
    return Terms(reason, request.keep, request.yes, request.dry_run, request.seen, request.ask, rolls_for)
