"""`tracker odds`. Its options are those of the campaign's `log climb`."""

from typing import Any

import click

from tracker.campaign.reports import odds_report
from tracker.cli.commands import Command
from tracker.cli.desk import Desk, game_at
from tracker.cli.recording import ActionCommand, option_for
from tracker.errors import BadInput, Refusal
from tracker.model import readers
from tracker.model.table import AnyScene

EXAMPLE = "tracker odds Bram Crag"
HELP = """Work out the exact chances of a climb, and store nothing.

It takes the options of `log climb`. With one name it also shows the alternatives, and what a fall would do.
With several it shows who should lead.
"""


def is_found(read: Any, word: object, scene: AnyScene) -> bool:
    try:
        read(word, scene)
    except Refusal:
        return False
    return True


def climbers_and_route(words: list[str], scene: AnyScene) -> tuple[list[str], str | None]:
    """The route is the longest run of last words that names one, or else what follows the characters."""
    starts = range(1, len(words))
    named = (at for at in starts if is_found(readers.route, " ".join(words[at:]), scene))
    strange = (at for at in starts if not is_found(readers.characters, [words[at]], scene))
    split = next(named, None) or next(strange, len(words))
    climbers = readers.characters(words[:split], scene)
    return [scene.character(id).name for id in climbers], " ".join(words[split:]) or None


class Weighing(ActionCommand):
    def __init__(self, desk: Desk) -> None:
        ruleset = game_at(desk)
        super().__init__(ruleset.actions["log climb"], ruleset, "odds", HELP, EXAMPLE)
        own = [option_for(self.kind, field) for field in self.fields if not field.arg.positional]
        self.params = [*own, *[param for param in self.params if param.name in ("as_json", "words")]]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["WHO...", "[ROUTE]", "[OPTIONS]"]

    def invoke(self, ctx: click.Context) -> None:
        from tracker.telling.odds import ranked, tell_odds, tell_party

        desk: Desk = ctx.obj
        scene, words = desk.campaign.scene(), list(ctx.params["words"])
        if any(map(readers.looks_like_roll, words)):
            raise BadInput("odds takes no rolls: it tries them all.", f"For example: {EXAMPLE}")
        names, route = climbers_and_route(words, scene)
        if not names:
            raise BadInput("odds needs WHO.", f"For example: {EXAMPLE}")
        options = {field.name: ctx.params[field.name] for field in self.fields if not field.arg.positional}
        party = [desk.campaign.odds(name, route, len(names) == 1, **options) for name in names]
        cast = readers.cast_of(scene)
        if not ctx.params["as_json"]:
            desk.say(tell_odds(party[0], cast) if len(party) == 1 else tell_party(party, cast))
        elif len(party) == 1:
            desk.say_json(odds_report(party[0]))
        else:
            reports = {cast.name(odds.climb.who): odds_report(odds) for odds in ranked(party)}
            desk.say_json({"leader": next(iter(reports)), "party": reports})


class Odds(Command):
    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        assert parent
        return Weighing(parent.obj).make_context(info_name, args, parent, **extra)


command = Odds("odds", help=HELP, example=EXAMPLE)
