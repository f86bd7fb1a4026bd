"""The one campaign behind the server, and the pages that are watching it."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.campaign.reports import Report
from tracker.errors import FileProblem, TrackerError
from tracker.web.errands import Runner
from tracker.web.feed import Feed
from tracker.web.guard import Access, Allowances
from tracker.web.links import GM, seat_of
from tracker.web.screens import Screen, screen_of
from tracker.web.seats import Seat, gm_regions, own_first, seated
from tracker.web.turns import Turn, Turns, new_id

T = TypeVar("T")

POLL_SECONDS = 0.05
TAPS_A_MINUTE, CONTESTS_A_MINUTE = 120, 10  # with each link but the GM's
UNREACHABLE = "The campaign can't be reached just now."


def file_at(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := os.stat(path)).st_dev, found.st_ino
    return None


class Hub:
    """A connection belongs to one thread, so all work on the campaign queues for the same one."""

    def __init__(self, path: str, access: Access) -> None:
        self.path, self.access, self.identity = path, access, ""
        self.run_id = new_id()
        self.worker = ThreadPoolExecutor(1, "campaign")
        self.odds, self.recaps = Runner(path), Runner(path)
        self.watching, self.seats = Counter[str](), defaultdict[str, Seat](Seat)
        self.turns = Turns(lambda: self.feed(gm=False).scene(), self.seated)
        self.taps = Allowances(TAPS_A_MINUTE, "requests and rolls")
        self.contests = Allowances(CONTESTS_A_MINUTE, "contests")
        self.calls: dict[str, Report] = {}  # the answer to each of the last, by its idempotency key
        self.screens: dict[str, Screen] = {}  # by role
        self.changed = asyncio.Event()
        self.worker.submit(self.open).result()

    def open(self) -> None:
        file, campaign = file_at(self.path), Campaign.open(self.path)
        if self.identity not in ("", campaign.identity):
            campaign.close()
            raise FileProblem(f"{self.path} is now another campaign.", "Stop the server, and start it again.")
        self.file, self.campaign, self.identity = file, campaign, campaign.identity
        self.feeds: dict[tuple[bool, int | None], Feed] = {}
        self.shared: dict[bool, tuple[int, Screen]] = {}  # for each audience, with its feed's seq
        self.drawn: dict[str, tuple[int, int]] = {}  # for each role, the seq and the turns' version

    async def run(self, work: Callable[[], T]) -> T:
        def on_the_file_there_now() -> T:
            if file_at(self.path) != self.file:  # as when a sync client has replaced it
                earlier = self.campaign
                self.open()
                earlier.close()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self.worker, on_the_file_there_now)

    def seated(self) -> list[int]:
        return [seat for role in list(self.watching) if self.watching[role] and (seat := seat_of(role))]

    def feed(self, gm: bool, session: int | None = None) -> Feed:
        """Call this in the worker. Beside the live ones, only the session last looked back on is kept."""
        if (gm, session) not in self.feeds:
            self.feeds = {
                key: each for key, each in self.feeds.items() if not session or key[1] in (None, session)
            }
            self.feeds[gm, session] = Feed(self.campaign, session, self.feed(False, session) if gm else None)
        return self.feeds[gm, session].refresh()

    def waiting(self) -> dict[str, Turn]:
        """Only what the players know can end a turn, or its going would tell of a secret."""
        if pending := self.turns.pending:
            self.turns.overtake(
                self.feed(gm=False).played_since(min(each.since for each in pending.values()))
            )
        return pending

    def screen(self, role: str) -> Screen:
        """The same object for as long as nothing on it changes. Call this in the worker."""
        feed = self.feed(gm := role == GM)
        if self.drawn.get(role) != (feed.seq, self.turns.version):
            self.waiting()
            if gm not in self.shared or self.shared[gm][0] != feed.seq:
                self.shared[gm] = feed.seq, replace(screen_of(feed), run=self.run_id)
            shared = self.shared[gm][1]
            own = (
                gm_regions(feed, self.turns, self.seats)
                if gm
                else self.seats[role].regions(feed, seat_of(role), self.turns)
            )
            if who := seated(feed, seat_of(role)):
                own["walls"] = own_first(shared.regions["walls"], feed, who)
            if (screen := replace(shared, regions=shared.regions | own)) != self.screens.get(role):
                self.screens[role] = screen
            self.drawn[role] = feed.seq, self.turns.version
        return self.screens[role]

    async def catch_up(self, roles: Collection[str]) -> None:
        before = self.screens.copy()
        try:
            await self.run(lambda: list(map(self.screen, roles)))
        except TrackerError as error:
            for role, screen in before.items():
                if (trouble := error.message if role == GM else UNREACHABLE) != screen.trouble:
                    self.screens[role] = replace(screen, trouble=trouble)
            self.drawn = {}
        if any(screen is not before.get(role) for role, screen in list(self.screens.items())):
            self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def poll(self) -> None:
        """Looking at the file catches every writer. The server's own writes cut the wait short."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.written.wait(), POLL_SECONDS)
            self.written.clear()
            self.access.links.refresh()
            if roles := list(+self.watching):
                await self.catch_up(roles)

    async def write(self, work: Callable[[], T]) -> T:
        try:
            return await self.run(work)
        finally:
            self.written.set()

    @asynccontextmanager
    async def running(self, app: object) -> AsyncIterator[None]:
        self.written = asyncio.Event()
        polling = asyncio.create_task(self.poll())
        try:
            yield
        finally:
            polling.cancel()
            await self.odds.stop()
            await self.recaps.stop()
            self.worker.submit(lambda: self.campaign.close()).result()
            self.worker.shutdown()
