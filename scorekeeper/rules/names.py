"""What a name or a note may be, and when two names are the same."""

import unicodedata
from collections.abc import Iterable

from scorekeeper.rules.errors import BrokenRuleError

MAX_NAME = 40
MAX_NOTE = 60

# Left in, these would reorder the text that follows a name.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_NOT_CHARACTERS = "\ufffe\uffff"


def clean_text(text: str, most: int) -> str:
    """One line of text with single spaces."""
    text = unicodedata.normalize("NFC", " ".join(text.translate(_DIRECTION_CONTROLS).split()))
    if len(text) > most:
        raise BrokenRuleError("text_too_long", length=len(text), most=most)
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _NOT_CHARACTERS for char in text):
        raise BrokenRuleError("unprintable_text")
    return text


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spaces or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(
        char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf"
    )


def clean_name(name: str, taken: Iterable[str] = ()) -> str:
    name = clean_text(name, MAX_NAME)
    key = name_key(name)
    if not key:
        raise BrokenRuleError("blank_name")
    if any(key == name_key(other) for other in taken):
        raise BrokenRuleError("duplicate_name", name=name)
    return name
