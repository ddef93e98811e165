"""The pad in Chromium: the size of its first load, and how soon a tap shows on a slow phone.

A 360 by 640 touch screen opens a seven-player game on a real server on loopback, with an empty
cache. The size is every byte received, headers included, until the page has been idle a second.

Then Chromium's processor is slowed four times, and 150 entries are tapped into each of two games.
The clock runs from the finger lifting (the event's own timestamp) until the next frame is drawn.
"""

import shutil
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.server_common import HOST, is_quick, print_table, serving, spread

PLAYERS = ["Ann", "Bob", "Cy", "Di", "Eve", "Flo", "Gus"]
SLOWDOWN = 4
FLAGS = ["--no-proxy-server", "--disable-background-networking", "--disable-component-update"]
TIME_TAPS = """() => {
    window.shownAfter = [];
    addEventListener("pointerup", ({ timeStamp }) => {
        const drawn = () => shownAfter.push(performance.now() - timeStamp);
        const handled = () => requestAnimationFrame(() => setTimeout(drawn));
        addEventListener("submit", handled, { once: true });
    });
}"""


def first_load(page: Page, link: str) -> int:
    sizes: list[int] = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    page.goto(link)
    page.wait_for_timeout(1000)
    return sum(sizes)


def tap_times(page: Page, taps: int) -> list[float]:
    page.evaluate(TIME_TAPS)
    processor = page.context.new_cdp_session(page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for _ in range(taps):
        page.locator("#keys:not(.resting) .key:enabled").first.tap()
        page.wait_for_timeout(200)
    times: list[float] = page.evaluate("shownAfter")
    return times


def main() -> None:
    quick = is_quick(__doc__)
    times: list[float] = []
    with TemporaryDirectory() as folder, serving(folder) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for _ in range(1 if quick else 2):
            # Without a service worker, as on a home network.
            page = browser.new_page(
                viewport={"width": 360, "height": 640},
                is_mobile=True,
                has_touch=True,
                service_workers="block",
            )
            games = f"http://{HOST}:{server.port}/api/v1/games"
            created = page.request.post(games, data={"players": PLAYERS}).json()
            size = first_load(page, created["scorer_url"])
            times += tap_times(page, 10 if quick else 150)
            page.close()
    print_table(["Taps", "Median", "95%", "Slowest"], [len(times), *spread(times)])
    print(f"\nTarget: 50 ms. The first load is {size / 1000:.1f} kB. Target: 60 kB at most.")


if __name__ == "__main__":
    main()
