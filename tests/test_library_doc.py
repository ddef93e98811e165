"""Runs the examples of `docs/library.md`."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "library.md"


def run_example(heading):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1]
    names = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)
    return names


def test_the_first_example_plays_a_game_and_prints_the_standings(capsys):
    game = run_example("Example")["game"]
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert len(game.completed) >= 3
    assert sorted(name for name, _ in printed) == ["Ann", "Bob", "Cy"]
    assert [int(total) for _, total in printed] == sorted(game.totals, reverse=True)


def test_the_second_example_prints_what_its_comment_says(capsys):
    run_example("Scoring a real table")
    assert capsys.readouterr().out == "forbidden_bid\n"
