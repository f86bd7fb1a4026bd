"""The one way in which a request writes, for a macro or for the page. It runs in the hub's worker."""

import hashlib
from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from tracker.campaign import Campaign, Request, Result
from tracker.campaign.reports import Report, results_report
from tracker.model.dice import MissingRoll, Roll
from tracker.text.lines import Line
from tracker.text.results import tell_result

Scalar = str | int | float | bool
MOST_LINES = 1000  # in telling one result


class Body(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Every key that a request may have."""

    options: dict[str, Scalar | list[Scalar] | dict[str, Scalar] | None] = {}
    rolls: dict[str, str | int | list[str | int]] = {}
    words: list[str] = []
    ask: bool | None = None
    note: str | None = None
    secret: bool | None = None
    before: int | None = None
    ruling: int | str | None = None
    by: str | None = None
    reason: str = ""
    keep: bool = False
    yes: bool = False
    dry_run: bool = False
    seen: int | None = None
    rolls_for: dict[int, list[str]] = {}
    answers: dict[str, str | int] = {}  # by the key of each roll that was missing; an empty one is rolled

    @property
    def request(self) -> Request:
        return Request(**{key: value for key, value in asdict(self).items() if key != "answers"})

    def answer(self, missing: MissingRoll) -> Roll | None:
        if missing.key not in self.answers:
            raise missing
        text = str(self.answers[missing.key])
        return missing.die.parse(text, missing.occurrence) if text.strip() else None


def as_text(lines: Iterable[Line]) -> Report:
    told = list(lines)
    return {"text": "\n".join(line.text for line in told), "tones": [line.tone for line in told]}


def report(campaign: Campaign, results: list[Result]) -> Report:
    lines = [line for each in results for line in tell_result(each, campaign, everything=True)[:MOST_LINES]]
    head = {"head": outcome.head} if (outcome := results[0].outcome) else {}
    return results_report(results) | as_text(lines) | head


def once(campaign: Campaign, key: str, asked: object, work: Callable[[], Report]) -> Report:
    """A key that has been used gets its first answer again."""
    if not key:
        return campaign.atomically(work)
    fingerprint = hashlib.sha256(
        msgspec.json.encode(msgspec.to_builtins(asked, str_keys=True), order="sorted")
    )
    answer: Report = msgspec.json.decode(
        campaign.once(key, fingerprint.hexdigest(), lambda: msgspec.json.encode(work()).decode())
    )
    return answer


def write(campaign: Campaign, verb: str, body: Body, key: str) -> Report:
    with campaign.referee.prompting(body.answer):
        key = "" if body.dry_run else key
        return once(
            campaign, key, (verb, body), lambda: report(campaign, campaign.submit(verb, body.request))
        )


def missing_report(campaign: Campaign, missing: MissingRoll) -> Report:
    die = missing.die
    return {
        "name": die.name,
        "dice": str(die),
        "character": campaign.story().whole_cast().name(missing.who),
        "ruling": missing.ruling,
        "key": missing.key,
    }
