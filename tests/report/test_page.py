"""The page, in a real browser."""

import pytest

from alme_tasks.report.outputs import write_outputs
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
        page.get_by_role("link", name="Failures", exact=True).click()
        assert page.locator("main script, img, b").count() == 0
        assert HOSTILE in page.locator(".reply").all_inner_texts()
        assert HOSTILE in page.locator(".answer h3").inner_text()
        said = page.locator("dd[lang=ar]").first
        assert said.evaluate("line => getComputedStyle(line).direction") == "rtl"
        assert said.locator("mark").inner_text() == "ثلاثة"
        played = page.locator("audio").first.evaluate(
            """audio => new Promise((resolve, reject) => {
                audio.onended = () => resolve(audio.currentTime);
                audio.play().catch(reject);
            })"""
        )
        assert played == pytest.approx(0.5, abs=0.2)

    visit(file, check)
