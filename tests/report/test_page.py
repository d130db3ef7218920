"""The page, in a real browser."""

import pytest

from alme_tasks.report.outputs import write_outputs
from alme_tasks.report.page.gallery import gallery
from alme_tasks.report.page.html import as_html
from alme_tasks.report.page.media import Media
from tests.support.browser import open_browser
from tests.support.stimuli import number_of, stimulus, write_stimuli

pytestmark = pytest.mark.browser

HOSTILE = '</dd><script>document.title="hit"</script><img src=x onerror=alert(1)>{{ 7*7 }}'


@pytest.fixture
def visit():
    """Open a file with the network off. The page may log nothing and fetch nothing."""

    def opened(file, check):
        with open_browser() as browser:
            page, noise = browser.new_context(offline=True).new_page(), []
            page.on("console", lambda message: noise.append(message.text))
            page.on("request", lambda request: noise.append(request.url))
            page.goto(file.as_uri())
            check(page)
            assert [each for each in noise if not each.startswith("data:")] == [file.as_uri()]

    return opened


def test_the_whole_report_fits_wide_and_narrow(full, visit, tmp_path):
    galleries = [gallery(study, 2, Media()) for study in full.run_sets]
    (tmp_path / "r.html").write_text(as_html(full.document, galleries), "utf-8")

    def check(page):
        assert page.locator("h2").first.inner_text().startswith("Findings")
        assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [480, 480]
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert "nan" not in page.inner_text("main").lower().replace("dominan", "")
        first = full.document.parts[0].lead.panels[0].rows[0].marks[0].value
        for width in (1400, 360):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            strip = page.locator(".strip").first
            scale, dot = strip.bounding_box(), strip.locator("circle").bounding_box()
            assert scale["width"] > 180
            assert (dot["x"] + dot["width"] / 2 - scale["x"]) / scale["width"] == pytest.approx(
                first, abs=0.005
            )

    visit(tmp_path / "r.html", check)


def test_text_stays_text_arabic_runs_right_to_left_and_clips_play(
    evaluate, server, visit, tmp_path
):
    server.respond = lambda request: HOSTILE if number_of(request) else "five"
    arabic = {
        "language": "AR",
        "ref_text": "OK نحتاج ثلاثة كراسي.",
        "conflict_text": "OK نحتاج خمسة كراسي.",
    }
    stimuli = [stimulus(0, **arabic), stimulus(1, ref_text=HOSTILE, stimulus_id='"><b>')]
    evaluate(
        "conflict",
        {"metadata": {"arm": HOSTILE}},
        dataset=str(write_stimuli(tmp_path / "data", stimuli)),
    )
    (file,) = write_outputs([str(tmp_path / "logs")], [str(tmp_path / "r.html")], examples=2)

    def check(page):
        assert page.locator("main script, img, b").count() == 0
        assert HOSTILE in page.locator(".reply").all_inner_texts()
        assert HOSTILE in page.locator(".findings strong").first.inner_text()
        said = page.locator("dd[lang=ar]").first
        assert said.evaluate("line => getComputedStyle(line).direction") == "rtl"
        assert said.locator("mark").inner_text() == "ثلاثة"
        page.click("h1")  # a browser plays nothing before a gesture
        played = page.locator("audio").first.evaluate(
            """audio => new Promise((resolve, reject) => {
                audio.onended = () => resolve(audio.currentTime);
                audio.play().catch(reject);
            })"""
        )
        assert played == pytest.approx(0.5, abs=0.2)

    visit(file, check)
