"""Pitons, rope and hooks in packs. Until a kind is counted, there is always enough."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.game import Key
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import CharacterId
from tracker.model.rigging import GearChanged, GearCounted, tell_gear
from tracker.model.routes import HAIR
from tracker.model.state import AnyCharacter, AnyState
from tracker.model.wording import listed, quoted
from tracker.rules.shared.fields import Who

KINDS = {
    "pitons": Key(parsers.whole(0, 10_000), "How many pitons."),
    "rope": Key(parsers.distance, "What length of rope."),
    "hooks": Key(parsers.whole(0, 10_000), "How many grappling hooks."),
}


def amounts(words: list[str], scene: AnyScene) -> dict[str, float]:
    words = [word.replace("piton=", "pitons=").replace("hook=", "hooks=") for word in words]
    return {
        kind: float(amount)
        for kind, amount in parsers.key_values(words, KINDS, scene, "kind of gear").items()
    }


Amounts = Annotated[
    dict[str, float],
    Arg("The gear.", amounts, "KEY=VALUE", positional=True, many=True, keys=lambda game: KINDS),
]


def at_hand(state: AnyState, actor: AnyCharacter) -> list[AnyCharacter]:
    """The actor, and then those of the party who stand at the same spot."""
    beside = [each for each in state.party if (each.route, each.along) == (actor.route, actor.along)]
    return [actor, *[each for each in beside if each.id != actor.id and state.stance(each) == "standing"]]


def shortfall(scene: AnyScene, packs: Sequence[AnyCharacter], kind: str, amount: float) -> Refusal:
    cast, actor, have = parsers.cast_of(scene), packs[0], sum(each.gear.get(kind, 0) for each in packs)
    others = [each for each in scene.state.characters.values() if each.gear.get(kind) and each not in packs]
    elsewhere = listed([f"{each.name} has {tell_gear(kind, each.gear[kind], cast)}" for each in others[:6]])
    hint = f"gear {quoted(actor.name)} {kind}={cast.value('length' if kind == 'rope' else kind, amount)}"
    if others:
        given = cast.value("length" if kind == "rope" else kind, min(amount - have, others[0].gear[kind]))
        hint = f"give {quoted(others[0].name)} --to {quoted(actor.name)} {kind}={given}"
    return Refusal(
        f"That takes {tell_gear(kind, amount, cast)}, and {actor.name} has {tell_gear(kind, have, cast)}"
        f" to hand. {elsewhere or 'Nobody else has any'}.",
        f"tracker log {hint}",
    )


def insist(scene: AnyScene, packs: Sequence[AnyCharacter], kind: str, amount: float) -> None:
    if kind in scene.state.counted and sum(each.gear.get(kind, 0) for each in packs) < amount - HAIR:
        raise shortfall(scene, packs, kind, amount)


def take(table: AnyTable, packs: Sequence[AnyCharacter], kind: str, amount: float) -> None:
    """From each pack in turn."""
    insist(table, packs, kind, amount)
    for each in packs:
        if (taken := min(each.gear.get(kind, 0), amount)) > HAIR:
            table.emit(GearChanged(each.id, kind, -taken))
            amount -= taken


def stow(table: AnyTable, who: int, kind: str, amount: float) -> None:
    if amount and kind in table.state.counted:
        table.emit(GearChanged(who, kind, amount))


class Gear(Action, frozen=True, kw_only=True, tag="gear.1"):
    """Say what someone carries now. From then on each kind named is counted, for everyone."""

    verb: ClassVar[str] = "log gear"
    example: ClassVar[str] = "Ada pitons=12 rope=100ft"
    calm: ClassVar[bool] = True

    who: Who
    gear: Amounts

    def judge(self, table: AnyTable) -> None:
        table.emit(GearCounted(table.character(self.who).id, self.gear))

    def without_numbers(self) -> None:
        return None

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} packs"


class Give(Action, frozen=True, kw_only=True, tag="give.1"):
    """Pass gear from one pack to another, at any distance."""

    verb: ClassVar[str] = "log give"
    example: ClassVar[str] = "Ada --to Bram pitons=4"
    calm: ClassVar[bool] = True

    who: Who
    to: Annotated[CharacterId, Arg("Who gets it.", parsers.character, "WHO")]
    gear: Amounts

    def judge(self, table: AnyTable) -> None:
        giver, taker = table.character(self.who), table.character(self.to)
        if giver is taker:
            raise BadInput(f"{giver.name} has it already.", "Name someone else with --to.")
        for kind, amount in self.gear.items():
            if kind not in table.state.counted:
                raise Refusal(
                    f"Nobody is counting {kind}, so there is always enough.",
                    f"To start counting: tracker log gear {quoted(giver.name)} {kind}=N",
                )
            take(table, [giver], kind, amount)
            stow(table, self.to, kind, amount)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} passes gear{f' to {cast.name(self.to)}' if self.to else ''}"
