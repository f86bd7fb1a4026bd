"""What the set-up rulings say: the sessions, the house rules, and every name that was ever in the story."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tracker.campaign.persistence.codec import kind_of
from tracker.campaign.persistence.ledger import Ledger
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

    @property
    def heading(self) -> str:
        return f"Session {self.number}{': ' if self.title else ''}{self.title}"


def standing_of_kind(ledger: Ledger, kind: type[Action]) -> list[Revision]:
    return [
        each
        for each in ledger.history.newest_of_kind(kind_of(kind))
        if each.row.standing in ("played", "kept")
    ]


class Sessions:
    """Only their places are read at first, so one session costs the same however many there are."""

    def __init__(self, ledger: Ledger, players: bool) -> None:
        """Play before the first `session start` is session 1. Mere set-up is not a session of its own."""
        self.ledger, self.players, past = ledger, players, ledger.past
        self.starts = starts = ledger.history.places_of_kind(kind_of(StartSession), secret=not players)
        opening = map(
            past.checkpoint_by(FIRST, players).admit, past.rulings(FIRST, starts[0] if starts else FIRST)
        )
        self.horizon = ledger.head.revision
        if not starts or any(each and each.stands and not each.action.sets_up for each in opening):
            starts.insert(0, ledger.history.standing(FIRST, LAST, self.horizon, most=1)[0][0].row.place)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Session]:
        return map(self.numbered, range(1, len(self) + 1))

    def at(self, place: str) -> Session:
        return self.numbered(max(bisect_right(self.starts, place), 1))

    def numbered(self, number: int) -> Session:
        place, *later = self.starts[number - 1 : number + 1]
        with self.ledger.file.transaction():
            found, _ = self.ledger.history.standing(just_before(place), place, self.horizon)
        if not found or (self.players and found[0].row.secret):
            raise self.ledger.history.out_of_step()
        action, row = self.ledger.codec.action(found[0]), found[0].row
        span = just_before(place) if number > 1 else FIRST, just_before(later[0]) if later else LAST
        title, day = getattr(action, "title", ""), getattr(action, "date", "")
        return Session(number, title, row.ruling, row.logged_at, *span, day)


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
