"""What the set-up rulings say: the sessions, the house rules, and every name that was ever in the story."""

from datetime import datetime
from itertools import pairwise

from msgspec import Struct

from tracker.campaign.persistence.codec import kind_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.ruling import Ruling
from tracker.model.judging import Action
from tracker.rules.shared.routes import AddRoute
from tracker.rules.shared.setup import AddCharacter, Begin, SetRules, StartSession
from tracker.store.history import Revision
from tracker.store.places import FIRST, LAST, just_before


class Session(Struct, frozen=True):
    """A stretch of the story: the rulings placed after `after`, and up to `through`."""

    number: int
    title: str
    ruling: int  # the one that starts it
    started_at: str
    after: str
    through: str
    day: str = ""  # the GM's own date, as it was stored

    @property
    def date(self) -> str:
        return self.day or datetime.fromisoformat(self.started_at).astimezone().date().isoformat()

    def has_begun_by(self, ruling: Ruling) -> bool:
        return self.after < ruling.place

    @property
    def heading(self) -> str:
        return f"Session {self.number}{': ' if self.title else ''}{self.title}"


def standing_of_kind(ledger: Ledger, kind: type[Action]) -> list[Revision]:
    return [
        each
        for each in ledger.history.newest_of_kind(kind_of(kind))
        if each.row.standing in ("played", "kept")
    ]


def sessions_of(ledger: Ledger, players: bool = False) -> list[Session]:
    """Play before the first `session start` is session 1. Mere set-up is not a session of its own."""
    past = ledger.past
    starts = [each for each in standing_of_kind(ledger, StartSession) if not (players and each.row.secret)]
    opening = map(
        past.checkpoint_by(FIRST, players).admit,
        past.rulings(FIRST, starts[0].row.place if starts else FIRST),
    )
    if not starts or any(each and each.stands and not each.action.sets_up for each in opening):
        starts.insert(0, ledger.history.standing(FIRST, LAST, ledger.head.revision, most=1)[0][0])
    bounds = pairwise([FIRST, *[just_before(each.row.place) for each in starts[1:]], LAST])
    return [
        Session(
            number,
            getattr(action := ledger.codec.action(each), "title", ""),
            each.row.ruling,
            each.row.logged_at,
            *next(bounds),
            day=getattr(action, "date", ""),
        )
        for number, each in enumerate(starts, 1)
    ]


def every_name(ledger: Ledger) -> dict[int, str]:
    """Those whose adding was undone too, since the history still speaks of them."""
    added = [
        each for kind in (AddCharacter, AddRoute) for each in ledger.history.newest_of_kind(kind_of(kind))
    ]
    return {
        each.row.ruling: getattr(ledger.codec.action(each), "name", "someone") for each in added
    } | ledger.state.names


def house_rules(ledger: Ledger) -> dict[str, int]:
    """The ruling that last set each setting, where one did."""
    return {
        name: each.row.ruling
        for kind in (Begin, SetRules)
        for each in standing_of_kind(ledger, kind)
        for name, value in getattr(ledger.codec.action(each), "settings", {}).items()
        if kind is SetRules or value != ledger.ruleset.settings[name].default
    }
