"""A story as it is being written: the clauses so far, the routine that waits, and where it has got to."""

from collections import Counter

from tracker.recap.model import Passage, Tone
from tracker.recap.prose import Clause, passages
from tracker.recap.stage import AWAY, Stage
from tracker.recap.travel import Step, Travel


class Draft:
    """What is `done` is routine, and waits. What is `said` is told at once, after all that was waiting."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.travel = stage, Travel(stage)
        self.clauses: list[Clause] = []
        self.entrances: list[Clause] = []  # of outsiders, who need none if they go on to do something
        self.place = AWAY
        self.places: dict[int, None] = {}  # all that it has come to, in order
        self.secret = False  # whether the ruling that is being told is

    def go_to(self, place: int) -> int:
        self.place, self.places[place] = place, None
        return place

    def catch_up(self, *who: int) -> None:
        """Tell the routine so far, with how far those have got."""
        for id in who:
            self.travel.halt(id)
        if self.travel.steps:
            self.clauses += self.travel.clauses()

    def say(self, names: list[str], deeds: list[str], tone: Tone = "plain") -> Clause:
        self.catch_up()
        self.clauses.append(clause := Clause(names, deeds, self.place, tone, self.secret))
        clause.party = self.stage.party_names
        return clause

    def do(self, who: list[int], deed: str, route: int | None = None) -> Step:
        place = self.go_to(site.place) if (site := self.stage.site(route)) else self.place
        for id in who:
            self.travel.halt(id)
        step = self.travel.do(who, place, deed, self.secret)
        step.sited = bool(site)
        return step

    def story(self) -> list[Passage]:
        """Those who are left on a face have their last line with the rest of that place's."""
        self.catch_up()
        clauses = self.clauses
        for who in list(self.travel.legs):
            self.travel.halt(who)
        for clause in self.travel.clauses():
            own = [
                nth
                for nth, each in enumerate(clauses)
                if each.place == clause.place or each.names == clause.names
            ]
            is_behind = own and clauses[own[-1]].place == clause.place != self.place
            clauses.insert(own[-1] + 1 if is_behind else len(clauses), clause)
        mentions = Counter(name for each in clauses for name in each.names) if self.entrances else {}
        needless = {id(each) for each in self.entrances if mentions[each.names[0]] > 1}
        return passages([each for each in clauses if id(each) not in needless], self.stage.cast.names)
