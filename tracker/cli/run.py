"""`tracker run`."""

import click

from tracker.cli.commands import Command, json_option
from tracker.cli.desk import Desk
from tracker.cli.script import Script, read_script
from tracker.model.names import counted
from tracker.telling.lines import Line

LONGEST_TOLD = 1000  # lines


@click.command("run", cls=Command, example="tracker run tonight.txt")
@click.argument("file")
@click.option(
    "--quiet", is_flag=True, help=f"Only count the rulings, as for a script of over {LONGEST_TOLD} lines."
)
@json_option
@click.pass_context
def command(ctx: click.Context, file: str, quiet: bool, as_json: bool) -> None:
    """Record a script of commands: all of them, or none.

    FILE, or - for standard input, has one command a line, and # starts a comment. The word `tracker`
    may be left out: `climb bram 33` is a whole line.
    """
    desk: Desk = ctx.obj
    lines = read_script(file)
    with desk.progress("Recording") as progress:
        done = Script(
            ctx, lines, "quiet" if quiet or as_json or len(lines) > LONGEST_TOLD else "text", progress
        ).play()
    if as_json:
        desk.say_json({"ruling": done.last, "rulings": done.rulings})
    else:
        desk.say([*done.lines, Line(f"Recorded {counted(len(done.rulings), 'ruling')}.", "faint")])
