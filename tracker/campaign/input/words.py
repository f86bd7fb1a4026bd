"""Reading the words of a command: which are names, which are rolls, and how many rulings they make."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign.input.groups import Options, excepted, shares, sole_actor, thinned
from tracker.campaign.input.options import build, read_rolls, remark, roll_words, texts
from tracker.campaign.input.request import Request
from tracker.campaign.orders import NewRuling
from tracker.campaign.passing_over import carried_out
from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.judging import Action, AnyScene
from tracker.model.references import PEOPLE, Refers, links_of, referred
from tracker.model.wording import folded, quoted

MOST_READINGS = 20


class Wording(Struct):
    """One way to group the words of a request."""

    words: list[str]
    options: Options


@cache
def naming_fields(kind: type[Action]) -> list[Field]:
    named = {link.field for link in links_of(kind) if link.to in (*PEOPLE, Refers.ROUTE)}
    return [field for field in fields_of(kind) if field.name in named]


@cache
def takes_rolls(kind: type[Action]) -> bool:
    """Otherwise a number, or a word with = in it, is part of what the action says."""
    return (
        not kind.sets_up
        and bool(naming_fields(kind))
        and not any(field.arg.keys for field in fields_of(kind))
    )


def place_words(fields: Sequence[Field], words: Sequence[str]) -> Options:
    """Deal words out to an action's arguments. The last takes the rest, so `raven crag` needs no quotes."""
    arguments = [field for field in fields if field.arg.positional]
    if not (arguments and words):
        return {}
    *leading, last = arguments
    placed: Options = {}
    rest = list(words)
    for field in leading:
        if rest and "=" not in rest[0]:
            placed[field.name] = rest.pop(0)
    if rest:
        placed[last.name] = rest if last.arg.many else " ".join(rest)
    return placed


def options_and_rolls(
    kind: type[Action], wording: Wording, rolls: Sequence[str]
) -> tuple[Options, list[str]]:
    words, rolls = list[str](), list(rolls)
    for word in wording.words:
        if takes_rolls(kind) and parsers.looks_like_roll(word):
            rolls.append(word)
        elif sole_actor(kind) and len(words) == 1 and (words[0].endswith(",") or word.startswith(",")):
            words[0] += word  # ada, bram
        else:
            words.append(word)
    return wording.options | place_words(fields_of(kind), words), rolls


def read(
    kind: type[Action], wording: Wording, request: Request, scene: AnyScene, amends: Action | None
) -> list[NewRuling]:
    note, secret = remark(request.note, scene), bool(request.secret)
    options, rolls = options_and_rolls(kind, wording, roll_words(request.rolls))
    out, orders = excepted(kind, options, scene), list[NewRuling]()
    for share in shares(kind, options, rolls, out, scene):
        action, passed = thinned(build(kind, share.options, scene, amends), options, out, scene)
        order = NewRuling(action, read_rolls(kind, share.rolls, scene.ruleset), note, secret, passed=passed)
        if share.group:
            why = action.passes_over(scene, action.actors[0], share.group)
            order = replace(order, in_group=True, excuse=why)
        orders += [replace(order, action=each) for each in action.each(scene)]
    if note and len(orders) > 1:
        # One note for them all may speak of any of them.
        hidden = [any(scene.character(id).secret for id in order.action.actors) for order in orders]
        orders = [
            order if own or not any(hidden) else replace(order, note="")
            for order, own in zip(orders, hidden, strict=True)
        ]
    return orders


def spells(typed: Sequence[str], name: Sequence[str]) -> bool:
    """The first word may be shortened, and the last may run on to another name."""
    first, *rest = [folded(word) for word in typed]
    start, end = first.rpartition(",")[2], rest.pop().partition(",")[0]
    return bool(start) and name[0].startswith(start) and [*rest, end] == name[1:]


def joined(typed: Sequence[str], name: Sequence[str]) -> str:
    before, comma, _ = typed[0].rpartition(",")
    return before + comma + " ".join([name[0], *typed[1:]])


def runs_of(words: list[str], names: list[list[str]], apart: int | None) -> tuple[list[str], int]:
    """The words with each name made one, but for the `apart`th; and how many names there were."""
    words, at, found = list(words), 0, 0
    while at < len(words) - 1:
        fits = [
            name
            for name in names
            if at + len(name) <= len(words) and spells(words[at : at + len(name)], name)
        ]
        fits = [name for name in fits if len(name) == max(map(len, fits))]
        fits = [name for name in fits if folded(words[at]).rpartition(",")[2] == name[0]] or fits
        if len(fits) == 1 and (found := found + 1) - 1 != apart:
            run = slice(at, at + len(fits[0]))
            runs_on = "," in words[run][-1]
            words[run] = [joined(words[run], fits[0])]
            at -= runs_on
        at += 1
    return words, found


def wordings(kind: type[Action], request: Request, scene: AnyScene) -> Iterator[Wording]:
    """A name of several words needs no quotes, so `guard 2` may be Guard 2, or Guard and a roll of 2."""
    words, options = list(request.words), dict(request.options)
    known = scene.state.names.values() if words and naming_fields(kind) else ()
    if names := [folded(name).split() for name in known if " " in name]:
        together, count = runs_of(words, names, None)
        for field in naming_fields(kind):  # --by guard 2
            *others, last = texts(options.get(field.name) or "")
            for at, word in enumerate(words):
                if len(name := runs_of([last, word], names, None)[0]) == 1:
                    value = [*others, *name] if field.arg.many else name[0]
                    rest = runs_of(words[:at] + words[at + 1 :], names, None)[0]
                    yield Wording(rest, options | {field.name: value})
        if count:
            yield Wording(together, options)
        for apart in range(count if 1 < count <= MOST_READINGS else 0):
            yield Wording(runs_of(words, names, apart)[0], options)
    yield Wording(words, options)


def refuse_lost_option(request: Request) -> None:
    """Phones and word processors spoil `--secret` in many ways, and each would publish the ruling."""
    texts = [
        *request.words,
        request.note or "",
        *[each for each in request.options.values() if isinstance(each, str)],
    ]
    if request.secret or "secret" not in " ".join(texts).lower():
        return
    alone = any(
        word.lower() == "secret" and (" " in before or not before.strip("-–—"))
        for before, word in pairwise(request.words)
    )
    if alone or any(re.search(r"(?i)(--|[–—])secret\W*$", text) for text in texts):
        raise BadInput(
            "The word secret would be told as text, and looks like the option.",
            "The option is --secret, with a space before it and nothing after. Or else reword the text.",
        )


def subjects(orders: list[NewRuling]) -> list[list[int]]:
    return [referred(order.action, *PEOPLE, Refers.ROUTE) for order in orders]


def orders_in(
    kind: type[Action], request: Request, scene: AnyScene, amends: Action | None = None
) -> list[NewRuling]:
    """The only reading that works. Of two that name the same characters and routes, the fuller names win."""
    refuse_lost_option(request)
    if len(ways := list(wordings(kind, request, scene))) == 1:
        return read(kind, ways[0], request, scene, amends)
    working: list[tuple[list[NewRuling], list[NewRuling]]] = []
    errors = []
    for wording in ways:
        try:
            orders = read(kind, wording, request, scene, amends)
            declared = [
                order if order.in_group else NewRuling(order.action.declare(scene), order.rolls)
                for order in orders
            ]
        except TrackerError as error:
            errors.append(error)
            continue
        if all(subjects(declared) != subjects(other) for _, other in working):
            working.append((orders, declared))
    if not working:
        raise errors[0]
    if len(working) > 1:
        raise two_readings(working[0][1], working[1][1], scene)
    return working[0][0]


def two_readings(one: list[NewRuling], other: list[NewRuling], scene: AnyScene) -> BadInput:
    cast = parsers.cast_of(scene)

    def told(orders: list[NewRuling]) -> str:
        rolls = [f"{roll.name}={roll}" for order in orders for roll in order.rolls]
        deeds = "; ".join(order.action.headline(cast) for order in orders)
        return f'"{deeds}"' + (f" with {' '.join(rolls)}" if rolls else "")

    name = max((cast.name(id) for ids in subjects(one) for id in ids), key=lambda name: name.count(" "))
    roll = next((f"{roll.name}={roll}" for order in other for roll in order.rolls), "")
    return BadInput(
        f"That could be {told(one)}, or {told(other)}.",
        f"Put the name in quotes, as in {quoted(name)}"
        + (f", or name the roll, as in {roll}." if roll else "."),
    )


def is_found(read: Callable[[Any, AnyScene], object], typed: object, scene: AnyScene) -> bool:
    with suppress(Refusal):
        read(typed, scene)
        return True
    return False


def climbs_in(request: Request, scene: AnyScene) -> list[Action]:
    """For the odds, where spaces too may part the climbers. The route is the longest run of last words."""
    words = list(request.words)
    kind = scene.ruleset.actions["log climb"]
    try:
        orders = orders_in(kind, request, scene)
    except TrackerError:
        ends = [at for at in range(2, len(words) + 1) if is_found(parsers.characters, words[:at], scene)]
        if not ends:
            raise
        split = next((at for at in ends if is_found(parsers.route, " ".join(words[at:]), scene)), ends[-1])
        orders = orders_in(kind, replace(request, words=[",".join(words[:split]), *words[split:]]), scene)
    if any(order.rolls for order in orders):
        raise BadInput("odds takes no rolls: it tries them all.", "For example: tracker odds Bram Crag")
    return carried_out(orders, lambda order: order.action.declare(scene))[0]
