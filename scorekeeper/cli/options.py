"""What the commands that open the database share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from flask import Flask

from scorekeeper.store.database import NotSavedError, UnusableDatabaseError
from scorekeeper.web import Settings, close_app, create_app
from scorekeeper.web.settings import BadSettingError

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the database.",
)


@contextmanager
def opened_app(*, background: bool = False, **overrides: Any) -> Iterator[Flask]:
    try:
        app = create_app(Settings.from_environment(**overrides), background=background)
        try:
            yield app
        finally:
            close_app(app)
    except (BadSettingError, UnusableDatabaseError) as error:
        raise click.ClickException(str(error)) from error
    except NotSavedError as error:
        raise click.ClickException(f"Nothing was saved: {error}.") from error
