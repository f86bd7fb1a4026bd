"""Rulings as the lines of the full account, in the log's own terms."""

from msgspec import Struct

from tracker.campaign import Ruling
from tracker.model.cast import Cast
from tracker.model.events import Event, FatigueChanged, Noted, Rested, Worked
from tracker.model.movements import Attempted, FallHeld, Fell, Moved, NearlyFell
from tracker.model.references import Refers, referred
from tracker.model.rigging import AidFixed
from tracker.model.routes import Route
from tracker.model.wording import counted, listed
from tracker.recap.model import Entry, Kind
from tracker.recap.prose import full_stop
from tracker.recap.stage import Site, Stage
from tracker.text.story import subject
from tracker.text.working import tell_step

MOST_WORKING = 40  # the last lines of a ruling's


def cite(entry: Entry, ruling: Ruling, stage: Stage, dice: bool) -> Entry:
    """Give an entry the note and the working of a ruling that it tells."""
    entry.notes += [ruling.note] if ruling.note else []
    if dice:
        steps = [step for step in ruling.verdict.working if not step.detail and step.form != "need"]
        entry.working += [tell_step(step, stage.cast) for step in steps[-MOST_WORKING:]]
    entry.rulings += [ruling.number] if stage.cast.numbered else []
    entry.secret |= stage.is_secret(ruling)
    return entry


class Run(Struct):
    """One climber's attempts in one direction, drawn together into one entry."""

    entry: Entry
    down: bool
    rope: bool
    leads: bool = False
    helps: dict[str, list[str]] = {}  # the aids that helped, by whose they are

    def add(self, attempts: list[Attempted], site: Site, failed: bool) -> None:
        entry = self.entry
        start = attempts[0].start if entry.start is None else entry.start
        entry.start, entry.end, entry.attempts = start, attempts[-1].end, entry.attempts + len(attempts)
        tries = counted(entry.attempts, "attempt")
        if entry.end == start:
            text = f"makes no headway from {site.spot(start)}" + (
                f" in {tries}" if entry.attempts > 1 else ""
            )
        else:
            verbs = ("crosses", "crosses back") if site.is_crossing else ("climbs", "descends")
            verb = "leads" if self.leads else verbs[self.down]
            text = f"{verb}{' the rope' if self.rope else ''} from {site.spot(start)}"
            text += f" to {'just short of ' * (failed and site.is_footing(entry.end))}{site.spot(entry.end)}"
            text += f" in {tries}" if entry.attempts > 1 else ""
        if self.helps:
            helps = listed([f"{owner} {listed(kinds)}" for owner, kinds in self.helps.items()])
            text += f", {'even with' if entry.end == start else 'helped by'} {helps}"
        entry.text = f"{entry.who} {text}."

    def credit(self, ruling: Ruling, route: Route, cast: Cast) -> None:
        sources = {
            number for step in ruling.verdict.working for term in step.terms[1:] for number in term.sources
        }
        for aid in route.aids:
            if aid.id[0] in sources and aid.kind not in (
                kinds := self.helps.setdefault(cast.whose(aid.by), [])
            ):
                kinds.append(aid.kind)


def consequences(events: list[Event], cast: Cast, named: int | None = None) -> str:
    """What else came of it, leaving out the book-keeping."""
    told = []
    for event in events:
        routine = (
            event.minor or isinstance(event, Attempted | Rested) or getattr(event, "condition", "") == "prone"
        )
        if not routine and (text := event.tell(cast)):
            told.append(text if subject(event) in (named, None) else f"{cast.name(subject(event))}: {text}")
    return "; ".join(told)


def mishap(ruling: Ruling, cast: Cast) -> Entry | None:
    """A fall, or one that nearly was."""
    events = [event for event in ruling.verdict.events if not isinstance(event, FatigueChanged)]
    fall = next((each for each in events if isinstance(each, Fell | FallHeld)), None)
    slip = fall or next((each for each in events if isinstance(each, NearlyFell)), None)
    if slip is None:
        return None
    cause = "".join(referred(ruling.action, Refers.REMARK))
    rest = consequences(
        [each for each in events if not isinstance(each, Fell | FallHeld | NearlyFell)], cast, slip.who
    )
    text = f"{cast.name(slip.who)} {slip.tell(cast)}" + (f" ({cause})" if cause else "")
    text += f": {rest}." if rest else "."
    kind: Kind = "fall" if isinstance(fall, Fell) and fall.distance else "near-miss"
    return Entry(
        kind, cast.name(slip.who), text, start=fall.start if fall else None, end=fall.end if fall else None
    )


def fixing(fixed: list[AidFixed], cast: Cast) -> Entry:
    who, aid, last = cast.name(fixed[0].who), fixed[0].aid, fixed[-1].aid.pitch
    where = f"pitch {last}" if last == aid.pitch else f"pitches {aid.pitch} to {last}"
    if aid.kind == "pitons":
        worth = f", worth +{aid.bonus} to those who follow" if aid.bonus else ""
        return Entry("aid", who, f"{who} sets {counted(len(aid.pitons), 'piton')} on {where}{worth}.")
    how = "throws a hook, and has" if aid.hook else "fixes"
    return Entry("aid", who, f"{who} {how} a {'knotted ' if aid.knotted else ''}rope on {where}.")


def happening(ruling: Ruling, cast: Cast) -> Entry:
    """Anything but a climb or a fall."""
    events, named = ruling.verdict.events, ruling.action.actors
    if notes := [event.text for event in events if isinstance(event, Noted)]:
        return Entry("note", "", " ".join(notes))
    if fixed := [event for event in events if isinstance(event, AidFixed)]:
        return fixing(fixed, cast)
    who = named[0] if len(named) == 1 else None
    routine = Moved | Worked | (FatigueChanged if any(isinstance(each, Rested) for each in events) else Moved)
    rest = consequences([each for each in events if not isinstance(each, routine)], cast, who)
    sentence = full_stop(f"{ruling.action.headline(cast)}{': ' if rest else ''}{rest}")
    return Entry(
        "harm" if any(each.alarming for each in events) else "other", cast.name(who) if who else "", sentence
    )
