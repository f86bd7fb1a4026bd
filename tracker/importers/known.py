"""What the history says of each character: their names, what files have said, and what they have had."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from tracker.campaign import Campaign
from tracker.campaign.sessions import standing_of_kind
from tracker.errors import Refusal
from tracker.model.judging import Action, AnyScene
from tracker.model.routes import Scalar
from tracker.model.state import AnyCharacter
from tracker.model.wording import folded, listed, nearest
from tracker.rules.shared.casting import RenameCharacter
from tracker.rules.shared.setup import AddCharacter, SetCharacter, Values
from tracker.store.places import LAST


class Known(Struct):
    character: AnyCharacter
    names: set[str]  # all that they have gone by, folded
    names_in_files: set[str] = set()
    texts: dict[str, str] = {}  # what a file last said of each key
    joined_with: Values = {}
    changes: list[Values] = []

    def has_had(self, key: str, value: Scalar) -> bool:
        return value == self.joined_with.get(key, "") or any(each.get(key) == value for each in self.changes)


def standing(campaign: Campaign, before: int | None, *kinds: type[Action]) -> Iterator[tuple[int, Action]]:
    """The rulings of each kind, in the story's order."""
    ledger = campaign.referee.ledger
    end = LAST if before is None else ledger.ruling(before).place
    for kind in kinds:
        for each in standing_of_kind(ledger, kind):
            if each.row.place < end:
                yield each.row.ruling, ledger.codec.action(each)


def everyone(campaign: Campaign, scene: AnyScene, before: int | None) -> list[Known]:
    known = {id: Known(each, {folded(each.name)}) for id, each in scene.state.characters.items()}
    for number, action in standing(campaign, before, AddCharacter, SetCharacter, RenameCharacter):
        if not isinstance(action, AddCharacter | SetCharacter | RenameCharacter):
            continue  # it is damaged
        if (one := known.get(number if isinstance(action, AddCharacter) else action.who)) is None:
            continue
        if isinstance(action, SetCharacter):
            one.changes.append(action.sheet)
        else:
            one.names.add(folded(action.name))
        if isinstance(action, AddCharacter):
            one.joined_with = action.sheet
        if not isinstance(action, RenameCharacter) and action.read:
            one.names_in_files.add(folded(action.read.name))
            one.texts |= action.read.texts
    return list(known.values())


def lookalike(name: str, texts: Mapping[str, str], absent: Sequence[Known]) -> Known | None:
    """Who a newcomer may be, renamed in the file: one with the same sheet, or a like sheet and name."""
    own = {key: text for key, text in texts.items() if text}
    for each in absent:
        same = sum(each.texts.get(key) == text for key, text in own.items())
        if same and 3 * same >= 2 * len(own):
            words = {word for other in each.names for word in other.split() if len(word) > 2} - {"the"}
            if same == len(own) > 3 or words & set(folded(name).split()) or nearest(name, each.names, 0.8):
                return each
    return None


def chosen_by_name(known: list[Known], name: str, in_file: str) -> Known | None:
    """For --name: whoever has it, or whoever the same command brought in and has since been renamed."""
    now = [each for each in known if folded(each.character.name) == folded(name)]
    renamed = [
        each
        for each in known
        if folded(name) in each.names and folded(in_file or name) in each.names_in_files
    ]
    return next(iter(now or (renamed if folded(name) != folded(in_file) else [])), None)


def matched(known: list[Known], names: Sequence[str]) -> list[Known | None]:
    """Who each of a file's names is: whoever was read under it, or else has it, or else once had it."""
    wanted = set(map(folded, names))
    read_as, once = defaultdict[str, list[Known]](list), defaultdict[str, list[Known]](list)
    now = {folded(each.character.name): each for each in known}
    read = {name for each in known for name in each.names_in_files}
    for name, each in now.items():
        # If the file has caught up with a new name, the old one is free for somebody else.
        if name in wanted and (name in each.names_in_files or name not in read):
            read_as[name].append(each)
            continue
        for index, others in (read_as, each.names_in_files), (once, each.names):
            for other in others:
                index[other].append(each)
    found: list[Known | None] = []
    taken: set[int] = set()
    for name in names:
        key = folded(name)
        fits = [each for each in read_as[key] or once[key] if each.character.id not in taken]
        fits = [each for each in fits if each is now.get(key)] or fits
        if len(fits) > 1:
            raise Refusal(
                f"{name} could be {listed([each.character.name for each in fits[:8]], 'or')}.",
                "Say who with --name; a new name adds another. In a table, use the name that they have now.",
            )
        found.append(fits[0] if fits else None)
        taken |= {each.character.id for each in fits}
    return found
