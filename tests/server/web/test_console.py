"""The console in a real browser. With SCREENSHOTS set to a folder, each state is pictured there."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from tests.documents.test_single import LINE, as_docx
from tests.samples import archive
from tests.servers import require, serving

MARKUP = "<img src=x onerror=alert(1)>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = require(shutil.which("chromium"), "apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def console(browser, path="/", **settings):
    with serving(log_level="warning", **settings) as client, browser.new_context() as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        page, faults, own = context.new_page(), [], str(client.base_url)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda asked: own in asked.url or faults.append(asked.url))
        page.goto(own + path)
        yield page
        assert page.locator("main img[src=x], main script").count() == 0
        assert faults == []


def picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        for width, scheme in ((390, "light"), (390, "dark"), (1280, "dark"), (1280, "light")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=f"{folder}/{name}-{width}-{scheme}.png", full_page=True)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.press("Enter")


def choose_file(page, label, name, content):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


@pytest.mark.parametrize("key", ["", "a-test-key"])
def test_from_an_archive_to_extraction_with_the_new_model(browser, key):
    with console(browser, api_key=key) as page:
        if key:
            for typed in ("wrong", key):
                page.get_by_label("API key").fill(typed)
                picture(page, "sign-in")
                press(page, "Sign in")
        expect(page.locator(".phrases")).to_contain_text("cijene goriva")
        picture(page, "extract")

        press(page, "Train", "link")
        choose_file(page, "Upload a corpus", "broken.jsonl", b"{")
        expect(page.get_by_role("alert")).to_contain_text("broken.jsonl: line 1")
        picture(page, "train-empty-error")
        for name, documents in (
            ("new.jsonl", archive(9, tagged=True, seed=1)),
            (f"{MARKUP}.jsonl", archive(60, tagged=True)),
        ):
            documents[0]["id"] = MARKUP
            choose_file(
                page, "Upload a corpus", name, "\n".join(map(json.dumps, documents)).encode()
            )
            expect(page.get_by_role("cell", name=name)).to_be_visible()
        press(page, "Train")
        expect(page.locator("progress")).to_be_visible()
        picture(page, "train")
        version = page.locator("a[href^='#models/']").inner_text(timeout=120_000)

        press(page, "Evaluations", "link")
        for count, (model, method) in enumerate(
            [("default", "single-topic sweep"), (version, "ranker")], 1
        ):
            page.get_by_label("Corpus").select_option(label="new.jsonl (9)")
            page.get_by_label("Model").select_option(model)
            page.get_by_label("Method").select_option(method)
            press(page, "Evaluate")
            expect(page.get_by_role("checkbox")).to_have_count(count)
        picture(page, "evaluations")
        for box in page.get_by_role("checkbox").all():
            box.press("Space")
        press(page, "Compare two")
        expect(page.get_by_role("cell", name="nDCG")).to_be_visible()
        picture(page, "comparison")
        page.go_back()
        page.get_by_role("link", name="See the run").last.click()
        expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()
        expect(page.get_by_alt_text("Precision and recall against t2")).to_be_visible()
        picture(page, "run")

        press(page, "Models", "link")
        press(page, "Promote")
        expect(page.get_by_role("button", name="Roll back")).to_be_visible()
        picture(page, "models")
        press(page, "Extract", "link")
        expect(page.get_by_text(f"model {version}")).to_be_visible()


def test_an_editor_reads_corrects_and_copies(browser):
    text = f"😀🇭🇷 Cijena nafte raste. <script>alert(1)</script> {MARKUP} 😀 Nafta je skupa."
    with console(browser) as page:
        expect(page.locator(".phrases")).to_be_visible()
        page.get_by_label("Title").fill(MARKUP)
        page.get_by_label("Text", exact=True).fill(text)
        press(page, "Find keyphrases")
        expect(page.locator("article p")).to_have_text(text)
        for phrase, pieces in (
            ("nafta", ["nafte", "Nafta"]),
            ("cijena nafte", ["Cijena ", "nafte"]),
        ):
            page.locator(f"input[value='{phrase}']").focus()
            assert page.locator("mark.focus").all_text_contents() == pieces

        for box in page.get_by_role("checkbox").all():
            box.set_checked(box.get_attribute("value") == "nafta")
        page.get_by_label("Add a tag").fill("energetika")
        page.keyboard.press("Enter")
        press(page, "Copy tags")
        expect(page.get_by_role("alert")).to_contain_text("copied")
        assert page.evaluate("navigator.clipboard.readText()") == "nafta, energetika"
        press(page, "Save correction")
        expect(page.get_by_role("alert")).to_contain_text("saved")

        page.get_by_label("Compare with").select_option("tfidf")
        choose_file(page, "Open or drop a file", "a.docx", as_docx(LINE))
        expect(page.locator(".phrases")).to_contain_text(["državni proračun"] * 2)
        picture(page, "extract-compare")

        press(page, "Corrections", "link")
        expect(page.get_by_role("row").last).to_contain_text(f"{MARKUP}naftaenergetika")
        picture(page, "corrections")
        press(page, "Make a corpus of them")
        expect(page.get_by_role("cell", name="corrections")).to_be_visible()
        press(page, "Corrections", "link")
        expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()
        press(page, "Delete")
        expect(page.get_by_text("No corrections yet")).to_be_visible()

        page.route("**/models*", lambda route: route.abort())
        press(page, "Models", "link")
        expect(page.get_by_text("The service does not answer.")).to_be_visible()
        picture(page, "failure")


def test_the_api_docs_need_no_other_site(browser):
    with console(browser, "/docs") as page:
        expect(page.get_by_text("/extract/batch")).to_be_visible()
