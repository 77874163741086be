"""The report in headless Chromium."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright
from shared_data import EXAMPLE_DUMP

from corpusdb import Corpus

CHROMIUM = shutil.which("chromium")
MARKUP = """</script></svg><img src=x onerror="window.ran=1"> &amp; {{ 7 }} $x$ 'żółć'"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is absent")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with Corpus(folder / "wiki.db") as corpus:
        text = "Gwiazda świeci w galaktyce, a planeta krąży wokół Słońca. " * 5
        corpus.add(EXAMPLE_DUMP, [{"title": MARKUP, "text": text}], language="pl")
        corpus.cluster(MARKUP, clusters=5)
        corpus.sql("UPDATE clusters SET name = ? WHERE cluster_id = 0", [MARKUP], write=True)
        corpus.sql("UPDATE terms SET term = '<img>$_$' WHERE term = 'rok'", write=True)
        corpus.report(folder / "report.html", title=MARKUP)
        return SimpleNamespace(
            address=(folder / "report.html").as_uri(), sizes=corpus.clustering(MARKUP).sizes
        )


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[offline])


@pytest.fixture
def page(browser, report):
    """Fails a test during which the page logs an error or asks for another file."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(report.address)
    yield page
    page.close()
    assert (requests, errors) == ([report.address], [])


def test_markup_stays_text(page):
    page.locator("[data-title^='</script>']").hover(force=True)
    for place in ("#tip b", "h1", ".legend span"):
        assert page.locator(place).first.inner_text() == MARKUP
    assert page.locator("#tip").is_visible()
    assert "<img>$_$" in page.locator("#terms svg").text_content()
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None


def test_legend_shows_one_cluster_and_then_all(page, report):
    button, lit = page.locator(".legend button").nth(1), page.locator("[data-title]:not(.faded)")
    button.click()
    assert lit.count() == report.sizes[1]
    button.click()
    assert lit.count() == 41


def test_finding_a_title(page):
    page.fill("#find", "SŁOŃ")
    assert page.inner_text("#found") == "1 found"
    assert page.inner_text("#tip b") == "Słońce"


@pytest.mark.parametrize("width", [360, 800, 1400])
def test_nothing_is_wider_than_the_screen(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
