"""The players' view. Every ruling passes through here, event by event, before any renderer sees it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from tracker.campaign.ruling import Ruling
from tracker.model.cast import Cast
from tracker.model.events import AidFixed, ConditionEnded, Event, FallHeld, FatigueChanged, Fell
from tracker.model.readers import cast_of
from tracker.model.ruleset import Ruleset
from tracker.model.state import AnyState
from tracker.model.table import Scene, Verdict
from tracker.model.units import Feet
from tracker.model.working import Step, Term


class View:
    """The story so far, folded twice: `whole`, and as `seen`. With no secrets the two are one object."""

    def __init__(
        self,
        ruleset: Ruleset[Any],
        place: str,
        whole: AnyState,
        seen: AnyState,
        secrets: set[int],
        ruling_numbered: Callable[[int], Ruling],
        players: bool,
    ) -> None:
        self.place, self.whole, self.seen, self.secrets, self.players = place, whole, seen, secrets, players
        self.scene = Scene(ruleset, seen)
        self.is_hidden = cache(lambda number: number in secrets or self.hides(ruling_numbered(number)))

    @property
    def cast(self) -> Cast:
        """It holds no name that the audience hasn't met."""
        return replace(cast_of(self.scene), numbered=not self.players)

    def admit(self, ruling: Ruling) -> Ruling | None:
        """Move on past the next ruling in the story, and return what may be seen of it."""
        self.place = ruling.place
        shown = self.filtered(ruling) if self.secrets else ruling
        ruling.apply(self.whole)
        if self.secrets and shown:
            shown.apply(self.seen)
        if not (shown and self.players):
            return shown
        return replace(shown, lapse="", rolls=(), standing="played" if shown.stands else shown.standing)

    def hides(self, ruling: Ruling) -> bool:
        """It is secret, or is a secret character's doing, or happens on a secret route."""
        who = getattr(ruling.action, "who", ())
        actors = set(who) if isinstance(who, tuple) else {who}
        routes = {getattr(part, "route", None) for part in (ruling.action, *ruling.verdict.events)}
        if not ruling.stands:  # it has no events to say where it was
            routes |= {self.whole.characters[id].route for id in actors & self.whole.characters.keys()}
        return ruling.secret or (bool(actors) and actors <= self.secrets) or bool(routes & self.secrets)

    def filtered(self, ruling: Ruling) -> Ruling | None:
        if self.hides(ruling):
            return None
        stored = ruling.verdict.events
        kept = [self.event(self.rescaled(each), ruling.number) for each in stored]
        events = tuple(filter(None, kept))
        if any(not each.minor for each in stored) and all(each.minor for each in events):
            return None
        action, note = ruling.action, ruling.note
        for role in "who", "by":
            named = getattr(action, role, ())
            if self.secrets.intersection(named if isinstance(named, tuple) else (named,)):
                public = (
                    tuple(id for id in named if id not in self.secrets) if isinstance(named, tuple) else 0
                )
                action, note = replace(action, **{role: public}), ""
        working = [
            replace(step, event=len(list(filter(None, kept[: step.event])))) for step in self.working(ruling)
        ]
        return replace(ruling, action=action, note=note, verdict=Verdict(events, tuple(working)))

    def event(self, event: Event, ruling: int) -> Event | None:
        if {getattr(event, "who", None), getattr(event, "partner", None)} & self.secrets:
            return None
        thing = getattr(event, "aid", None) or getattr(event, "wound", None)
        if isinstance(event, AidFixed):
            if self.is_hidden(event.aid.id[0]):  # pitons set again, over someone's secret ones
                return replace(event, aid=replace(event.aid, id=(ruling, 0), by=event.who))
        elif isinstance(event, FallHeld):
            known = (
                not self.is_hidden(thing[0]) if thing else event.by in (None, *self.partners_seen(event.who))
            )
            return event if known else replace(event, held_by="", by=None, aid=None)
        elif thing and self.is_hidden(thing[0]):
            return None
        return self.as_known(event)

    def rescaled(self, event: Event) -> Event:
        """If a pitch's length has secretly changed, a place on it is as far through the known pitch."""
        id = getattr(event, "route", None)
        real, known = self.whole.routes.get(id or 0), self.seen.routes.get(id or 0)
        if not (real and known) or real.pitches == known.pitches:
            return event

        def place(along: Feet) -> Feet:
            if (number := real.pitch_below(along)) is None:
                return along
            share = min((along - real.foot(number)) / real.pitch(number).length, 1)
            return known.snapped(known.foot(number) + share * known.pitch(number).length)

        return replace(
            event,
            **{key: place(getattr(event, key)) for key in ("start", "end", "of") if hasattr(event, key)},
        )

    def partners_seen(self, who: int) -> tuple[int, ...]:
        return self.seen.characters[who].partners if who in self.seen.characters else ()

    def as_known(self, event: Event) -> Event | None:
        """What was never seen to begin is not seen to end."""
        if isinstance(event, ConditionEnded | FatigueChanged) and (
            who := self.seen.characters.get(event.who)
        ):
            if isinstance(event, ConditionEnded):
                return event if event.condition in who.conditions else None
            amount = max(event.amount, -who.fatigue.get(event.kind, 0))
            return replace(event, amount=amount) if amount else None
        return event

    def working(self, ruling: Ruling) -> list[Step]:
        """A term names its source only if that is an aid or a wound. For the rest, compare the two folds."""
        whole, seen, subjects = self.whole, self.seen, ruling.subjects
        everyone = getattr(ruling.action, "who", None) == ()
        people = [
            (each, seen.characters.get(id))
            for id, each in whole.characters.items()
            if everyone or id in subjects
        ]
        falls = any(isinstance(event, Fell | FallHeld) for event in ruling.verdict.events)
        if any(known is None or (falls and known.partners != each.partners) for each, known in people):
            return []
        sheets = any(known and known.sheet != each.sheet for each, known in people)
        bodies = any(
            known
            and (known.fatigue, known.conditions, known.body) != (each.fatigue, each.conditions, each.body)
            for each, known in people
        )
        grounds = any(
            id not in seen.routes or seen.routes[id].pitches != whole.routes[id].pitches
            for id in subjects & whole.routes.keys()
        )
        steps = [
            step for step in ruling.verdict.working if not (step.terms and self.is_secret(step.terms[0]))
        ]
        if sheets or bodies or grounds:
            steps = [step for step in steps if step.terms and step.form == "sum" and not step.detail]
        mods = getattr(ruling.action, "mods", ())
        return [self.unnamed(step, mods, sheets, sheets or bodies or grounds) for step in steps]

    def is_secret(self, term: Term) -> bool:
        return any(map(self.is_hidden, term.sources))

    def unnamed(
        self, step: Step, mods: tuple[Term, ...], sheet_differs: bool, anything_differs: bool
    ) -> Step:
        """Whatever may come from a secret becomes one modifier with no name."""
        if not step.terms:
            return step
        first, *rest = step.terms
        named = [
            term
            for term in rest
            if not self.is_secret(term) and (term.sources or term in mods or not anything_differs)
        ]
        unknown = sum(term.value for term in rest) - sum(term.value for term in named)
        if sheet_differs:
            first, unknown = replace(first, value=first.value + unknown), 0
        terms = (first, *named, *([Term(unknown, "")] if unknown else []))
        return replace(
            step, terms=terms, outcome=step.outcome.partition(",")[0] if anything_differs else step.outcome
        )
