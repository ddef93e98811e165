from pathlib import Path

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.systems import SYSTEMS, system_id

LINES = (Path(__file__).parent.parent / "docs/house-rules.md").read_text("utf-8").splitlines()


def test_every_named_game_is_listed_with_its_scoring():
    for key, rules in PRESETS.items():
        (row,) = (line for line in LINES if f" | `{key}` | " in line)
        assert row.startswith(f"| {rules.name}")
        assert row.endswith(f"`{system_id(rules.scoring)}` |")


def test_every_scoring_system_is_listed():
    assert [line.split("`")[1] for line in LINES if line.startswith("| `")] == list(SYSTEMS)
