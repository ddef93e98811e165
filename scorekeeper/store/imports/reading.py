"""Reads an uploaded file and stages its games. It is slow, so it runs in a worker process."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from scorekeeper.files.read import Reading, ReadOptions, UnreadableFileError, read_games
from scorekeeper.files.record import GroupDetails
from scorekeeper.rules.systems import SYSTEMS
from scorekeeper.store.database import NotSavedError
from scorekeeper.store.imports import staging, uploads
from scorekeeper.store.imports.preview import Failure, Preview, first_notes, preview_of
from scorekeeper.store.models import new_id

_SECONDS_BETWEEN_REPORTS = 0.4
_FILE_NOTES_KEPT = 20
# These are stored as the import is confirmed, while taps wait.
_MOST_SPELLINGS, _MOST_SAVED_RULES = 1000, 200


def read_upload(batch: str) -> None:
    try:
        uploads.conclude(batch, "ready", _staged(batch))
    except UnreadableFileError as error:
        uploads.conclude(batch, "failed", Failure(error.code, error.message))
    except NotSavedError as error:
        uploads.conclude(batch, "failed", Failure("interrupted", f"Not saved yet: {error}."))
    except uploads.SupersededError:
        pass
    staging.sweep()


def _staged(batch: str) -> Preview:
    content, choices = uploads.job_for(batch)
    uploads.report(batch, "reading", 0, 0)
    options = ReadOptions(
        scoring=choices.scoring,
        date_order=choices.date_order,
        hook=choices.hook,
        encoding=choices.encoding,
        progress=_reporter(batch),
    )
    reading, matched = _read(content, options)
    if reading.group:
        _check_size(reading.group)
    notes = defaultdict(list)
    for note in reading.notes:
        notes[note.game].append(note)
    games = [
        preview_of(record, new_id(), index + 1, notes[index])
        for index, record in enumerate(reading.records)
    ]
    staging.stage(batch, reading.records, games)
    file_notes = first_notes(notes[None], _FILE_NOTES_KEPT)
    return Preview(games, file_notes, sum(reading.scoring_stated), matched, reading.group)


def _read(content: bytes, options: ReadOptions) -> tuple[Reading, str | None]:
    """If nobody has named the scoring and one system gives the file's own scores, under that."""
    reading = read_games(content, options)
    matched = reading.matching_scoring
    if options.scoring or any(reading.scoring_stated) or not matched:
        return reading, None
    del reading  # A large file's games would be in memory twice.
    return read_games(content, replace(options, scoring=SYSTEMS[matched].formula)), matched


def _reporter(batch: str) -> Callable[[int, int], None]:
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def report(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            with suppress(NotSavedError):
                uploads.report(batch, "reading", done, total)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    return report


def _check_size(group: GroupDetails) -> None:
    spellings = sum(len(person.spellings) for person in group.people)
    if spellings > _MOST_SPELLINGS or len(group.house_rules) > _MOST_SAVED_RULES:
        raise UnreadableFileError(
            "too_large",
            f"A file may hold {_MOST_SPELLINGS:,} merged spellings and {_MOST_SAVED_RULES} sets "
            "of saved rules at most.",
        )
