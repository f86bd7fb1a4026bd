"""`tracker play`."""

import click

from tracker.cli.console import Console
from tracker.cli.usage import Command
from tracker.errors import BadInput


@click.command("play", cls=Command, example="tracker play --ask")
@click.option("--ask", is_flag=True, help="Ask for each roll that is not given.")
@click.pass_context
def command(ctx: click.Context, ask: bool) -> None:
    """Open a shell for the table, where `climb bram 33` is a whole line.

    It takes the same commands. Tab completes, the arrow keys recall, Ctrl-C drops a line, and Ctrl-D leaves.
    """
    console: Console = ctx.obj
    console.campaign.referee.ask = ask or console.campaign.referee.ask
    if not console.at_terminal:
        raise BadInput("play needs a terminal.", "To pipe commands in: tracker run -")
    from tracker.cli.shell import Shell  # prompt_toolkit is slow to load

    Shell(ctx.find_root()).run()
