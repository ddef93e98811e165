"""Bytes as text."""

from contextlib import suppress

from scorekeeper.files.read.reading import Note, UnreadableFileError, quoted

# A sheet has too few letters to tell the Latin code pages apart: given the choice, the library
# turns Søren into Sřren. So only the commonest is on offer, and the others can be asked for.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_ANY_MESS = 100  # Tables and JSON look like noise to a measure made for prose.


def decoded(data: bytes, encoding: str | None, notes: list[Note]) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            message = f"The file is not text in the encoding {quoted(encoding)}."
            raise UnreadableFileError("unknown_format", message) from error
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    return _in_likeliest_encoding(data, notes)


def _in_likeliest_encoding(data: bytes, notes: list[Note]) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most files are UTF-8.

    matches = from_bytes(
        data, cp_isolation=_LIKELY, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    match = min(
        matches, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None
    )
    if match is None:
        raise UnreadableFileError("unknown_format", "This is not a CSV, xlsx or JSON file.")
    if match.encoding.startswith("cp"):
        text = (
            f"The file is read as Windows-{match.encoding.removeprefix('cp')} text. "
            "If a name looks wrong, save it as UTF-8."
        )
        notes.append(Note("assumed", text))
    return str(match).removeprefix("\ufeff")
