"""`tracker serve`."""

import io
from contextlib import suppress

import click

from tracker.cli.console import Console
from tracker.cli.usage import Command, json_option
from tracker.text.lines import Line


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
@json_option
@click.pass_obj
def command(console: Console, port: int, lan: bool, origins: tuple[str, ...], as_json: bool) -> None:
    """Show the live table in a browser, with one link for you and one for the players."""
    from tracker.web import server  # the web libraries are slow to load

    path, access = console.campaign.path, server.access_for(lan, origins)
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        hosts = (server.lan_addresses() if lan else []) or [server.LOOPBACK]
        gm = f"http://{server.LOOPBACK}:{port}/{access.gm_token}/"
        players = [f"http://{host}:{port}/{access.players_token}/" for host in hosts]
        if as_json:
            console.say_json({"gm": gm, "players": players[0]})
        else:
            console.say([Line(f"GM:      {gm}", "heading"), *[Line(f"Players: {link}") for link in players]])
            if lan:
                import segno

                segno.make(players[0]).terminal(code := io.StringIO(), compact=True)
                click.echo(code.getvalue())
            console.say([Line("Keep your own link to yourself. Ctrl-C stops.", "faint")])
        with suppress(KeyboardInterrupt):
            server.serve(path, access, listener)
