"""Falls, holds, harm and healing: what a ruling did to each character, in their game's words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tracker.campaign import Ruling
from tracker.model.events import ConditionEnded, ConditionGained, Event, Personal
from tracker.model.game import Words
from tracker.model.judging import Action
from tracker.model.movements import Attempted, FallHeld, Fell
from tracker.model.references import Refers, referred
from tracker.model.rigging import PitonPulled, TieParted
from tracker.model.scenery import Looked
from tracker.model.state import HELPLESS, AnyCharacter
from tracker.recap.prose import so_many
from tracker.recap.stage import Stage
from tracker.rules.shared.climbing import Climb

# A GM's own condition may be any word at all. These can follow "was".
ADJECTIVE = re.compile(
    r"(.*(ed|ible|ous|ful|less)|(on|in|off|out|under) .*|(bleed|burn|chok|drown|freez|reel|shiver|starv)ing"
    r"|afraid|angry|asleep|blind|cold|deaf|dizzy|drunk|frozen|hidden|hungry|ill|lame|numb|shaken|sick"
    r"|sleepy|slow|stuck|thirsty|weak|weary|wet)"
)
# So may a cause. These can follow "by": one word, or a few after an article or an owner, that end in no verb.
THING = re.compile(r"(?i)((an?|the|some|his|her|their|.+'s) (\S+ ){0,3})?[\w-]+(?<!ed)(?<! way)(?<! off)")
HOLDS = {"piton": "was held by a piton", "rope": "was held by the rope", "catch": "caught hold again"}
LOOKS = {"down": [], "unhurt": ["looked well again"]}


def words_for(condition: str, stage: Stage) -> Words:
    if (words := stage.game.condition_words.get(condition)) is not None:
        return words
    if ADJECTIVE.fullmatch(word := condition.replace("-", " ")):
        return Words(f"was {word}", f"was no longer {word}", f"is {word}")
    return Words(*[f"{verb} the condition “{word}”" for verb in ("gained", "lost", "has")])


def episodes(events: Sequence[Event]) -> list[list[Personal]]:
    """Each character's events. A fall starts another, and goes after whatever came before it."""
    found: list[list[Personal]] = []
    current: dict[int, list[Personal]] = {}
    for event in events:
        if not isinstance(event, Personal) or event.minor:
            continue
        own = current.get(event.who)
        if own is None or (isinstance(event, Fell | FallHeld) and any(each.alarming for each in own)):
            found.append(own := [])
            current[event.who] = own
        own.append(event)
    return found


def changes(events: Sequence[Personal], stage: Stage) -> list[str]:
    """Only where their conditions ended up: the worst of being helpless says it all."""
    net: dict[str, bool] = {}
    for event in events:
        if isinstance(event, ConditionGained | ConditionEnded):
            gained = isinstance(event, ConditionGained)
            if net.pop(event.condition, gained) == gained:
                net[event.condition] = gained
    if net.get("dead"):
        return [words_for("dead", stage).began]
    worst = sorted((each for each in (*HELPLESS, "stunned") if each in net), key=lambda each: not net[each])
    told = [(words_for(each, stage), gained) for each, gained in net.items() if each not in worst[1:]]
    return [text for words, gained in told if (text := words.began if gained else words.ended)]


def cause_of(action: Action) -> str:
    return "".join(referred(action, Refers.REMARK)).removesuffix(".")


def done_to(who: int, action: Action, stage: Stage, harmed: bool) -> tuple[list[str], str]:
    """The deed, and a cause that won't fit into it. A blow from nowhere is told by its harm."""
    if not (deed := stage.game.deeds.get(action.verb)) or who not in action.actors:
        return [], ""
    helpers = [stage.cast.name(id) for id in referred(action, Refers.CHARACTER) if id not in (0, who)]
    cause = cause_of(action)
    if helpers or THING.fullmatch(cause):
        return [f"{deed} by {helpers[0] if helpers else cause}"], ""
    return [deed] * (not harmed), cause


def landing(fall: Fell, stage: Stage, back: bool) -> str:
    site, length = stage.site(fall.route), stage.cast.length(fall.distance)
    if fall.into:
        return f"fell {length} into the chasm"
    if not fall.distance:
        return "fell over"
    if not site or fall.start == fall.end:
        return f"fell {length}"
    spot = f"{'the slope at ' * fall.slope}{site.spot(fall.end)}"
    return f"fell {length} {'back ' * (back and 'ledge' in spot)}to {spot}"


def hold(held: FallHeld, stage: Stage) -> str:
    if held.held_by != "partner":
        return HOLDS.get(held.held_by, "was stopped short")
    site = stage.site(held.route)
    return f"was held by {stage.cast.name(held.by)}" + " in the chasm" * bool(site and site.is_chasm)


class Mishaps:
    """Those of one ruling."""

    def __init__(
        self, ruling: Ruling, failed: Attempted | None, stage: Stage, stood: Mapping[int, object]
    ) -> None:
        self.action, self.failed, self.stage, self.stood = ruling.action, failed, stage, stood
        self.fallen: list[int] = []
        self.episodes = episodes(ruling.verdict.events)

    def coming_off(self, who: AnyCharacter, fall: Fell | FallHeld) -> list[str]:
        site = self.stage.site(fall.route)
        if self.failed and self.failed.who == who.id and who.id not in self.fallen:
            spot = site.spot(self.failed.end) if site and self.failed.end != self.failed.start else ""
            if spot.startswith("the"):
                return [f"slipped just short of {spot}"]
            if site and isinstance(self.action, Climb) and self.action.down and fall.start != fall.end:
                return [f"slipped on the way {'back' if site.is_crossing else 'down'}"]
            return ["slipped"]
        if set(self.fallen) & set(who.partners) and self.action.actors and who.id not in self.action.actors:
            return ["was pulled off"]
        return ["came off"] * isinstance(fall, FallHeld)

    def tumble(self, who: AnyCharacter, fall: Fell | FallHeld, events: list[Personal]) -> list[str]:
        start, pulled = self.coming_off(who, fall), sum(isinstance(each, PitonPulled) for each in events)
        if isinstance(fall, FallHeld):
            end = ["was held by the next" if pulled and fall.held_by == "piton" else hold(fall, self.stage)]
        elif fall.distance or not start:
            start = [each for each in start if each != "slipped"]
            end = [landing(fall, self.stage, self.stood.get(who.id) == (fall.route, fall.end))]
        else:
            start, end = ["slipped"], []
        if self.action.verb == "log fall" and who.id in self.action.actors and who.id not in self.fallen:
            (start or end)[0] += f" ({cause})" if (cause := cause_of(self.action)) else ""
        told = start + [f"tore out {so_many(pulled, 'a piton')}"] * bool(pulled) + end
        self.fallen.append(who.id)
        snapped = self.action.verb != "log untie" and any(isinstance(each, TieParted) for each in events)
        return told + ["snapped the rope"] * snapped

    def __iter__(self) -> Iterator[tuple[AnyCharacter, Fell | FallHeld | None, list[str], bool]]:
        """Who, their fall, what is said of them, and whether it is grave."""
        stage, action = self.stage, self.action
        involved = {events[0].who for events in self.episodes}
        unmoved = [(id, list[Personal]()) for id in action.actors if id not in involved]
        struck: set[int] = set()
        for id, events in unmoved + [(events[0].who, events) for events in self.episodes]:
            if (who := stage.state.characters.get(id)) is None:
                continue
            harm = [] if stage.scene.veils(who) else stage.game.recount(who, events)
            for look in (each.health for each in events if isinstance(each, Looked)):
                harm += LOOKS.get(look, [f"looked {look}"])
            harm += changes(events, stage)
            if id in stage.dead and "dead" in who.conditions:
                harm = []
            alarming = [each for each in events if each.alarming]
            fall = next((each for each in alarming if isinstance(each, Fell | FallHeld)), None)
            told, cause = ([], "") if id in struck else done_to(id, action, stage, bool(harm and alarming))
            if cause:
                (told or harm)[0] += f" ({cause})"
            struck.add(id)
            told += self.tumble(who, fall, events) if fall else []
            if isinstance(fall, Fell) and fall.distance and not (harm or who.helpless or who.is_npc):
                told[-1] += ", unhurt"
            felled = any(
                isinstance(each, ConditionGained) and each.condition in HELPLESS for each in alarming
            )
            if harm or told not in ([], ["slipped"]):
                yield (
                    who,
                    fall,
                    told + harm,
                    bool(harm) and (isinstance(fall, Fell) or (felled and bool(who.helpless))),
                )
