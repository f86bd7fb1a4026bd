"""Walking the story as one audience, for a recap, a page or a list."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.players_view import View
from tracker.campaign.ruling import Ruling
from tracker.campaign.sessions import Session, Sessions, every_name
from tracker.errors import Refusal
from tracker.model.cast import Cast
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.store.history import Correction
from tracker.store.places import FIRST, LAST, just_before


class Story:
    """It has a bookmark. `scene` is how things stand there, and `follow` moves it on."""

    def __init__(self, ledger: Ledger, players: bool) -> None:
        self._ledger, self.players = ledger, players

    @cached_property
    def _view(self) -> View:
        return self._view_after(FIRST)

    def _view_after(self, place: str) -> View:
        with self._ledger.transaction():
            return self._ledger.past.view_after(place, self.players)

    @cached_property
    def sessions(self) -> Sessions:
        with self._ledger.transaction():
            return Sessions(self._ledger, self.players)

    def session(self, number: int | None = None) -> Session:
        """By default the newest."""
        if number is not None and not 1 <= number <= len(self.sessions):
            raise Refusal(
                f"There is no session {number}; the newest is {len(self.sessions)}.", "tracker session list"
            )
        return self.sessions.numbered(number or len(self.sessions))

    def _end(self, session: Session | None, to: int | None) -> str:
        return min(
            session.through if session else LAST, LAST if to is None else self._ledger.ruling(to).place
        )

    def turn_to(self, session: Session | None, last: int | None = None) -> bool:
        """To a session's start, or to where it has only so many rulings left; and whether that skips any."""
        place = session.after if session else FIRST
        if session and last:
            with self._ledger.transaction():
                place = max(place, self._ledger.history.place_behind(session.through, last))
        self._view = self._view_after(place)
        return session is not None and place > session.after

    def skip(self, to: int | None = None) -> AnyScene:
        """To just after that ruling, or to the end."""
        self._view = self._view_after(self._end(None, to))
        return self.scene

    @property
    def scene(self) -> AnyScene:
        return self._view.scene

    @property
    def cast(self) -> Cast:
        """The names that the audience has met by the bookmark."""
        return self._view.cast

    def whole_cast(self) -> Cast:
        """Names and units for telling any ruling, past or present."""
        if self.players:
            return self._view_after(LAST).cast
        with self._ledger.transaction():
            return replace(cast_of(self._ledger.scene()), names=every_name(self._ledger))

    def follow(self, session: Session | None = None, to: int | None = None) -> Iterator[Ruling]:
        """The rulings to the end of a session, or as far as one, as the audience may see them."""
        return filter(
            None, map(self._view.admit, self._ledger.past.rulings(self._view.place, self._end(session, to)))
        )

    def rulings(self, session: Session | None, brief: bool = False) -> Iterator[Ruling]:
        """Those of a session, or all. For the GM it is quicker than `follow`, as no state is kept."""
        if not self.players:
            return self._ledger.past.rulings(
                session.after if session else FIRST, self._end(session, None), brief=brief
            )
        self.turn_to(session)
        return self.follow(session)

    def fold(self, session: Session | None, to: int | None) -> tuple[AnyScene, int]:
        """From the first event, using no stored state; and how many there were."""
        with self._ledger.transaction():
            state, count = self._ledger.past.fold(self._end(session, to))
        return self._ledger.scene(state), count

    def only_grew_since(self, seq: int) -> bool:
        """Whether all that has happened since then is new rulings at the end."""
        with self._ledger.transaction():
            return not any(self._ledger.history.corrections_since(seq, most=1))

    def disputes(self, first: Session, last: Session) -> dict[int, list[Correction]]:
        """All that was done about each contested ruling of those sessions. Tell only what is `shown`."""
        done: dict[int, list[Correction]] = {}
        with self._ledger.transaction():
            for each in self._ledger.history.disputes_between(first.after, last.through):
                done.setdefault(each.ruling, []).append(each)
        return done

    def done_about(self, ruling: Ruling) -> list[Correction]:
        """As far as the audience may be told."""
        with self._ledger.transaction():
            return self.shown(self._ledger.history.corrections_of(ruling.number))

    def shown(self, corrections: list[Correction]) -> list[Correction]:
        return self._view.disputes(corrections)

    def objections(self, contests: list[Correction]) -> list[tuple[Ruling, Correction]]:
        """Those that the audience may see, each with its ruling."""
        ledger, pairs = self._ledger, []
        with ledger.transaction():
            for contest in self._view_after(LAST).disputes(contests) if self.players else contests:
                for ruling in map(ledger.codec.ruling, ledger.history.revisions_of(contest.ruling)[-1:]):
                    told = (
                        self._view_after(just_before(ruling.place)).admit(ruling) if self.players else ruling
                    )
                    pairs += [(told, contest)] if told and told.standing != "undone" else []
        return pairs

    def withheld(self, ruling: Ruling) -> str:
        """What the players aren't told of a ruling that isn't secret itself, and why."""
        return self._view_after(just_before(ruling.place)).secrets.withheld(ruling)
