"""The layout of a full report, in a real browser. The tests share one page."""

import pytest

from alme_tasks.report.page.gallery import gallery
from alme_tasks.report.page.html import as_html
from alme_tasks.report.page.media import Media
from tests.report.full_study import BASE
from tests.support.browser import open_browser

pytestmark = pytest.mark.browser

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


@pytest.fixture(scope="module")
def opened(full, tmp_path_factory):
    file = tmp_path_factory.mktemp("layout") / "report.html"
    galleries = [gallery(run_set, 2, Media()) for run_set in full.run_sets]
    file.write_text(as_html(full.document, galleries), "utf-8")
    with open_browser() as browser:
        page, errors = browser.new_context(offline=True).new_page(), []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(file.as_uri())
        yield page
        assert errors == []


@pytest.fixture
def page(opened):
    """On a phone, at the top, with everything folded."""
    opened.emulate_media(media="screen")
    opened.set_viewport_size(PHONE)
    opened.evaluate(f"{UNFOLD.replace('true', 'false')}; scrollTo(0, 0)")
    return opened


def is_on_screen(locator):
    box = locator.bounding_box()
    return 0 <= box["y"] <= locator.page.viewport_size["height"] - box["height"]


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_first_screen_has_every_model_and_the_page_never_scrolls_sideways(full, page, size):
    page.set_viewport_size(size)
    lines = page.locator(".glance li:has(.short)").all()
    assert len(lines) == 6
    assert all(map(is_on_screen, lines))
    assert "A wrong text costs: 22.1 points" in lines[0].inner_text()
    assert page.evaluate("document.documentElement.scrollHeight / innerHeight") < 7
    assert page.evaluate(OVERFLOW) == 0

    page.evaluate(UNFOLD)
    assert page.evaluate(OVERFLOW) == 0
    assert "nan" not in page.inner_text("main").lower().replace("dominan", "")
    widths = page.locator(".strip").evaluate_all("all => all.map(each => each.clientWidth)")
    assert min(widths) > 150
    strip = page.locator(".strip").first
    scale, dot = strip.bounding_box(), strip.locator("circle").bounding_box()
    assert (dot["x"] + dot["width"] / 2 - scale["x"]) / scale["width"] == pytest.approx(
        full.document.parts[0].lead.panels[0].rows[0].marks[0].value, abs=0.005
    )


def test_a_phone_has_a_menu_whose_links_open_what_is_folded(page):
    assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
    heading = page.locator("summary h3", has_text="Position bias")
    for _ in range(2):  # the second click changes no address
        page.get_by_role("button", name="Contents").click()
        page.locator("nav").get_by_text("Position bias").click()
        assert not page.locator("nav").is_visible()
        assert page.get_by_text("Which choice was picked").first.is_visible()
        assert is_on_screen(heading)
        heading.click()  # which the bar at the top does not cover


def test_a_table_scrolled_sideways_keeps_its_row_labels(page):
    page.evaluate(UNFOLD)
    table = page.get_by_role("group", name="Against the base, by language").first
    label = table.locator("tbody th").first
    before = label.bounding_box()["x"]
    assert table.evaluate("each => (each.scrollLeft = 300, each.scrollLeft)") == 300
    assert label.bounding_box()["x"] == before
    assert label.inner_text().endswith("Language: English")


def test_a_chart_leads_to_the_failures_of_its_row(page):
    page.locator("summary h3", has_text="Flip types").click()
    link = page.locator(".chart a:visible", has_text="time swap").first
    assert link.evaluate("a => ({...a.dataset})") == {"model": BASE, "kind": "time_swap"}
    link.click()
    assert page.locator("#failures-1").is_visible()


def test_printing_shows_everything_within_the_paper(page):
    page.set_viewport_size({"width": 718, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(
        "[...document.querySelectorAll('table')].every(each => each.checkVisibility())"
    )
    assert page.evaluate(OVERFLOW) == 0
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details[open]").count() == 0
