"""`scorekeeper score`: reads a file of games, and stores nothing."""

import json
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, Literal

import click

from scorekeeper.files.read import MAX_BYTES, Reading, ReadOptions, UnreadableFileError, read_games
from scorekeeper.files.record import Record
from scorekeeper.game.view import view_of
from scorekeeper.rules.systems import SYSTEMS, formula_of
from scorekeeper.wording.phrases import count, number, ordinal
from scorekeeper.wording.scoring import scoring_name


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--scoring", metavar="ID", help=f"Instead of the file’s own: {', '.join(SYSTEMS)}.")
@click.option("--json", "as_json", is_flag=True, help="Print every game in full, as JSON.")
@click.option(
    "--pdf",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Also write the score sheets to this file.",
)
@click.option("--paper", type=click.Choice(["a4", "letter"]), default="a4", show_default=True)
@click.option("--day-first/--month-first", default=None, help="How to read a date like 03/04/2024.")
@click.option("--hook/--no-hook", default=None, help="Whether a table’s games had the hook.")
@click.option("--encoding", metavar="NAME", help="If names come out wrong: cp1250, for example.")
def score(
    file: BinaryIO,
    scoring: str | None,
    as_json: bool,
    pdf: Path | None,
    paper: Literal["a4", "letter"],
    day_first: bool | None,
    hook: bool | None,
    encoding: str | None,
) -> None:
    """Score the games in a CSV, xlsx or JSON file."""
    options = ReadOptions(
        None if scoring is None else formula_of(scoring), hook=hook, encoding=encoding
    )
    if day_first is not None:
        options = replace(options, date_order="day-first" if day_first else "month-first")
    try:
        reading = _read(file.read(MAX_BYTES + 1), options, needs_dates=pdf is not None)
    except UnreadableFileError as error:
        advice = " Add --day-first or --month-first." if error.code == "ambiguous_dates" else ""
        raise click.ClickException(f"{error}{advice}") from error
    several = len(reading.records) > 1
    for note in reading.notes:
        game = f"Game {note.game + 1}. " if several and note.game is not None else ""
        click.echo(f"{game}{note.text}", err=True)
    if pdf:
        pdf.write_bytes(_sheets(reading, paper))
    if as_json:
        click.echo(json.dumps({"games": [view_of(each.timeline) for each in reading.records]}))
    else:
        tables = (_standings(index, each) for index, each in enumerate(reading.records, 1))
        click.echo("\n\n".join(tables) or "The file holds no games.")


def _read(data: bytes, options: ReadOptions, *, needs_dates: bool) -> Reading:
    try:
        return read_games(data, options)
    except UnreadableFileError as error:
        if error.code != "ambiguous_dates" or needs_dates:
            raise
        click.echo(f"Dates are left out. {error} (--day-first or --month-first)", err=True)
    reading = read_games(data, replace(options, date_order="day-first"))
    return replace(reading, records=tuple(replace(r, played_on=None) for r in reading.records))


def _sheets(reading: Reading, paper: Literal["a4", "letter"]) -> bytes:
    from scorekeeper.files.pdf import PdfUnavailableError, sheets_pdf  # Slow to import.

    if not reading.records:
        raise click.ClickException("The file holds no games to print.")
    try:
        return sheets_pdf(reading.records, paper)
    except PdfUnavailableError as error:
        raise click.ClickException(str(error)) from error


def _standings(index: int, record: Record) -> str:
    game = record.timeline.game
    about = [
        f"Game {index}",
        str(record.played_on or ""),
        count(len(game.completed), "round"),
        scoring_name(game.rules.scoring),
        "" if game.phase == "finished" else "not finished",
    ]
    # The name comes last, so that the columns line up whatever script it is in.
    lines = [" · ".join(filter(None, about)), f"{'Place':>5}  {'Total':>7}  {'Made':>7}  Player"]
    for player in game.standings:
        played = [each for each in game.completed if player in each.order]
        made = f"{sum(each.made(player) for each in played)}/{len(played)}"
        place, total = ordinal(game.places[player]), number(game.totals[player]).replace("−", "-")
        lines.append(f"{place:>5}  {total:>7}  {made:>7}  {game.name(player)}")
    return "\n".join(lines)
