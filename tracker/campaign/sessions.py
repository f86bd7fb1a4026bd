"""What the set-up rulings say: the sessions, the house rules, and every name that was ever in the story."""

from itertools import pairwise

from msgspec import Struct

from tracker.campaign.codec import kind_of
from tracker.campaign.ledger import Ledger
from tracker.errors import Refusal
from tracker.model.actions import Action
from tracker.rules.shared.routes import AddRoute
from tracker.rules.shared.setup import AddCharacter, Begin, SetRules, StartSession
from tracker.store import truth
from tracker.store.truth import FIRST, LAST, Revision


class Session(Struct, frozen=True):
    """A stretch of the story: the rulings placed after `after`, and up to `through`."""

    number: int
    title: str
    ruling: int  # the one that starts it
    started_at: str
    after: str
    through: str

    @property
    def heading(self) -> str:
        return f"Session {self.number}{': ' if self.title else ''}{self.title}"


def standing_of_kind(ledger: Ledger, kind: type[Action]) -> list[Revision]:
    return [
        row for row in truth.newest_of_kind(ledger.db, kind_of(kind)[0]) if row.standing in ("played", "kept")
    ]


def sessions_of(ledger: Ledger, players: bool = False) -> list[Session]:
    """Play before the first `session start` is session 1. Mere set-up is not a session of its own."""
    starts = [row for row in standing_of_kind(ledger, StartSession) if not (players and row.secret)]
    opening = map(
        ledger.checkpoint_by(FIRST, players).admit, ledger.story(through=starts[0].place if starts else FIRST)
    )
    if not starts or any(each and each.stands and not each.action.sets_up for each in opening):
        starts.insert(0, next(iter(truth.story_page(ledger.db, FIRST, LAST, ledger.head.revision, most=1))))
    bounds = pairwise([FIRST, *[truth.just_before(row.place) for row in starts[1:]], LAST])
    return [
        Session(
            number, getattr(ledger.codec.action(row), "title", ""), row.number, row.logged_at, *next(bounds)
        )
        for number, row in enumerate(starts, 1)
    ]


def session_numbered(sessions: list[Session], number: int) -> Session:
    if not 1 <= number <= len(sessions):
        raise Refusal(f"There is no session {number}; the newest is {len(sessions)}.", "tracker session list")
    return sessions[number - 1]


def every_name(ledger: Ledger) -> dict[int, str]:
    """Those whose adding was undone too, since the history still speaks of them."""
    rows = [
        row for kind in (AddCharacter, AddRoute) for row in truth.newest_of_kind(ledger.db, kind_of(kind)[0])
    ]
    return {row.number: getattr(ledger.codec.action(row), "name", "") for row in rows}


def house_rules(ledger: Ledger) -> dict[str, int]:
    """The ruling that last set each setting, where one did."""
    rows = [row for kind in (Begin, SetRules) for row in standing_of_kind(ledger, kind)]
    return {
        name: row.number
        for row in rows
        for name, value in getattr(ledger.codec.action(row), "settings", {}).items()
        if row.number > 1 or value != ledger.ruleset.settings[name].default
    }
