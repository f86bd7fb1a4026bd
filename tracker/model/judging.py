"""Where an action is judged: `judge(action, state, dice) -> events`."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.cast import Cast
from tracker.model.dice import MOST_DICE, Dice, Die, MissingRoll, Shown
from tracker.model.events import ConditionEnded, ConditionGained, Event, Waited
from tracker.model.game import Game
from tracker.model.references import Id, Refers, referred
from tracker.model.routes import Aid, Route, Scalar
from tracker.model.scenery import TimerEnded, TimerSet
from tracker.model.state import AnyState, Body, Character, State, Timer
from tracker.model.units import Feet, Seconds, show_length
from tracker.model.working import Step, Term

Reading = TypeVar("Reading", bound=Hashable)


class Timed(Struct, frozen=True):
    """One kind of thing that falls due."""

    label: Callable[[AnyState, Timer], str]  # what is to happen; nothing if it no longer can
    happen: Callable[["Table[Any]", Timer], None]


class Ruleset(Game[Body]):
    """A game, with its actions and its say in those that all games share."""

    actions: Mapping[str, type["Action"]]  # by verb
    aftermath: tuple[Die, ...] = ()  # the dice of whatever may follow from any action, such as a fall
    timed: Mapping[str, Timed] = {}  # by kind

    def dice_of(self, action: type["Action"]) -> tuple[Die, ...]:
        return dice_with_aftermath(action, self)

    def settle(self, table: "Table[Body]", action: "Action", before: State[Body]) -> None:
        """What follows once an action has been judged."""

    def start_timers(self, table: "Table[Body]", before: State[Body]) -> None:
        """For whatever runs with time and has no timer yet; and end any whose cause has gone."""

    def partner_holds(self, table: "Table[Body]", partner: Character[Body], braced: bool) -> bool:
        """The test to hold someone's fall."""
        raise NotImplementedError(f"{type(self).__name__} has no partner_holds()")

    def rope_holds(self, table: "Table[Body]", faller: Character[Body], rope: Aid) -> bool:
        """Whether the fixed rope beside a climber does."""
        return False

    def piton_holds(
        self, table: "Table[Body]", faller: Character[Body], pitons: Aid, at: Feet, spot: Feet
    ) -> bool | None:
        """Whether the one `at` so far up its pitch holds, or pulls. None where pitons need a partner."""
        return None

    def can_go_on(self, table: "Table[Body]", character: Character[Body]) -> bool:
        """Any test that must be passed before each action."""
        return True


@cache
def dice_with_aftermath(action: type["Action"], ruleset: Ruleset[Any]) -> tuple[Die, ...]:
    following = () if action.sets_up or action.calm else (*ruleset.aftermath, Die("figure", count=0))
    return *action.dice, *[die for die in following if all(die.name != own.name for own in action.dice)]


class Scene(Generic[Body]):
    """A game and its state: enough to understand what the GM typed."""

    def __init__(self, ruleset: Ruleset[Body], state: State[Body], players: bool = False) -> None:
        self.ruleset, self.state, self.players = ruleset, state, players

    def veils(self, character: Character[Body]) -> bool:
        """Whether its audience sees only a word for their health."""
        return self.players and character.is_npc

    def vitals(self, character: Character[Body]) -> str:
        return (self.ruleset.health if self.veils(character) else self.ruleset.vitals)(character)

    def tell_injuries(self, character: Character[Body]) -> list[str]:
        return [] if self.veils(character) else self.ruleset.tell_injuries(character)

    def character(self, id: int) -> Character[Body]:
        if id not in self.state.characters:
            raise Refusal(f"The character that #{id} added is not in the campaign.")
        return self.state.characters[id]

    def route(self, id: int | None) -> Route:
        if id not in self.state.routes:
            raise Refusal(f"The route that #{id} added is not in the campaign.")
        return self.state.routes[id]

    def setting(self, key: str) -> Any:
        return self.state.settings.get(key, self.ruleset.settings[key].default)

    def length(self, feet: Feet) -> str:
        return show_length(feet, self.state.units)


class Interrupted(Exception):
    """The action ends here, and what has happened so far stands."""


class Verdict(Struct, frozen=True):
    events: tuple[Event, ...] = ()
    working: tuple[Step, ...] = ()
    settings: dict[str, Scalar] = {}  # those that it used


class Table(Scene[Body]):
    """Each event changes the table's own copy of the state at once, so the next rule sees it."""

    def __init__(
        self, ruleset: Ruleset[Body], state: State[Body], dice: Dice, ruling: int, secret: bool = False
    ) -> None:
        super().__init__(ruleset, state.copy())
        self.dice = dice
        self.ruling, self.secret = ruling, secret
        self.events: list[Event] = []
        self.working: list[Step] = []
        self.settings: dict[str, Scalar] = {}
        self.ids_given = 0
        self.lining_up = False
        self.falling: set[int] = set()  # those who can hold nobody, being in the air themselves

    def setting(self, key: str) -> Any:
        value = self.settings[key] = super().setting(key)
        return value

    @property
    def verdict(self) -> Verdict:
        return Verdict(tuple(self.events), tuple(self.working), self.settings)

    def new_id(self) -> Id:
        self.ids_given += 1
        return self.ruling, self.ids_given

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.state)

    def begin_fall(self, roped: bool) -> None:
        """Before anything is tried to hold it. The odds of a fall stop here."""

    def foresee(self, hurt: bool) -> None:
        """Once no further roll can change whether there is an injury. The odds of harm may stop here."""

    def hinge(self, on: Hashable) -> None:
        """Once whether there is an injury depends only on that, and on the dice. The odds reuse the rest."""

    def roll(
        self, die: Die, who: Character[Body], read: Callable[[Any], Reading], need: str, of: str = ""
    ) -> tuple[Shown, Reading]:
        """What the die shows, for the working, and how it reads, for the rule.

        The roll stays `who`'s through any correction. Where they roll for several things, `of` says which.
        """
        if die.count > MOST_DICE:
            raise Refusal(
                f"That would be {die.count:,} dice; the limit is {MOST_DICE:,}.",
                "Give your own figure with --damage.",
            )
        shown = self.dice.roll(die, who.id, of, read, need)
        return shown, read(shown)

    def show(
        self,
        rule: str,
        terms: Iterable[Term] = (),
        total: float | None = None,
        *,
        roll: Shown | None = None,
        outcome: str = "",
        form: Literal["sum", "need", "distance"] = "sum",
        detail: bool = False,
    ) -> None:
        """Add a line of working. A modifier of nothing is left out."""
        said = tuple([term for place, term in enumerate(terms) if term.value or not place])
        self.working.append(Step(rule, len(self.events), said, total, roll, outcome, form, detail))

    def afflict(self, character: Character[Body], condition: str) -> None:
        if condition not in character.conditions:
            self.emit(ConditionGained(character.id, condition, self.ruling))
        elif self.is_timed(character, condition):  # it now has another cause, which the time won't end
            self.emit(TimerEnded("condition", character.id, condition))

    def is_timed(self, character: Character[Body], condition: str) -> bool:
        return any(each.key == ("condition", character.id, condition) for each in self.state.timers)

    def relieve(self, character: Character[Body], condition: str) -> None:
        """One that the GM gave for a time lasts that long."""
        if condition in character.conditions and not self.is_timed(character, condition):
            self.emit(ConditionEnded(character.id, condition))

    def wait(self, character: Character[Body], until: Seconds) -> None:
        if character.clock < until:
            self.emit(Waited(character.id, until - character.clock))

    def wait_for(self, character: Character[Body], aid: Aid) -> None:
        """Until it was finished, but an outsider's work doesn't move the party's clock."""
        if character.clock < aid.ready:
            self.wait(
                character,
                aid.ready if character.secret or character.is_npc else min(aid.ready, self.state.clock),
            )

    def schedule(self, timer: Timer) -> None:
        self.emit(TimerSet(timer))

    def lined_up_clock(self) -> Seconds:
        """Whatever is timed starts with the party's clocks in line, once the action itself is over."""
        self.lining_up = True
        return self.state.clock

    def line_up(self, characters: list[Character[Body]]) -> None:
        latest = max([character.clock for character in characters], default=0)
        for character in characters:
            self.wait(character, latest)


AnyScene = Scene[Any]
AnyTable = Table[Any]


class Action(Struct, frozen=True, kw_only=True, tag_field="is"):
    """The tag, "kind.version", is stored format. The docstring of each action is its command's help."""

    verb: ClassVar[str]
    example: ClassVar[str]
    dice: ClassVar[tuple[Die, ...]] = ()  # the first is its main test
    sets_up: ClassVar[bool] = False  # preparation, as against play
    calm: ClassVar[bool] = False  # nothing can follow from it
    careful: ClassVar[bool] = False  # it is refused if it would drop someone
    rivals: ClassVar[tuple[str, ...]] = ()  # fields of which exactly one must be given
    for_the_retired: ClassVar[bool] = False  # it is they whom a group means
    in_the_open: ClassVar[str] = ""  # why it can't be secret, if it can't
    sited: ClassVar[bool] = True  # its pitches and spots are counted from its route's foot

    foot: float = 0  # how many pitches had been added below that, when it was declared

    @property
    def actors(self) -> list[int]:
        """None are named in what the whole party does."""
        return referred(self, Refers.ACTOR)

    @property
    def is_careful(self) -> bool:
        return self.careful

    @property
    def spares(self) -> bool:
        """The GM's word that nobody whom it fells comes off the face."""
        return False

    def declare(self, scene: AnyScene) -> Self:
        """Settle what the GM left unsaid, such as the pitch, so that the stored action means one thing."""
        return self

    def each(self, scene: AnyScene) -> list[Self]:
        """The rulings that it stands for."""
        return [self]

    def dated(self, today: str) -> Self:
        return self

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        """Why a member of a group has no part in it, beyond its being refused."""
        return ""

    def without_numbers(self) -> Self | None:
        """As the players are told it of an NPC, if they are."""
        return self

    def refuse_secrecy(self) -> None:
        if self.in_the_open:
            raise Refusal(
                f"That can't be secret: {self.in_the_open}.",
                "Leave out --secret, or log it when they learn of it.",
            )

    def footing(self, scene: AnyScene) -> int:
        routes = referred(self, Refers.ROUTE) if self.sited else ()
        return sum(scene.state.routes[id].below for id in routes if id in scene.state.routes)

    def declared(self, scene: AnyScene) -> Self:
        action = self.declare(scene)
        return replace(action, foot=foot) if (foot := action.footing(scene)) != action.foot else action

    def judge(self, table: AnyTable) -> None:
        raise NotImplementedError(f"{type(self).__name__} has no judge()")

    def headline(self, cast: Cast) -> str:
        raise NotImplementedError(f"{type(self).__name__} has no headline()")


def judge(
    action: Action, scene: Scene[Body], dice: Dice, ruling: int, secret: bool = False
) -> tuple[Verdict, State[Body]]:
    """What comes of an action, and the state after it. The scene is left as it was."""
    table = Table(scene.ruleset, scene.state, dice, ruling, secret)
    if secret:
        action.refuse_secrecy()
    if action.footing(scene) != action.foot:
        raise Refusal("The route's foot is not where it was, so that would mean another spot.")
    try:
        with suppress(Interrupted):
            action.judge(table)
        scene.ruleset.settle(table, action, scene.state)
    except MissingRoll as missing:
        missing.so_far = action, table
        raise
    return table.verdict, table.state
