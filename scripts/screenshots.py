"""Redraws the pictures in docs/images from seeded games on a real server."""

import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.pad import FLAGS
from benchmarks.server_common import HOST, serving

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PLAYERS = ["Ann", "Bob", "Cy", "Di", "Eve"]
ROUNDS_PLAYED = 9


def written_round(number: int, cards: int, rng: Random) -> dict[str, Any]:
    winners = rng.choices(range(len(PLAYERS)), k=cards)
    bids = tricks = [winners.count(player) for player in range(len(PLAYERS))]
    while sum(bids) == cards:
        bids = [min(max(won + rng.choice([-1, 0, 0, 0, 1]), 0), cards) for won in tricks]
    return {"id": str(number), "type": "correct", "round": number, "bids": bids, "tricks": tricks}


def open_game_in_progress(page: Page, port: int) -> None:
    games, rng = f"http://{HOST}:{port}/api/v1/games", Random(5)
    created = page.request.post(games, data={"players": PLAYERS}).json()
    key = {"Authorization": f"Bearer {created['scorer_key']}"}
    for number, planned in enumerate(created["game"]["rounds"][:ROUNDS_PLAYED], 1):
        command = written_round(number, planned["cards"], rng)
        page.request.post(f"{games}/{created['id']}/commands", data=command, headers=key)
    page.goto(created["scorer_url"])


def main() -> None:
    with TemporaryDirectory() as folder, serving(folder) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(
            viewport={"width": 390, "height": 844}, has_touch=True, reduced_motion="reduce"
        )
        open_game_in_progress(page, server.port)
        page.get_by_role("button", name="hearts").click()
        for bid in "1020":
            page.get_by_role("button", name=bid, exact=True).tap()
        page.screenshot(path=IMAGES / "pad.png")
        page.emulate_media(color_scheme="dark")
        page.get_by_role("link", name="Sheet").click()
        page.locator("#sheet-frame").wait_for()
        page.screenshot(path=IMAGES / "sheet.png")


if __name__ == "__main__":
    main()
