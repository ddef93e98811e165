"""What the commands that open the database share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from flask import Flask
from sqlalchemy.exc import DBAPIError

from scorekeeper.store.database import NotSavedError, UnusableDatabaseError
from scorekeeper.web import Settings, close_app, create_app
from scorekeeper.web.settings import BadSettingError

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the database.",
)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except (BadSettingError, UnusableDatabaseError) as error:
        raise click.ClickException(str(error)) from error
    except NotSavedError as error:
        raise click.ClickException(f"Nothing was saved: {error}.") from error
    except (DBAPIError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
        raise click.ClickException(f"The database failed: {cause}.") from error


@contextmanager
def opened_app(settings: Settings, *, background: bool = False) -> Iterator[Flask]:
    app = create_app(settings, background=background)
    try:
        yield app
    finally:
        close_app(app)
