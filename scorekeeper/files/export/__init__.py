"""Games out: JSON that loses nothing, and CSV for a spreadsheet."""

from scorekeeper.files.export.csv_format import to_csv
from scorekeeper.files.export.json_format import to_json

__all__ = ["to_csv", "to_json"]
