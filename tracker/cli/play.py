"""`tracker play`."""

import click

from tracker.cli.commands import Command
from tracker.cli.desk import Desk
from tracker.errors import BadInput


@click.command("play", cls=Command, example="tracker play --ask")
@click.option("--ask", is_flag=True, help="Ask for each roll that is not given.")
@click.pass_context
def command(ctx: click.Context, ask: bool) -> None:
    """Open a shell for the table, where `climb bram 33` is a whole line.

    It takes the same commands. Tab completes, the arrow keys recall, Ctrl-C drops a line, and Ctrl-D leaves.
    """
    desk: Desk = ctx.obj
    with desk.asking(ask):
        if not desk.at_terminal:
            raise BadInput("play needs a terminal.", "To pipe commands in: tracker run -")
        from tracker.cli.shell import Shell  # prompt_toolkit is slow to load

        Shell(ctx.find_root()).run()
