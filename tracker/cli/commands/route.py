"""`tracker route`."""

import click

from tracker.campaign.reports import route_report
from tracker.cli import completion
from tracker.cli.commands import importing
from tracker.cli.console import Console
from tracker.cli.recording import Actions
from tracker.cli.usage import json_option
from tracker.model import parsers
from tracker.text.lines import Line
from tracker.text.sketch import sketch
from tracker.text.status import route_list


@click.group("route", cls=Actions, example="tracker route list")
def command() -> None:
    """Add, change and look at routes."""


command.add_command(importing.routes)


@command.command(example="tracker route show Crag")
@click.argument("name", nargs=-1, required=True, metavar="NAME", shell_complete=completion.routes)
@json_option
@click.pass_obj
def show(console: Console, name: tuple[str, ...], as_json: bool) -> None:
    """Draw a route, with its pitches, aids and climbers."""
    scene = console.campaign.scene()
    route = scene.route(parsers.route(" ".join(name), scene))
    if as_json:
        console.say_json({"name": route.name, **route_report(scene, route)})
    else:
        console.say(sketch(route, scene.state, parsers.cast_of(scene)))


@command.command("list", example="tracker route list")
@json_option
@click.pass_obj
def list_all(console: Console, as_json: bool) -> None:
    """List the routes and their aids."""
    scene = console.campaign.scene()
    routes = scene.state.listed_routes
    if as_json:
        console.say_json({"routes": {each.name: route_report(scene, each) for each in routes}})
        return
    advice = Line(console.pointed("No routes yet. Add one: tracker route add Crag --pitch 60ft"))
    console.say(route_list(routes, parsers.cast_of(scene)) or [advice])
