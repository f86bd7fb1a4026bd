"""`tracker route`."""

import click

from tracker.campaign.reports import route_report
from tracker.cli import completion, importing
from tracker.cli.commands import json_option
from tracker.cli.desk import Desk
from tracker.cli.recording import Actions
from tracker.model import readers
from tracker.telling.lines import Line
from tracker.telling.sketch import sketch
from tracker.telling.status import route_list


@click.group("route", cls=Actions, example="tracker route list")
def command() -> None:
    """Add, change and look at routes."""


command.add_command(importing.routes)


@command.command(example="tracker route show Crag")
@click.argument("name", nargs=-1, required=True, metavar="NAME", shell_complete=completion.routes)
@json_option
@click.pass_obj
def show(desk: Desk, name: tuple[str, ...], as_json: bool) -> None:
    """Draw a route, with its pitches, aids and climbers."""
    scene = desk.campaign.scene()
    route = scene.route(readers.route(" ".join(name), scene))
    if as_json:
        desk.say_json({"name": route.name, **route_report(scene, route)})
    else:
        desk.say(sketch(route, scene.state, readers.cast_of(scene)))


@command.command("list", example="tracker route list")
@json_option
@click.pass_obj
def list_all(desk: Desk, as_json: bool) -> None:
    """List the routes and their aids."""
    scene = desk.campaign.scene()
    routes = list(scene.state.routes.values())
    if as_json:
        desk.say_json({"routes": {each.name: route_report(scene, each) for each in routes}})
        return
    advice = Line(desk.pointed("No routes yet. Add one: tracker route add Crag --pitch 60ft"))
    desk.say(route_list(routes, readers.cast_of(scene)) or [advice])
