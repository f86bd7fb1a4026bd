"""What a game says of its characters, pitches and settings. `Ruleset` adds its actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, wraps
from typing import Any, Generic

from msgspec import Struct

from tracker.errors import Refusal
from tracker.model import events, movements, rigging, scenery
from tracker.model.events import Event
from tracker.model.found import FoundCharacter
from tracker.model.references import Id
from tracker.model.routes import Scalar
from tracker.model.state import Body, Character, HasState
from tracker.model.working import Rule

Sheet = Mapping[str, Any]

SHARED_EVENTS = (*events.EVENTS, *movements.EVENTS, *rigging.EVENTS, *scenery.EVENTS)


class Key(Struct, frozen=True):
    """One KEY=VALUE that a sheet, a pitch or the settings accept."""

    read: Callable[[str, HasState], Scalar]
    help: str
    default: Scalar | None = None


class Words(Struct, frozen=True):
    """What a recap says of a condition, after a name. An empty one is left unsaid."""

    began: str = ""
    ended: str = ""
    lasts: str = ""


CONDITION_WORDS = {
    "dead": Words("died", "was brought back to life", "is dead"),
    "unconscious": Words("lost consciousness", "came round", "is unconscious"),
    "incapacitated": Words("was left helpless", "could act again", "is helpless"),
    "stunned": Words("was stunned", "", "is stunned"),
    "prone": Words(),
}
DEEDS = {"log injury": "was struck", "log heal": "was healed"}


class Game(ABC, Generic[Body]):
    name: str
    title: str
    body: type[Body]  # a frozen struct whose defaults are an unhurt character
    sheet_keys: Mapping[str, Key]
    sheet_example: str
    # What could be taken off before a climb, and the sheet without it.
    unburdened: tuple[str, dict[str, Scalar]] = "", {}
    rival_keys: Mapping[str, str] = {}  # setting one of these sheet keys clears the other
    pitch_keys: Mapping[str, Key]
    settings: Mapping[str, Key]
    conditions: tuple[str, ...]  # those that its rules read or set
    condition_words: Mapping[str, Words] = CONDITION_WORDS  # where "was poisoned" wouldn't do
    deeds: Mapping[str, str] = DEEDS  # by verb: what a recap says was done to someone, before "by Ada"
    events: tuple[type[Event], ...]  # its own, beside the shared ones
    # For each retired tag, such as "note.1": from its stored fields to those of the next version.
    upcasts: Mapping[str, Callable[[dict[str, Any]], dict[str, Any]]] = {}
    rules: Mapping[str, Rule]
    programs: tuple[
        str, ...
    ] = ()  # whose exports `read_export` reads: "gcs", or "foundry:" and a system's id

    @abstractmethod
    def sheet(self, given: Mapping[str, Scalar]) -> Sheet:
        """The whole sheet, with what the GM left out derived. Refuses one that the game doesn't allow."""

    @abstractmethod
    def injuries(self, character: Character[Body]) -> list[dict[str, Any]]:
        """As `status --json` prints them."""

    @abstractmethod
    def injury_ids(self, character: Character[Body]) -> list[Id]:
        """Those that an event may refer to."""

    @abstractmethod
    def vitals(self, character: Character[Body]) -> str:
        """The running totals that follow a ruling, such as "fatigue 5"."""

    @abstractmethod
    def tell_injuries(self, character: Character[Body]) -> list[str]:
        """As `status` lists them."""

    def check_sheet_change(self, before: Character[Body], after: Character[Body]) -> None:
        """Refuse a new sheet that would itself do harm."""

    def demo(self) -> str:
        """The script that `tracker demo` plays: demo.txt, in the package that defines the game."""
        from importlib.resources import files

        if not (script := files(type(self).__module__).joinpath("demo.txt")).is_file():
            raise Refusal(f"{self.title} has no demo.txt.", f"tracker init --ruleset {self.name}")
        return script.read_text("utf-8")

    def read_export(self, program: str, data: dict[str, Any]) -> FoundCharacter:
        raise NotImplementedError(f"{type(self).__name__} has no read_export()")

    def conditions_of(self, character: Character[Body]) -> list[str]:
        """With any that simply follow from the character's numbers."""
        return sorted(character.conditions)

    def strength(self, character: Character[Body]) -> int:
        """On a scale where 10 is average."""
        return int(self.sheet(character.sheet)["strength"])

    def is_badly_hurt(self, character: Character[Body]) -> bool:
        return False

    def health(self, character: Character[Body]) -> str:
        """All that the players are told of how an NPC is."""
        if character.helpless:
            return "down"
        return (
            "badly hurt"
            if self.is_badly_hurt(character)
            else "hurt"
            if self.injuries(character)
            else "unhurt"
        )

    def recount(self, character: Character[Body], events: Sequence[Event]) -> list[str]:
        """What a recap says, after their name, of the game's own events among those. They have happened."""
        return ["was hurt"] * any(each.alarming and isinstance(each, self.events) for each in events)

    def describe(self, character: Character[Body]) -> list[str]:
        """How a recap leaves them, conditions apart. Each starts with "is" or "has"."""
        return [f"is {health}"] if "hurt" in (health := self.health(character)).split() else []

    def scars(self, character: Character[Body], events: Sequence[Event]) -> list[str]:
        """The harm among those events that is worth remembering, such as "a major wound"."""
        return []

    def hp(self, character: Character[Body]) -> int | None:
        return None


def remembered(derive: Callable[[Mapping[str, Scalar]], Sheet]) -> Callable[[Mapping[str, Scalar]], Sheet]:
    """For a game's whole sheet, which rules ask for at every turn and which seldom changes."""
    derived = lru_cache(maxsize=1000)(lambda items: derive(dict(items)))
    return wraps(derive)(lambda given: derived(tuple(given.items())))
