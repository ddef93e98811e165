"""Which games a league table covers, in words."""

from collections.abc import Collection
from datetime import date

from scorekeeper.rules.systems import SYSTEMS

MODES = {"table": "At a table", "deal": "Dealt by the app", None: "At a table or dealt"}


def day(when: date) -> str:
    return f"{when.day} {when:%b} {when.year}"


def period(since: date | None, until: date | None) -> str:
    if since and until:
        whole_year = (since, until) == (date(since.year, 1, 1), date(since.year, 12, 31))
        return str(since.year) if whole_year else f"{day(since)} to {day(until)}"
    if since:
        return f"Since {day(since)}"
    return f"Up to {day(until)}" if until else "All time"


def scoring_labels(keys: Collection[str]) -> dict[str, str]:
    """For keys from `stats.results.scoring_key`. Several house systems are numbered."""
    labels = {key: system.name for key, system in SYSTEMS.items() if key in keys}
    house = sorted(key for key in keys if key not in SYSTEMS)
    for number, key in enumerate(house, 1):
        labels[key] = f"House scoring {number}" if len(house) > 1 else "House scoring"
    return labels
