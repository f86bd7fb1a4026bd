"""`tracker serve`."""

import io
import os
from contextlib import suppress

import click

from tracker.cli.console import APP, Console
from tracker.cli.usage import Command, json_option
from tracker.text.lines import Line, columns


@click.command("serve", cls=Command, example="tracker serve --lan")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8137,
    metavar="N",
    help="Default: 8137. 0 is any free one.",
)
@click.option(
    "--lan", is_flag=True, help="Let other devices on your network in, and show a QR code for the players."
)
@click.option(
    "--allow-origin", "origins", metavar="URL", multiple=True, help="Let that site's macros use the API."
)
@click.option("--public-url", metavar="URL", help="The address of a tunnel or a proxy that leads here.")
@click.option("--new-links", is_flag=True, help="End every earlier link to this campaign's table.")
@json_option
@click.pass_obj
def command(
    console: Console,
    port: int,
    lan: bool,
    origins: tuple[str, ...],
    public_url: str | None,
    new_links: bool,
    as_json: bool,
) -> None:
    """Open the live table in a browser: a link for you, one for watching, and one for each player."""
    from tracker.web import server  # the web libraries are slow to load
    from tracker.web.links import GM, WATCH, Links, chosen_tokens

    campaign = console.campaign
    links = Links(os.path.join(click.get_app_dir(APP), "links", campaign.identity), chosen_tokens())
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        access = server.access_for(links, port, lan, public_url, origins)
        if new_links:
            links.keep({})
        own = access.link(GM) if public_url else f"http://{server.LOOPBACK}:{port}/{links.token(GM)}/"
        if as_json:
            console.say_json({"gm": own, "players": access.link(WATCH)})
        else:
            rows = [["GM:", own], ["Players:", access.link(WATCH)]]
            rows += [
                ["or", f"http://{host}:{port}/{links.token(WATCH)}/"]
                for host in server.lan_addresses()[1:] * lan
            ]
            rows += [[f"{each.name}:", access.link(str(each.id))] for each in campaign.scene().state.party]
            first, *rest = columns(rows)
            console.say([Line(first, "heading"), *map(Line, rest)])
            if lan or public_url:
                import segno

                segno.make(access.link(WATCH)).terminal(code := io.StringIO(), compact=True)
                click.echo(code.getvalue())
            advice = "Keep your own link to yourself. Its Menu has a QR code for each seat. Ctrl-C stops."
            console.say([Line(advice, "faint")])
        if not links.lasting:
            console.say(
                [Line(f"Can't write {links.path}, so these links end when this stops.", "alarm")], err=True
            )
        path = campaign.path
        console.close()  # or the file couldn't be replaced, on Windows
        with suppress(KeyboardInterrupt):
            server.serve(path, access, listener)
