"""`tracker export`, `tracker import`, `tracker verify` and `tracker backup`."""

import os
from datetime import datetime

import click

from tracker.campaign import Campaign
from tracker.campaign.archives import numbered
from tracker.cli.commands import Command, json_option, output_option
from tracker.cli.desk import Desk
from tracker.errors import FileProblem
from tracker.files import reading
from tracker.model.names import counted
from tracker.telling.lines import Line


@click.command("export", cls=Command, example="tracker export -o campaign.jsonl")
@output_option
@click.option("--skip-damaged", is_flag=True, help="Leave out any ruling that is damaged.")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@click.pass_obj
def export_command(desk: Desk, output: str | None, skip_damaged: bool) -> None:
    """Write the whole campaign as JSON Lines, with its history, corrections and secrets."""
    with desk.progress("Exporting", streaming=output is None) as progress:
        skipped, chunks = desk.campaign.export(skip_damaged, progress)
        desk.deliver(output, chunks)
    if skipped:
        desk.say([Line(f"Left out, being damaged: {numbered(skipped)}.", "alarm")], err=True)


@click.command("import", cls=Command, example="tracker --db copy.db import campaign.jsonl")
@click.argument("file")
@json_option
@click.pass_obj
def import_command(desk: Desk, file: str, as_json: bool) -> None:
    """Make a new campaign file from an archive, or from standard input if FILE is -."""
    with reading(file) as source, desk.progress("Importing") as progress:
        found = Campaign.restore(source, desk.path, progress)
    if as_json:
        desk.say_json({"path": desk.path, "rulings": found.rulings, "events": found.events})
    else:
        desk.say([Line(f"Imported {counted(found.rulings, 'ruling')} into {desk.path}.")])


@click.command("verify", cls=Command, example="tracker verify")
@json_option
@click.pass_obj
def verify_command(desk: Desk, as_json: bool) -> None:
    """Check the file, every ruling's checksum, and the projections against a full fold.

    Projections that differ are rebuilt. Any other damage is named, and nothing is changed.
    """
    with desk.progress("Verifying") as progress:
        found = desk.campaign.verify(progress)
    if as_json:
        desk.say_json({"sound": found.sound, **{key: getattr(found, key) for key in found.__struct_fields__}})
    if not found.sound:
        faults = [
            *found.file,
            *([f"rulings that aren't whole: {numbered(found.damaged)}"] if found.damaged else []),
        ]
        raise FileProblem(
            f"{desk.path} is damaged: {'; '.join(faults)}.",
            "Go back to a backup, or save the rest to import: tracker export --skip-damaged -o rescued.jsonl",
        )
    if not as_json:
        mended = " The projections were wrong, and have been rebuilt." if found.rebuilt else ""
        desk.say(
            [Line(f"Sound: {counted(found.rulings, 'ruling')} and {counted(found.events, 'event')}.{mended}")]
        )


@click.command("backup", cls=Command, example="tracker backup before-the-dragon.db")
@click.argument("file", required=False)
@json_option
@click.pass_obj
def backup_command(desk: Desk, file: str | None, as_json: bool) -> None:
    """Copy the campaign to a new file. It is safe while the server or anyone else is writing.

    With no FILE, the copy goes beside the campaign, named with the date and time.
    """
    stem, extension = os.path.splitext(desk.path)
    path = os.path.expanduser(file or f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}{extension}")
    with desk.progress("Copying") as progress:
        desk.campaign.backup(path, progress)
    if as_json:
        desk.say_json({"path": path})
    else:
        desk.say([Line(f"Backed up to {path}.")])
