"""`tracker run`."""

import click

from tracker.cli.console import Console
from tracker.cli.script import Script, read_script
from tracker.cli.usage import Command, json_option
from tracker.model.wording import counted
from tracker.text.lines import Line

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
    console: Console = ctx.obj
    lines = read_script(file)
    with console.progress("Recording") as progress:
        done = Script(
            ctx, lines, "quiet" if quiet or as_json or len(lines) > LONGEST_TOLD else "text", progress
        ).play()
    if as_json:
        console.say_json({"ruling": done.rulings[-1] if done.rulings else None, "rulings": done.rulings})
    else:
        console.say([*done.lines, Line(f"Recorded {counted(len(done.rulings), 'ruling')}.", "faint")])
