"""Each console page in Chromium, from the address to its content."""

import shutil

from benchmarks.speed.service import fresh_service
from benchmarks.speed.timing import timed
from playwright.sync_api import sync_playwright
from tests.server.web.test_console import QUIET
from tests.servers import result_of, upload

PAGES = ("extract", "corrections", "train", "models", "evaluations")


def pages(texts):
    with fresh_service() as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()

        def show(name):
            page.goto(f"{client.base_url}/#{name}")
            page.locator("main h1, main h2").first.wait_for()

        def measure(label, names):
            times = (f"{n[:12]} {page.goto('about:blank') or timed(show, n):.0f} ms" for n in names)
            print(f"{label}: {', '.join(times)}", flush=True)

        show("extract")
        measure("empty", PAGES)
        labelled = [own.model_dump(include={"title", "text", "keyphrases"}) for own in texts.news]
        for row in labelled:
            client.post("/feedback", json=row).raise_for_status()
        corpus = upload(client, labelled).json()["id"]
        print(f"train: {timed(lambda: result_of(client, '/train', corpus=corpus)) / 1000:.1f} s")
        spent = timed(lambda: result_of(client, "/evaluations", corpus=corpus))
        print(f"evaluate: {spent / 1000:.1f} s")
        run = client.get("/evaluations").json()["items"][0]["id"]
        measure(f"with {len(labelled)} articles", [*PAGES, f"evaluations/{run}"])

        def extract():
            page.get_by_role("button", name="Find keyphrases").click()
            page.locator("main mark").first.wait_for()

        for size in (5_000, 200_000, 1_900_000):
            page.goto("about:blank")
            show("extract")
            text = texts.joined(size).text
            page.locator("textarea").first.evaluate("(area, text) => area.value = text", text)
            print(f"extract {size} characters: {timed(extract):.0f} ms", flush=True)
