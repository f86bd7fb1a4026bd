"""The one campaign behind the server, and the pages that are watching it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec

from tracker.campaign import Campaign
from tracker.errors import TrackerError
from tracker.web.feed import Feed

T = TypeVar("T")

POLL_SECONDS = 0.15


class Hub:
    """A connection belongs to one thread, so all work on the campaign queues for the same one."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.worker = ThreadPoolExecutor(1, "campaign")
        self.campaign = self.worker.submit(Campaign.open, path).result()
        self.live = {gm: Feed(self.campaign, gm) for gm in (True, False)}
        self.past: dict[bool, Feed] = {}
        self.watching = Counter[bool]()
        self.messages: dict[bool, tuple[int, bytes]] = {}
        self.changed = asyncio.Event()

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.worker, work)

    def feed(self, gm: bool, session: int | None = None) -> Feed:
        """Call this in the worker."""
        if session is None:
            return self.live[gm].refresh()
        if gm not in self.past or self.past[gm].wanted != session:
            self.past[gm] = Feed(self.campaign, gm, session)
        return self.past[gm].refresh()

    def compose(self, audiences: list[bool]) -> bool:
        """Bring each audience's message up to date, and say whether any has changed."""
        changed = False
        for gm in audiences:
            feed, (seq, old) = self.feed(gm), self.messages.get(gm, (None, b""))
            if feed.seq != seq:
                new = b"retry: 500\ndata: %s\n\n" % msgspec.json.encode(feed.snapshot())
                self.messages[gm] = feed.seq, old if new == old else new
                changed |= new != old
        return changed

    async def catch_up(self, audiences: list[bool]) -> None:
        if await self.run(lambda: self.compose(audiences)):
            self.changed.set()
            self.changed = asyncio.Event()

    async def poll(self) -> None:
        """Looking at the file catches every writer, this process or another."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(TrackerError):  # a busy file may be free at the next look
                await self.catch_up(list(+self.watching))

    async def watch(self, gm: bool) -> AsyncIterator[bytes]:
        """Each message is the whole page, so a late or returning viewer needs only the newest.

        Nothing is sent unless the page differs: the players aren't told even that a secret was logged.
        """
        self.watching[gm] += 1
        try:
            sent = b""
            while True:
                changed, (_, message) = self.changed, self.messages[gm]
                if message is not sent:
                    yield (sent := message)
                await changed.wait()
        finally:
            self.watching[gm] -= 1

    @asynccontextmanager
    async def running(self, app: object) -> AsyncIterator[None]:
        polling = asyncio.create_task(self.poll())
        try:
            yield
        finally:
            polling.cancel()
            await self.run(self.campaign.close)
            self.worker.shutdown()
