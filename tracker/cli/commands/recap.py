"""`tracker recap`."""

import click

from tracker.cli.console import Console, Output
from tracker.cli.usage import Command, force_option, output_option
from tracker.errors import BadInput
from tracker.model.wording import listed
from tracker.recap import FORMATS, format_of, render
from tracker.recap.chronicle import recap_of


@click.command("recap", cls=Command, example="tracker recap -o tonight.html")
@click.option("--session", type=int, metavar="S", help="That session, and not the newest.")
@click.option("--all", "whole", is_flag=True, help="Every session, after the campaign so far.")
@click.option(
    "--format", "form", type=click.Choice(list(FORMATS), case_sensitive=False), help="By default md."
)
@click.option("--full", is_flag=True, help="Follow the story with the account of every ruling.")
@click.option("--gm", is_flag=True, help="For your eyes: in full, with secrets, dice and ruling numbers.")
@output_option
@force_option
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.pass_obj
def command(
    console: Console,
    session: int | None,
    whole: bool,
    form: str | None,
    full: bool,
    gm: bool,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Tell a session's story for the players, without anything secret.

    With -o, the extension picks the format: .md, .html, .txt for Discord, .foundry.json, .csv or .json.
    """
    if whole and session is not None:
        raise BadInput("--all and --session don't go together.", "tracker recap --all")
    form = form or ("json" if as_json else format_of(output) if output else "md")
    if form is None:
        endings = listed([endings[0] for _, endings in FORMATS.values()], "or")
        raise BadInput(
            f"The extension of {output} doesn't name a format.", f"Use {endings}, or add --format."
        )
    recap = recap_of(console.campaign, session, whole, gm, full=full)
    with console.reading_all("Writing", streaming=output is None and not whole):
        console.deliver(
            Output(output, force),
            map(str.encode, render(recap, form)),
            "gm recap" if gm else "recap",
            private=gm,
        )
