"""Taking turns: all that a player can send, and the GM's answers. No refusal here depends on a secret."""

from collections.abc import Callable, Iterator
from functools import wraps

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tracker.campaign import Result
from tracker.campaign.input.options import build
from tracker.campaign.orders import Contest, NewRuling, Terms
from tracker.campaign.reports import Report
from tracker.errors import Refusal
from tracker.model import parsers
from tracker.text.results import tell_result
from tracker.web import writes
from tracker.web.acting import done
from tracker.web.feed import Frame
from tracker.web.http import Handler, as_json, body_of, hub_of, key_of, number_in, role_of
from tracker.web.hub import Hub
from tracker.web.links import GM, seat_of
from tracker.web.pages import render
from tracker.web.seats import seated
from tracker.web.turns import Turn

QUIETLY: Report = {"done": ""}


class Word(Struct, forbid_unknown_fields=True):
    """Whatever is said about a turn."""

    move: str = ""
    turn: str = ""
    prompt: str = ""
    prompts: list[str] = []  # of several turns at once
    roll: str = ""
    modifier: str = ""
    ask: bool = False  # they roll real dice


class Objection(Struct, forbid_unknown_fields=True):
    key: str
    session: int | None = None
    by: str | None = None
    reason: str = ""


def spoken(respond: Callable[[Hub, str, Word], Report]) -> Handler:
    @wraps(respond)
    async def handler(request: Request) -> Response:
        hub, role, word = hub_of(request), role_of(request), await body_of(request, Word)
        if role != GM and (refusal := hub.taps.refusal(role)):
            return refusal
        return as_json(await hub.write(lambda: respond(hub, role, word)))

    return handler


def told(hub: Hub, role: str, result: Result | None) -> Report:
    return done(tell_result(result, hub.campaign)) if result and role == GM else QUIETLY


@spoken
def ask(hub: Hub, role: str, word: Word) -> Report:
    feed = hub.feed(gm=False)
    if (character := seated(feed, seat_of(role))) is None:
        raise Refusal("This link has no character in the party.", "Ask your GM for your own.")
    move = next((each for each in hub.seats[role].moves(feed, character) if each.label == word.move), None)
    if move is None:
        raise Refusal(f"{character.name} can't do that from there.")
    if not any(
        each.asker == character.id and each.label == move.label and not each.declined
        for each in hub.waiting().values()
    ):
        action = build(hub.campaign.ruleset.actions[move.verb], move.options, feed.scene())
        rolled_for = set() if word.ask else {character.id}
        hub.turns.add(Turn(NewRuling(action), move.label, feed.newest, character.id, rolled_for=rolled_for))
    return QUIETLY


@spoken
def withdraw(hub: Hub, role: str, word: Word) -> Report:
    if (turn := hub.waiting().get(word.turn)) and turn.asker and turn.asker == seat_of(role):
        hub.turns.withdraw(turn)
    return QUIETLY


@spoken
def roll(hub: Hub, role: str, word: Word) -> Report:
    """An answer to a question that is no longer open does nothing."""
    turn = hub.waiting().get(word.turn)
    if not (turn and turn.awaited and turn.prompt == word.prompt and role in (GM, str(turn.awaited.who))):
        return QUIETLY
    return told(hub, role, hub.turns.answer(hub.campaign, turn, word.roll, the_rest=not word.ask))


@spoken
def accept(hub: Hub, role: str, word: Word) -> Report:
    if not (turn := hub.waiting().get(word.turn)) or turn.awaited or turn.declined:
        return QUIETLY
    return told(hub, role, hub.turns.accept(hub.campaign, turn, word.modifier, word.ask))


@spoken
def decline(hub: Hub, role: str, word: Word) -> Report:
    if turn := hub.waiting().get(word.turn):
        hub.turns.decline(turn)
    return QUIETLY


def turns_meant(hub: Hub, word: Word) -> Iterator[Turn]:
    """Each that still awaits the roll that the GM saw, when its time comes."""
    for prompt in word.prompts:
        yield from [each for each in hub.waiting().values() if each.awaited and each.prompt == prompt]


@spoken
def roll_all(hub: Hub, role: str, word: Word) -> Report:
    for turn in turns_meant(hub, word):
        hub.turns.answer(hub.campaign, turn, "", the_rest=True)
    return QUIETLY


@spoken
def decline_all(hub: Hub, role: str, word: Word) -> Report:
    for turn in turns_meant(hub, word):
        hub.turns.decline(turn)
    return QUIETLY


def frame_meant(hub: Hub, gm: bool, key: str, session: int | None) -> Frame:
    live = hub.feed(gm)
    if frame := live.frame_with(key) or hub.feed(gm, session or live.session.number).frame_with(key):
        return frame
    raise Refusal("That ruling is no longer in the log.", "Reload the page.")


async def contest_dialog(request: Request) -> Response:
    hub, role = hub_of(request), role_of(request)

    def drawn() -> str:
        feed = hub.feed(role == GM)
        frame = frame_meant(hub, feed.gm, request.query_params.get("key", ""), number_in(request, "session"))
        names = [] if seat_of(role) else [each.name for each in feed.scene().state.party]
        title = frame.ruling.action.headline(feed.cast(feed.scene(frame)))
        return render("contest.html", key=frame.key, title=title, names=names)

    return HTMLResponse(await hub.run(drawn))


async def objection(request: Request) -> Response:
    """The ruling and the name are looked up in their own view, so no error tells a secret."""
    hub, role, body = hub_of(request), role_of(request), await body_of(request, Objection)
    if role != GM and (refusal := hub.contests.refusal(role)):
        return refusal

    def work() -> Report:
        number, scene = (
            frame_meant(hub, role == GM, body.key, body.session).ruling.number,
            hub.feed(role == GM).scene(),
        )
        by = seat_of(role) or (parsers.character(body.by, scene) if body.by else None)
        reason = parsers.prose(body.reason, scene) if body.reason.strip() else ""
        hub.campaign.perform(Contest(number, by), Terms(reason))
        return QUIETLY

    return as_json(await hub.write(lambda: writes.once(hub.campaign, key_of(request), body, work)))
