"""The host's commands: `links`, `backup` and `restore`."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from scorekeeper.cli.options import data_dir_option, opened_app
from scorekeeper.store import backups, keys, listing
from scorekeeper.store import settings as stored
from scorekeeper.store.summary import summary_of
from scorekeeper.web.addresses import link_for, served_at
from scorekeeper.web.services import services
from scorekeeper.wording.phrases import listed


@click.command()
@data_dir_option
@click.option(
    "--games", default=10, type=click.IntRange(0), help="How many of each group's latest."
)
def links(data_dir: Path | None, games: int) -> None:
    """List groups and games, with links that work now."""
    with opened_app(data_dir=data_dir) as app, app.app_context():
        base, groups = _current_address(), listing.all_groups()
        for group in groups:
            click.echo(f"{group.name or 'Group'}, since {group.created_at:%Y-%m-%d}")
            click.echo(f"  All its games: {link_for(keys.group_key(group.id), base)}")
            _list_games(group.id, games, base)
        if listing.games_in_group(None, 1):
            click.echo("Games in no group")
            _list_games(None, games, base)
        elif not groups:
            click.echo("There are no games yet.")


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path | None, data_dir: Path | None) -> None:
    """Copy everything to FILE. The server can keep running."""
    file = file or Path(f"scorekeeper-{_timestamp()}.sqlite3")
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with opened_app(data_dir=data_dir) as app, app.app_context():
        backups.back_up(file)
    click.echo(f"Backed up to {file}. It holds every link, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace everything with the backup in FILE. Stop the server first."""
    with opened_app(data_dir=data_dir) as app, app.app_context():
        kept = services().settings.data_dir / f"before-restore-{_timestamp()}.sqlite3"
        backups.restore(file, keep_current_as=kept)
    click.echo(f"Restored from {file}. What was there before is in {kept}.")


def _current_address() -> str:
    """Where the server last listened, at the address that this computer has now."""
    settings = services().settings
    if listening := stored.recall("listening"):
        host, port = listening.split()
        settings = replace(settings, host=host, port=int(port))
    return served_at(settings)


def _list_games(group_id: str | None, limit: int, base: str) -> None:
    for row in listing.games_in_group(group_id, limit):
        summary = summary_of(row)
        state = "finished" if row.finished else f"in round {summary.rounds_done + 1}"
        click.echo(f"  {row.played_on or 'Undated'}, {listed(summary.names)}, {state}")
        click.echo(f"    Score:  {link_for(keys.game_key(row.id, 'scorer'), base)}")
        click.echo(f"    Follow: {link_for(keys.game_key(row.id, 'watch'), base)}")


def _timestamp() -> str:
    return f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
