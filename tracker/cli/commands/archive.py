"""`tracker export`, `tracker import`, `tracker verify` and `tracker backup`."""

import os
from datetime import datetime

import click
from msgspec.structs import asdict

from tracker.campaign import Campaign
from tracker.campaign.persistence.archives import RESCUE
from tracker.campaign.persistence.findings import Findings
from tracker.cli.console import Console, Output
from tracker.cli.usage import Command, force_option, json_option, output_option
from tracker.files import reading
from tracker.model.wording import counted, quoted
from tracker.store.file import DamagedFile, NotACampaign
from tracker.text.lines import Line


def insist_on_sound(path: str, found: Findings) -> None:
    if not found.sound:
        damage = DamagedFile(
            path, f"it has lost {'; '.join(found.lost)}" if found.lost else "; ".join(found.file)
        )
        damage.hint = f"Keep the file. {'Go back to a backup. ' * bool(found.lost)}{RESCUE}"
        raise damage


@click.command("export", cls=Command, example="tracker export -o campaign.jsonl")
@output_option
@force_option
@click.option("--skip-damaged", is_flag=True, help="Save all that can be read from a damaged file.")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@click.pass_obj
def export_command(console: Console, output: str | None, force: bool, skip_damaged: bool) -> None:
    """Write the whole campaign as JSON Lines, with its history, corrections and secrets."""
    with console.progress("Exporting", streaming=output is None) as progress:
        try:
            chunks = console.campaign.export(progress=progress)[1]
        except (DamagedFile, NotACampaign):
            if not skip_damaged:
                raise
        else:
            return console.deliver(Output(output, force), chunks, "archive", private=True)
        found, chunks = Campaign.rescue(console.path, progress)
        console.deliver(Output(output, force), chunks, "rescue", private=True)
    lost = [Line(f"Left out, being damaged: {what}.", "alarm") for what in found.lost]
    onward = Line(f"Next: tracker --db new.db import {quoted(output or 'FILE')}")
    return console.say(
        [*(lost or [Line("The file is damaged, but all of its history was saved.")]), onward], err=True
    )


@click.command("import", cls=Command, example="tracker --db copy.db import campaign.jsonl")
@click.argument("file")
@json_option
@click.pass_obj
def import_command(console: Console, file: str, as_json: bool) -> None:
    """Make a new campaign file from an archive, or from standard input if FILE is -."""
    with reading(file) as source, console.progress("Importing") as progress:
        found = Campaign.restore(source, console.path, progress)
    if as_json:
        console.say_json({"path": console.path, "rulings": found.rulings, "events": found.events})
    else:
        console.say([Line(f"Imported {counted(found.rulings, 'ruling')} into {console.path}.")])


@click.command("verify", cls=Command, example="tracker verify")
@json_option
@click.pass_obj
def verify_command(console: Console, as_json: bool) -> None:
    """Check the file, every row's checksum, and the stored state against the events.

    Damage that has cost none of the history is mended. Any other is named, and nothing is changed.
    """
    with console.progress("Verifying") as progress:
        found = Campaign.verify_file(console.path, progress)
    if as_json:
        console.say_json({"sound": found.sound, **asdict(found)})
    insist_on_sound(console.path, found)
    mended = " The stored state was spoilt, and has been rebuilt from the events." if found.rebuilt else ""
    if found.old_file:
        mended = f" The file was damaged, and is mended with nothing lost. The old one is {found.old_file}."
    if not as_json:
        console.say(
            [Line(f"Sound: {counted(found.rulings, 'ruling')} and {counted(found.events, 'event')}.{mended}")]
        )


@click.command("backup", cls=Command, example="tracker backup before-the-dragon.db")
@click.argument("file", required=False)
@json_option
@click.pass_obj
def backup_command(console: Console, file: str | None, as_json: bool) -> None:
    """Copy the campaign to a new file, and check the copy. It is safe while others are writing.

    With no FILE, or a folder, the copy is named with the date and time. To go back to a backup, stop the
    server, move the campaign's file aside with any -journal file, and copy the backup to that name.
    """
    stem, extension = os.path.splitext(console.path)
    dated = f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}{extension}"
    path = os.path.expanduser(file or dated)
    if os.path.isdir(path):
        path = os.path.join(path, os.path.basename(dated))
    with console.progress("Copying") as progress:
        found = console.campaign.backup(path, progress)
    if not found.sound:
        raise DamagedFile(
            f"{console.path}, and so its copy {path},",
            "; ".join([*found.file, *[f"it can't vouch for {what}" for what in found.lost]]),
        )
    if as_json:
        console.say_json({"path": path})
    else:
        console.say([Line(f"Backed up to {path}.")])
