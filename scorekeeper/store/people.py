"""The people of a group."""

from scorekeeper.rules.names import name_key
from scorekeeper.store.listing import games_in_group
from scorekeeper.store.summary import summary_of


def regulars(group_id: str, limit: int) -> list[str]:
    """Names to offer in set-up, those who played most recently first."""
    rows = [row for row in games_in_group(group_id, limit) if row.mode == "table"]
    names = {name_key(name): name for row in rows for name in summary_of(row).names}
    return list(names.values())[:limit]
