"""What the GM gets for tapping something. Each is drawn in the hub's worker, from the address's query."""

from collections.abc import Callable, Mapping

import segno

from tracker.campaign.input import choices
from tracker.campaign.input.options import action_named
from tracker.model import parsers
from tracker.model.judging import AnyScene
from tracker.model.state import AnyCharacter
from tracker.recap import FORMATS
from tracker.rules.shared.checks import existing_pitch
from tracker.rules.shared.climbing import Climb
from tracker.text.corrections import tell_correction
from tracker.text.sketch import describe_aid, describe_pitch
from tracker.text.story import one_line
from tracker.web import forms
from tracker.web.hub import Hub
from tracker.web.links import WATCH
from tracker.web.moves import moves_of
from tracker.web.pages import render
from tracker.web.screens import card
from tracker.web.seats import sheet_rows

Query = Mapping[str, str]

ON_A_CLIMBER = (
    "log climb",
    "log fall",
    "log injury",
    "log haul",
    "log tie",
    "log move",
    "log condition",
    "log leave",
)
ON_A_PITCH = ("route set", "log found", "log cut", "log weather", "route extend")
TITLES = {
    "character set": "Change sheet", "route set": "Change pitch", "rules set": "House rules",
    "character return": "Bring back character", "log found": "Found aids", "log remove": "Remove aids",
    "log tie": "Tie in",
}  # fmt: skip


def title_of(verb: str) -> str:
    group, _, word = verb.partition(" ")
    return TITLES.get(verb) or (word.title() if group == "log" else f"{word.title()} {group}")


def number_in(query: Query, name: str) -> int:
    text = query.get(name, "").strip()
    return -parsers.ruling_number(text[1:]) if text.startswith("-") else parsers.ruling_number(text)


def character_in(query: Query, scene: AnyScene) -> AnyCharacter:
    return scene.character(number_in(query, "id"))


def climber(hub: Hub, query: Query) -> str:
    feed = hub.feed(gm=True)
    character = character_in(query, scene := feed.scene())
    down, known = character.id in feed.descending, hub.feed(gm=False).scene().state.routes
    return render(
        "climber.html",
        card=card(scene, feed.cast(scene), character),
        moves=moves_of(scene, character, down, gm=True),
        hidden=[each.name for each in scene.state.listed_routes if each.id not in known],
        has_seat=character in scene.state.party,
        others={verb: title_of(verb) for verb in ON_A_CLIMBER},
        rows=sheet_rows(scene, character, feed),
        sheet_first="sheet" in query,
    )


def pitch(hub: Hub, query: Query) -> str:
    feed = hub.feed(gm=True)
    route = (scene := feed.scene()).route(number_in(query, "route"))
    number, cast = existing_pitch(route, number_in(query, "pitch")), feed.cast(scene)
    return render(
        "pitch.html",
        route=route.name,
        number=number,
        about=describe_pitch(route.pitch(number), cast).replace("=", ": "),
        aids=[describe_aid(aid, cast) for aid in route.aids if aid.pitch == number],
        verbs={verb: title_of(verb) for verb in ON_A_PITCH},
    )


def menu(hub: Hub, query: Query) -> str:
    """With `before`, it is only what can be inserted there."""
    verbs = [verb for verb in hub.campaign.ruleset.actions if verb != "init"]
    sections = {
        heading: [verb for name in names.split() if (verb := f"log {name}") in verbs]
        for heading, names in choices.SECTIONS.items()
    }
    placed = {verb for each in sections.values() for verb in each}
    sections[list(sections)[-1]] += [verb for verb in verbs if verb.startswith("log ") and verb not in placed]
    sections["Setting up"] = sorted(verb for verb in verbs if not verb.startswith("log "))
    titled = {heading: {verb: title_of(verb) for verb in each} for heading, each in sections.items()}
    return render("menu.html", sections=titled, before=query.get("before") and number_in(query, "before"))


def form(hub: Hub, query: Query) -> str:
    campaign, before = hub.campaign, number_in(query, "before") if query.get("before") else None
    kind, given = action_named(campaign.ruleset, query.get("verb", "")), dict(query)
    scene = campaign.scene_before(before) if before else campaign.scene()
    for each in scene.state.in_play if issubclass(kind, Climb) else ():
        if each.name == given.get("who") and each.id in hub.feed(gm=True).descending and each.along:
            given["down"] = "yes"
    if kind.verb == "route set" and given.get("route"):
        given["pitch"] = given.get("pitch") or "1"
    return render(
        "form.html",
        title=title_of(kind.verb) + (f", before #{before}" if before else ""),
        about=choices.description(kind),
        verb=kind.verb,
        body={"before": before, "dry_run": True} if before else {},
        inputs=forms.option_inputs(kind, scene, given, None) + forms.roll_inputs(kind, scene, None),
        changes_only=forms.todays_values(kind, scene, given) is not None,
        amends=None,
        can_call=bool(kind.dice) and not before,
        has_odds=kind.verb == "log climb" and not before,
    )


def amend(hub: Hub, query: Query) -> str:
    campaign, number = hub.campaign, number_in(query, "ruling")
    ruling, scene = campaign.ruling(number), campaign.scene_before(number)
    kind = type(ruling.action)
    return render(
        "form.html",
        title=f"Amend #{number}",
        about=ruling.action.headline(campaign.story().whole_cast()),
        verb="amend",
        body={"ruling": number, "dry_run": True},
        inputs=forms.option_inputs(kind, scene, {}, ruling.action) + forms.roll_inputs(kind, scene, ruling),
        changes_only=True,
        amends=ruling,
        can_call=False,
        has_odds=False,
    )


def uphold(hub: Hub, query: Query, again: bool = False) -> str:
    feed, number = hub.feed(gm=True), number_in(query, "ruling")
    cast = feed.cast(feed.scene())
    objections = [
        tell_correction(each, number, cast) for ruling, each in feed.objections if ruling.number == number
    ]
    title = one_line(hub.campaign.ruling(number), cast).text
    return render(
        "uphold.html", number=number, title=title, objections=objections, seen=feed.seq, again=again
    )


def links(hub: Hub, query: Query) -> str:
    roles = {str(each.id): each.name for each in hub.feed(gm=False).scene().state.party} | {
        WATCH: "For watching"
    }
    shown = [
        (
            role,
            name,
            link,
            segno.make(link).svg_inline(omitsize=True, light="#fff", border=3, title="QR code"),
        )
        for role, name in roles.items()
        for link in [hub.access.link(role)]
    ]
    return render("links.html", links=shown, local="//127.0.0.1:" in hub.access.address)


def recaps(hub: Hub, query: Query) -> str:
    return render("recaps.html", formats=FORMATS, sessions=[*hub.feed(gm=False).story.sessions][::-1])


def files(hub: Hub, query: Query) -> str:
    return render("files.html", what="route" if "routes" in query else "character")


DIALOGS: dict[str, Callable[[Hub, Query], str]] = {
    each.__name__: each for each in (climber, pitch, menu, form, amend, uphold, links, recaps, files)
}
