"""Beginning a campaign, and its settings, sessions and characters."""

import itertools
import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import CampaignBegan, CharacterAdded, SessionStarted, SettingsChanged, SheetChanged
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.routes import Scalar
from tracker.model.wording import folded, quoted
from tracker.rules.shared.fields import Who
from tracker.rules.shared.weather import tell_weather

MOST_CHARACTERS = 1000  # each ruling is judged on a copy of them all

Values = dict[str, Scalar]


def setting_values(words: list[str], scene: AnyScene) -> Values:
    return parsers.key_values(words, scene.ruleset.settings, scene, "setting")


def sheet_values(words: list[str], scene: AnyScene) -> Values:
    return parsers.key_values(words, scene.ruleset.sheet_keys, scene, "sheet key", may_be_empty=True)


def filled(sheet: Values) -> Values:
    """An empty value stands for the key's default."""
    return {key: value for key, value in sheet.items() if value != ""}


def character_name(text: str, scene: AnyScene) -> str:
    if "," in text:
        raise BadInput(f"'{text}' can't be a name: a comma parts one climber from the next.", "Leave it out.")
    return parsers.new_name(text, scene)


def calendar_date(text: str, scene: AnyScene) -> str:
    from calendar import monthrange

    match = re.fullmatch(r"([1-9]\d{3})[-/.](0?[1-9]|1[0-2])[-/.](\d\d?)", text.strip())
    year, month, day = map(int, match.groups()) if match else (1, 1, 0)
    if not 1 <= day <= monthrange(year, month)[1]:
        raise BadInput(f"'{text}' is not a date.", "Put the year first, as in 2027-01-31.")
    return f"{year}-{month:02}-{day:02}"


def refuse_duplicate(name: str, taken: Iterable[str], what: str) -> None:
    wanted = folded(name)
    for other in taken:
        if folded(other) == wanted:
            raise Refusal(
                f"There is already a {what} called {other}.",
                f"Choose another name, or look at that one: tracker {what} show {quoted(other)}",
            ).about("options.name")


def refuse_crowd(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(
            f"A campaign has at most {MOST_CHARACTERS:,} characters.", "Start another for the rest."
        )


Settings = Annotated[
    Values,
    Arg(
        "The settings.",
        setting_values,
        "KEY=VALUE",
        positional=True,
        many=True,
        keys=lambda game: game.settings,
    ),
]
Sheet = Annotated[
    Values,
    Arg(
        "The sheet.", sheet_values, "KEY=VALUE", positional=True, many=True, keys=lambda game: game.sheet_keys
    ),
]


class Begin(Action, frozen=True, kw_only=True, tag="begin.1"):
    verb: ClassVar[str] = "init"
    sets_up: ClassVar[bool] = True

    name: Annotated[str, Arg("The campaign's name.", parsers.label, "TEXT")] = ""
    settings: Settings = {}
    date: str = ""

    def dated(self, today: str) -> Self:
        return replace(self, date=today)

    def judge(self, table: AnyTable) -> None:
        # Every value is recorded, so that a later release's defaults can't change this campaign.
        keys = table.ruleset.settings
        defaults = {name: key.default for name, key in keys.items() if key.default is not None}
        table.emit(CampaignBegan(self.name, defaults | self.settings))

    def headline(self, cast: Cast) -> str:
        return f"The campaign begins{': ' if self.name else ''}{self.name}"


class SetRules(Action, frozen=True, kw_only=True, tag="set-rules.1"):
    """Change a setting, from this ruling on."""

    verb: ClassVar[str] = "rules set"
    example: ClassVar[str] = "rope_time=2m"
    sets_up: ClassVar[bool] = True

    settings: Settings

    def judge(self, table: AnyTable) -> None:
        table.emit(SettingsChanged(self.settings))

    def headline(self, cast: Cast) -> str:
        return f"Settings change: {cast.values(self.settings)}"


class StartSession(Action, frozen=True, kw_only=True, tag="start-session.1"):
    """Start the next session. Everyone's clocks line up; aids, fatigue and injuries stay."""

    verb: ClassVar[str] = "session start"
    example: ClassVar[str] = '"The north face"'
    sets_up: ClassVar[bool] = True

    title: Annotated[str, Arg("The session's title.", parsers.label, "TITLE", positional=True)] = ""
    date: Annotated[str, Arg("The day that it is played, if not today.", calendar_date, "YYYY-MM-DD")] = ""

    def dated(self, today: str) -> Self:
        return replace(self, date=self.date or today)

    def judge(self, table: AnyTable) -> None:
        clock = table.state.clock
        for weather in table.state.weather:
            table.show("gm", outcome=f"Weather: {tell_weather(weather, parsers.cast_of(table))}")
        for character in table.state.in_play:
            table.wait(character, clock)
        table.emit(SessionStarted(self.title))

    def headline(self, cast: Cast) -> str:
        return f"A new session starts{': ' if self.title else ''}{self.title}"


class Reading(Struct, frozen=True):
    """What a file said of a character, so that the next import can tell what has changed in it."""

    name: str
    texts: dict[str, str]  # only what was new: each import can then be undone, or be secret, by itself


class AddCharacter(Action, frozen=True, kw_only=True, tag="add-character.1"):
    """Add a character. A key that you leave out takes the game's default."""

    verb: ClassVar[str] = "character add"
    example: ClassVar[str] = "Dara {sheet}"
    sets_up: ClassVar[bool] = True

    name: Annotated[str, Arg("The character's name.", character_name, "NAME", positional=True)]
    sheet: Sheet = {}
    count: Annotated[int | None, Arg("Add so many, numbered.", parsers.whole(1, 100), "N")] = None
    read: Reading | None = None

    def each(self, scene: AnyScene) -> list[Self]:
        """Numbered on from any that there are."""
        if not self.count:
            return [self]
        taken = {folded(each.name) for each in scene.state.characters.values()}
        names = (name for nth in itertools.count(1) if folded(name := f"{self.name} {nth}") not in taken)
        return [replace(self, name=name, count=None) for name in itertools.islice(names, self.count)]

    def without_numbers(self) -> Self:
        return replace(self, sheet={}, read=None)

    def judge(self, table: AnyTable) -> None:
        refuse_duplicate(self.name, [each.name for each in table.state.characters.values()], "character")
        refuse_crowd(len(table.state.characters) + 1)
        table.ruleset.sheet(sheet := filled(self.sheet))
        table.emit(CharacterAdded(table.ruling, self.name, sheet, table.ruleset.body(), table.secret))

    def headline(self, cast: Cast) -> str:
        return f"{self.name} joins: {cast.values(filled(self.sheet))}".removesuffix(": ")


class SetCharacter(Action, frozen=True, kw_only=True, tag="set-character.1"):
    """Change a character's sheet, from this ruling on. KEY= with no value puts back the default."""

    verb: ClassVar[str] = "character set"
    example: ClassVar[str] = "Ada {sheet}"
    sets_up: ClassVar[bool] = True

    who: Who
    sheet: Sheet
    read: Reading | None = None

    def without_numbers(self) -> None:
        return None

    def judge(self, table: AnyTable) -> None:
        character, rivals = table.character(self.who), table.ruleset.rival_keys
        sheet = filled(self.sheet)
        cleared = [key for key in self.sheet if key not in sheet] + [
            rivals[key] for key in sheet if key in rivals
        ]
        before = replace(character)
        table.emit(SheetChanged(self.who, sheet, tuple(cleared)))
        table.ruleset.sheet(character.sheet)
        table.ruleset.check_sheet_change(before, character)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)}'s sheet changes: {cast.values(self.sheet)}".removesuffix(": ")
