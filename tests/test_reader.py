"""The reader and the HTML export, in headless Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import served
from polyseme import Source
from polyseme.formats import jsonl
from polyseme.formats.writers import dumps

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
expect.set_options(timeout=30_000)

OFFER = "😀 She turned the job offer down."
MARKUP = 'The <b>dog</b> ate </script><script>window.ran = 1</script> a <img src="" onerror="window.ran = 1"> bone.'


@pytest.fixture(scope="module")
def url():
    with served() as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, url):
    """Fails its test on a script error or a request to anywhere but the server, which is never sent."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.route(
        lambda address: not address.startswith((url, "file:")),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert faults == []


def read(page, url, text):
    page.goto(url)
    page.wait_for_selector(".text")
    page.fill("#text", text)
    page.click("#read")
    expect(page.locator(".text")).to_have_text(text)


def word(page, text):
    return page.locator("[data-mentions]", has_text=text).first


def test_a_split_expression_is_joined_and_explained(page, url):
    read(page, url, OFFER)
    turned, gap, down = (
        part.bounding_box() for part in (word(page, "turned"), page.locator(".gap"), word(page, "down"))
    )
    assert (gap["x"], gap["x"] + gap["width"]) == pytest.approx((turned["x"] + turned["width"], down["x"]), abs=1)
    expect(page.locator(".gap")).to_have_css("border-bottom-style", "dotted")
    word(page, "down").click()
    expect(page.locator(".chosen")).to_have_text(["turned", "down"])
    for shown in (
        "refuse to accept",
        "pass up",
        "Confidence",
        "Alternatives",
        "Clause: SVO",
        "Somebody ----s something",
    ):
        expect(page.locator(".card")).to_contain_text(shown)


def test_the_keyboard_reaches_each_mention_and_its_card(page, url):
    read(page, url, OFFER)
    page.focus("#download")
    for lemma in ("turn down", "job", "offer"):
        page.keyboard.press("Tab")
        expect(page.locator(".card h3")).to_contain_text(lemma)
    page.keyboard.press("Enter")
    expect(page.locator(".close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".card")).to_be_hidden()
    expect(word(page, "offer")).to_be_focused()


def test_switching_method_keeps_the_word_and_shows_pruning(page, url):
    read(page, url, "The student remained in Princeton.")
    word(page, "remained").click()
    expect(page.locator(".reasons")).to_contain_text("Off in this method")
    page.select_option("#method", "werdy")
    expect(page.locator(".reasons")).to_contain_text("senses pruned")
    assert page.locator(".reasons s").count() > 0


def test_the_semantic_trees_are_drawn(page, url, mirror):
    read(page, url, "Dogs bark. She plays the violin in an orchestra.")
    word(page, "violin").click()
    page.get_by_role("button", name="Switch to rst").click()
    tree = page.locator(".drawing img").first
    expect(tree).to_be_visible()
    assert "music" in tree.get_attribute("src")
    expect(page.locator(".reasons")).to_contain_text("✓ this sense")


def test_a_refusal_is_shown_and_nothing_is_lost(page, url):
    read(page, url, OFFER)
    page.evaluate("text.hidden = true; text.value = 'dog '.repeat(300_000)")
    page.select_option("#method", "mfs")
    expect(page.locator("#status.failed")).to_contain_text("over 1,000,000 bytes")
    expect(page.locator("#method")).to_have_value("neural")
    expect(page.locator(".text")).to_have_text(OFFER)


def test_the_download_is_the_result_on_the_page(page, url, tagger):
    read(page, url, OFFER)
    page.fill("#text", "Typed since.")
    page.select_option("#format", "jsonl")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "polyseme.jsonl"
    assert list(jsonl.read(Path(download.value.path()).read_text())) == [tagger.tag(OFFER)]


@pytest.mark.parametrize(("scheme", "paper"), [("light", "rgb(252, 251, 248)"), ("dark", "rgb(22, 24, 28)")])
def test_it_fits_a_phone(page, url, scheme, paper):
    page.set_viewport_size({"width": 320, "height": 600})
    page.emulate_media(color_scheme=scheme)
    read(page, url, f"{'x' * 90} {OFFER}")
    word(page, "down").click()
    expect(page.locator(".reasons")).to_contain_text("Pruning")
    expect(page.locator("body")).to_have_css("background-color", paper)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    clicked, card = word(page, "down").bounding_box(), page.locator(".card").bounding_box()
    assert 0 <= clicked["y"] < clicked["y"] + clicked["height"] <= card["y"]


@pytest.mark.parametrize("where", ["reader", "export", "notebook"])
def test_markup_stays_text(page, url, tagger, tmp_path, where):
    if where == "reader":
        read(page, url, MARKUP)
    else:
        documents = [tagger.tag(Source(MARKUP, MARKUP)), tagger.tag(OFFER)]
        cells = '<meta charset="utf-8">' + "".join(document._repr_html_() for document in documents)
        (tmp_path / "page.html").write_text(dumps(documents, "html") if where == "export" else cells, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        word(page, "down").click()
        expect(page.locator(".card:visible")).to_contain_text("refuse to accept")
        expect(page.locator(".gap").last).to_have_css("border-bottom-style", "dotted")
    expect(page.locator(".text").first).to_have_text(MARKUP)
    word(page, "ate").click()
    expect(page.locator(".card:visible")).to_contain_text("Clause")
    assert page.locator(".polyseme img, .text b").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_api_docs_need_no_other_host(page, url):
    page.goto(url + "docs")
    expect(page.get_by_text("/disambiguate")).to_be_visible()
