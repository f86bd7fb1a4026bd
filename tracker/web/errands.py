"""Long work, done in another process so that it holds up nobody's play. That process runs this module."""

import asyncio
import signal
import sys
from asyncio.subprocess import PIPE, Process
from typing import Any

import msgspec
from msgspec import Struct

from tracker import errors
from tracker.campaign import Campaign, Request
from tracker.campaign.reports import Report, odds_report
from tracker.model.parsers import cast_of

LONGEST_ANSWER = 2**26


class Weigh(Struct, tag=True):
    options: dict[str, Any]
    words: list[str]

    def run(self, campaign: Campaign) -> Report:
        from tracker.text import odds

        party, scene = campaign.weigh(Request(self.options, words=self.words)), campaign.scene()
        best, cast = party[0], cast_of(scene)
        notes = [best.chances.obstacle, *[odds.tell_fall(fall, cast) for fall in best.falls]]
        title = f"If {best.climb.headline(cast)}" if len(party) == 1 else odds.tell_leader(best, cast)
        shown: Report = {
            "title": title,
            "grid": odds.grid(odds.rows_of(party, cast), odds.goal_of(best)),
            "plan": None,
        }
        if followers := odds.followers(party, cast):
            shown["plan"] = [odds.tell_leaving(best, cast), odds.grid(followers, odds.goal_of(best))]
        return odds_report(party, scene) | shown | {"notes": list(filter(None, notes))}


class WriteRecap(Struct, tag=True):
    path: str
    format: str
    session: int | None
    whole: bool
    gm: bool
    full: bool

    def run(self, campaign: Campaign) -> Report:
        from tracker.recap import file_name, render
        from tracker.recap.chronicle import recap_of

        recap = recap_of(campaign, self.session, self.whole, self.gm, full=self.full)
        with open(self.path, "wb") as file:
            file.writelines(map(str.encode, render(recap, self.format)))
        return {"name": file_name(recap, self.format)}


class Runner:
    """One errand at a time. Its process starts with the first, and ends with the server."""

    def __init__(self, path: str) -> None:
        self.path, self.busy = path, asyncio.Lock()
        self.process: Process | None = None

    async def send(self, errand: Weigh | WriteRecap) -> Report:
        async with self.busy:
            if self.process is None:
                command = sys.executable, "-P", "-m", __name__, self.path
                self.process = await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE, limit=LONGEST_ANSWER
                )
            assert self.process.stdin and self.process.stdout
            try:
                self.process.stdin.write(msgspec.json.encode(errand) + b"\n")
                if not (line := await self.process.stdout.readline()):
                    raise errors.FileProblem("That could not be worked out.", "Try again.")
            except BaseException:
                await self.stop()  # or its answer would be taken for the next errand's
                raise
        answer: Report = msgspec.json.decode(line)
        if "refused" in answer:
            kind, message, hint, field = answer["refused"]
            raise getattr(errors, kind)(message, hint).about(field)
        return answer

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process and process.returncode is None:
            process.kill()
            await process.wait()


def main(path: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    for line in sys.stdin.buffer:
        answer: Any
        try:
            with Campaign.open(path) as campaign:
                answer = msgspec.json.decode(line, type=Weigh | WriteRecap).run(campaign)
        except errors.TrackerError as error:
            kind = next(each for each in type(error).__mro__ if each.__module__ == errors.__name__)
            answer = {"refused": [kind.__name__, error.message, error.hint, error.field]}
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
